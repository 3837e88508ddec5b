"""The player, in real Chromium."""

import pytest
from playwright.sync_api import expect
from sample_bundles import VERSE, sample_bundle

from chanson_author.bundle import parse_bundle
from chanson_author.formats.html import to_html
from chanson_author.player import player_script, player_style

SONG = {"title": "Le Train", "artist": "Les Exemples", "clip_url": "https://example.org/clip"}
BUNDLE = sample_bundle(solution={"song": SONG})
ANSWERS = [answer.letters for answer in BUNDLE.solution.answers]


@pytest.fixture
def play(page, tmp_path):
    def play(bundle=BUNDLE, *, on=page):
        path = tmp_path / "puzzle.html"
        path.write_bytes(to_html(bundle))
        on.goto(path.as_uri())
        on.locator(".cp-answers .cp-box").first.click()
        return path.as_uri()

    return play


@pytest.fixture
def embed(page):
    def embed(data, options="{}"):
        page.set_content(f"<style>{player_style()}</style><h1>Host</h1><div id='host'></div>")
        page.evaluate(
            f"""async ([source, bundle]) => {{
                const url = URL.createObjectURL(new Blob([source], {{type: "text/javascript"}}));
                const {{ mountPlayer }} = await import(url);
                window.player = mountPlayer(document.getElementById("host"), bundle, {options});
            }}""",
            [player_script(), data],
        )

    return embed


def shown(page, side):
    page.wait_for_selector(".cp-entry", state="attached")
    return "".join(
        text or "." for text in page.locator(f".cp-{side} .cp-letter").all_text_contents()
    )


def cursor(page):
    box = page.locator(".cp-pane .cp-current")
    return box.get_attribute("data-side"), box.get_attribute("data-code")


def test_played_from_the_left_with_a_reload_and_no_request(page, play):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    url = play()
    page.keyboard.type("".join(ANSWERS[:4]).lower())
    before = shown(page, "excerpt")
    page.reload()
    assert shown(page, "excerpt") == before != "." * len(before)
    page.locator(".cp-clue").nth(4).click()
    page.keyboard.type("".join(ANSWERS[4:]))
    expect(page.locator(".cp-verse")).to_have_text(BUNDLE.solution.text)
    expect(page.locator(".cp-reward")).to_contain_text("Les Exemples")
    expect(page.locator(".cp-clip")).to_have_attribute("href", SONG["clip_url"])
    assert shown(page, "excerpt") == BUNDLE.solution.letters
    assert set(requests) == {url}


def test_played_from_the_right_by_typing_the_text_as_written(page, play):
    play()
    page.locator(".cp-excerpt .cp-box").first.click()
    page.keyboard.type(BUNDLE.solution.text.replace("\n", " "))
    expect(page.locator(".cp-song")).to_have_text("Le Train")
    assert shown(page, "answers") == "".join(ANSWERS)


def test_a_full_wrong_grid_is_not_rewarded(page, play):
    play()
    page.keyboard.type("Z" * len(BUNDLE.cells))
    expect(page.locator(".cp-notice")).to_contain_text("au moins une lettre est fausse")
    expect(page.locator(".cp-reward")).to_be_hidden()


def test_keys_move_and_erase(page, play):
    play()
    first, second = BUNDLE.entries[0].cells, BUNDLE.entries[1].cells
    for key, code in [
        ("ArrowRight", first[1]),
        ("ArrowDown", second[1]),
        ("End", second[-1]),
        ("Shift+Tab", first[0]),
        ("Tab", second[0]),
        ("ArrowLeft", first[-1]),
        ("Home", first[0]),
    ]:
        page.keyboard.press(key)
        assert cursor(page) == ("answers", code), key
    page.keyboard.type("abc")
    for key in ("Backspace", "ArrowLeft", "Delete", "Enter"):
        page.keyboard.press(key)
    assert shown(page, "answers").startswith("A..")
    assert cursor(page) == ("excerpt", first[1])
    expect(page.locator(".cp-answers .cp-twin")).to_have_attribute("data-code", first[1])
    page.locator(".cp-excerpt [data-code=A1]").click()
    page.keyboard.press("ArrowDown")
    assert cursor(page) == ("excerpt", "B1")


def test_the_keyboard_can_leave_the_grid(page, play):
    play()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Règles")).to_be_focused()
    page.locator(".cp-clue").last.click()
    page.keyboard.press("Tab")
    expect(page.locator(".cp-input")).not_to_be_focused()


def compose(page, *texts):
    session = page.context.new_cdp_session(page)
    for text in texts:
        end = {"selectionStart": len(text), "selectionEnd": len(text)}
        session.send("Input.imeSetComposition", {"text": text, **end})


def test_dead_keys_and_a_phone_keyboard_that_rewrites_its_word(page, play):
    play()
    compose(page, "^")
    page.keyboard.insert_text("ê")
    compose(page, "m", "mo", "mot", "mo", "moi")
    page.keyboard.insert_text("moi")
    assert shown(page, "answers").startswith("EMOI.")
    page.keyboard.press("ArrowLeft")
    page.evaluate("document.execCommand('delete')")  # A phone's Backspace: no key event.
    assert shown(page, "answers").startswith("EMO..")


def test_hungarian_keeps_its_accents_and_gets_english(page, play):
    play(sample_bundle(3, text="Őszi szél fújja az öreg diófát", language="hu"))
    page.keyboard.type("őoöá")
    assert shown(page, "answers").startswith("ŐOÖÁ")
    expect(page.get_by_role("button", name="How to play")).to_be_visible()


def test_check_reveal_and_start_over(page, play):
    play()
    page.keyboard.type(ANSWERS[0][0] + "Z")
    page.get_by_text("Vérifier").click()
    page.get_by_role("button", name="Ce mot").click()
    expect(page.locator(".cp-answers .cp-wrong")).to_have_text("Z")
    page.get_by_text("Révéler").click()
    page.get_by_role("button", name="Ce mot").click()
    page.reload()
    assert shown(page, "answers").startswith(ANSWERS[0] + ".")
    expect(page.locator(".cp-answers .cp-revealed")).to_have_count(len(ANSWERS[0]) - 1)
    page.get_by_text("Recommencer").click()
    page.get_by_role("button", name="Annuler").click()
    assert shown(page, "answers").startswith(ANSWERS[0])
    page.get_by_text("Recommencer").click()
    page.get_by_role("button", name="Oui", exact=True).click()
    assert set(shown(page, "answers")) == {"."}


def test_the_curator_can_forbid_help(page, play):
    play(sample_bundle(options={"check": True, "reveal": False}))
    assert page.locator(".cp-menu summary").all_text_contents() == ["Vérifier"]


def test_the_tutorial_shows_until_it_is_dismissed(page, play):
    play()
    page.get_by_role("button", name="Jouer").click()
    page.reload()
    expect(page.locator(".cp-title")).to_be_visible()
    expect(page.locator(".cp-tutorial")).to_be_hidden()


def test_letters_survive_a_revision_for_unchanged_answers(page, play):
    play()
    page.keyboard.type("".join(ANSWERS[:3]))
    data = BUNDLE.to_dict() | {"revision": 2, "erratum": "Une réponse a changé."}
    data["entries"][0]["cells"].reverse()
    data["solution"]["answers"][0]["letters"] = ANSWERS[0][::-1]
    data["entries"][1]["clue"] = "Une meilleure définition"
    data["entries"].reverse()
    data["solution"]["answers"].reverse()
    play(parse_bundle(data))
    assert shown(page, "answers").lstrip(".") == ANSWERS[2] + ANSWERS[1] + "." * len(ANSWERS[0])
    expect(page.locator(".cp-erratum")).to_contain_text("Une réponse a changé.")


@pytest.mark.parametrize("saved", ["{", '{"version":1,"answers":[null,7]}', '{"version":2}'])
def test_damaged_or_newer_progress_does_not_stop_the_game(page, play, saved):
    play()
    page.evaluate("saved => localStorage.setItem('chanson:sample', saved)", saved)
    play()
    page.keyboard.type("a")
    assert shown(page, "answers").startswith("A.")
    is_kept = page.evaluate("localStorage.getItem('chanson:sample')") == saved
    assert is_kept == (saved == '{"version":2}')


def test_on_a_phone_the_clue_and_its_boxes_stay_above_the_keyboard(chromium, play):
    size = {"width": 375, "height": 667}
    with chromium.new_context(viewport=size, is_mobile=True, has_touch=True) as context:
        phone = context.new_page()
        bundle = sample_bundle(25)
        play(bundle, on=phone)
        phone.locator(".cp-clue").nth(17).tap()
        phone.set_viewport_size({"width": 375, "height": 340})
        phone.keyboard.insert_text("a")
        for part in (".cp-current-clue", ".cp-strip .cp-boxes", ".cp-answers .cp-current"):
            expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
        assert phone.locator(".cp-strip").inner_text().strip() == "A"
        phone.get_by_role("button", name="Extrait").tap()
        expect(phone.locator(".cp-input")).to_be_focused()
        expect(phone.locator(".cp-excerpt .cp-current")).to_be_in_viewport()
        assert phone.evaluate("document.documentElement.scrollWidth") == 375
        phone.locator(".cp-excerpt .cp-box").first.tap()
        phone.keyboard.insert_text(bundle.solution.letters)
        expect(phone.locator(".cp-verse")).to_be_in_viewport()


def test_a_screen_reader_is_told_the_clue_the_place_and_the_letters(page, play):
    play()
    page.keyboard.type("a")
    name = page.get_by_role("textbox").get_attribute("aria-label")
    assert BUNDLE.entries[0].clue in name
    assert f"lettre 2 sur {len(ANSWERS[0])}, {BUNDLE.entries[0].cells[1]}, vide" in name
    assert page.get_by_role("img").first.get_attribute("aria-label").startswith("A, vide")


def test_users_text_stays_text(page, play):
    text = '</script><img src=x> & "q" <!--\n\x07{id}'
    bundle = sample_bundle(title=text, clues=[text], credits=[text], solution={"note": text})
    play(bundle)
    page.keyboard.insert_text("".join(ANSWERS))
    for part in (".cp-title", ".cp-credits", ".cp-note", ".cp-clue"):
        assert text in page.locator(part).first.text_content()
    assert page.locator("img").count() == 0


def test_labels_initials_and_marks(page, embed):
    data = sample_bundle(initials=True).to_dict()
    data["entries"][0]["label"] = "AA"
    data["cells"][0]["prefix"] = "«"
    embed(data, "{storage: false}")
    page.locator(".cp-clue").first.click()
    page.keyboard.type("k")
    expect(page.locator(".cp-answers .cp-number").first).to_have_text("AA")
    expect(page.locator(".cp-spelled")).to_have_text("K·······")
    expect(page.locator(".cp-prefix")).to_have_text("«")
    assert page.locator(".cp-bar").count() == sum(cell.after == "bar" for cell in BUNDLE.cells)


def test_the_longest_excerpt_can_be_finished(page, play):
    bundle = sample_bundle(700, text="\n".join([VERSE] * 30))
    assert len(bundle.cells) > 4500
    play(bundle)
    letters = "".join(answer.letters for answer in bundle.solution.answers)
    page.keyboard.insert_text(letters[:3000])
    for part in (".cp-answers .cp-current", ".cp-excerpt .cp-twin"):
        expect(page.locator(part)).to_be_in_viewport()
    page.keyboard.insert_text(letters[3000:])
    expect(page.locator(".cp-reward")).to_be_visible()


def test_a_host_keeps_the_progress_and_judges(page, embed):
    letters = BUNDLE.solution.letters
    embed(
        BUNDLE.to_dict(solution=False),
        f"""{{storage: false, letters: "{letters[:-1]}", onChange: (text) => window.saved = text,
        judge: async () => {{
            if (!window.asked) throw new Error(window.asked = "No network");
            return {{text: "The verse", song: {{clip_url: "javascript:void 0"}}}};
        }} }}""",
    )
    expect(page.locator(".cp-menu")).to_have_count(0)
    page.locator(".cp-excerpt .cp-box").last.click()
    page.keyboard.type(letters[-1])
    expect(page.locator(".cp-notice")).to_contain_text("No network")
    page.get_by_role("button", name="Réessayer").click()
    expect(page.locator(".cp-verse")).to_have_text("The verse")
    expect(page.locator(".cp-clip")).to_have_count(0)
    assert page.evaluate("[saved, player.letters()]") == [letters, letters]


def test_an_embedded_player_keeps_to_itself(page, embed):
    embed(BUNDLE.to_dict())  # This page may not use localStorage.
    page.evaluate("window.leaks = 0; document.addEventListener('keydown', () => leaks++)")
    page.locator(".cp-clue").first.click()
    page.keyboard.type("dd")
    expect(page.locator(".chanson-player")).to_have_css("background-color", "rgb(251, 248, 241)")
    page.evaluate("document.body.dataset.jpThemeLight = 'false'")
    expect(page.locator(".chanson-player")).to_have_css("background-color", "rgb(25, 24, 22)")
    expect(page.get_by_text("Host")).to_have_css("font-size", "32px")
    assert page.evaluate("player.destroy(), [leaks, host.children.length]") == [0, 0]


def test_a_newer_bundle_is_refused_by_name(embed):
    with pytest.raises(Exception, match="format version 2"):
        embed(BUNDLE.to_dict() | {"version": 2})
