"""The Boggle page, in real Chromium."""

import itertools

import pytest
from playwright.sync_api import expect
from sample_bundles import sample_boggle

from chanson_author.formats.html import to_html
from chanson_author.player import player_script, player_style

# M E R
# A I S
# Qu T O
SOLUTION = {
    "words": ["AMI", "EMIS", "MER", "MAIRE", "QUAI", "SOT", "TAMISER"],
    "display": {"EMIS": "émis"},
    "familiar": ["AMI", "EMIS", "MER", "MAIRE", "QUAI"],
    "unlisted": ["SOT"],
}
BUNDLE = sample_boggle(solution=SOLUTION)


@pytest.fixture
def play(page, tmp_path):
    def play(bundle=BUNDLE, *, on=page):
        path = tmp_path / "boggle.html"
        path.write_bytes(to_html(bundle))
        on.clock.install(time=0)
        on.clock.pause_at(1000)
        on.goto(path.as_uri())
        expect(on.locator(".boggle-face").first).to_have_text("")
        on.locator(".boggle-start").click()

    return play


def enter(page, *words):
    for word in words:
        page.locator(".boggle-input").fill(word)
        page.keyboard.press("Enter")


def chips(page, panel):
    return page.locator(f".boggle-{panel} .boggle-chip")


def centre(page, cell):
    box = page.locator(".boggle-cell").nth(cell).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_three_minutes_of_typing_then_the_missed_words(page, play):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    play()
    expect(page.locator(".boggle-clock")).to_have_text("3:00")
    enter(page, "Émis", "mâire", "quai")
    expect(page.locator(".boggle-score")).to_have_text("4")
    page.clock.fast_forward(179_000)
    expect(page.locator(".boggle-clock")).to_have_text("0:01")
    page.clock.fast_forward(1000)
    expect(page.locator(".boggle-input")).to_be_hidden()
    expect(page.locator(".boggle-result strong")).to_have_text("4 points, 3 mots")
    expect(chips(page, "missed")).to_have_text(["ami", "mer", "tamiser"])
    chips(page, "missed").last.click()
    expect(page.locator(".boggle-cell.is-on")).to_have_text(list("MERAIST"))
    assert all(url.startswith(("file:", "data:", "blob:")) for url in requests)


def test_a_refused_word_says_why(page, play):
    play()
    enter(page, "mer")
    reasons = {"me": "3 lettres", "mer": "déjà", "mot": "pas dans la grille", "rsi": "dictionnaire"}
    for word, reason in (reasons | {"mem": "pas dans la grille", "qai": "grille"}).items():
        enter(page, word)
        expect(page.locator(".boggle-message")).to_contain_text(reason)
    expect(page.locator(".boggle-score")).to_have_text("1")


def test_tracing_and_tapping_by_touch_on_a_phone(chromium, play):
    context = chromium.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True
    )
    phone = context.new_page()
    play(on=phone)
    screen = context.new_cdp_session(phone)

    def slide(*cells):
        points = [centre(phone, cell) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points[:1]})
        for a, b in itertools.pairwise(points):
            for step in range(1, 7):
                point = {axis: a[axis] + (b[axis] - a[axis]) * step / 6 for axis in "xy"}
                screen.send(
                    "Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]}
                )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    slide(0, 3, 4, 5, 4, 2, 1)  # MAIS, a step back, then on to MAIRE by a diagonal.
    expect(phone.locator(".boggle-message")).to_contain_text("maire")
    for cell in (6, 3, 4):
        phone.touchscreen.tap(**centre(phone, cell))
    expect(phone.locator(".boggle-input")).to_have_value("QUAI")
    phone.locator(".boggle-enter").tap()
    expect(phone.locator(".boggle-score")).to_have_text("3")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    context.close()


def test_a_reload_keeps_the_words_and_the_clock(page, play):
    play()
    enter(page, "maire")
    page.clock.fast_forward(60_000)
    page.reload()
    expect(page.locator(".boggle-clock")).to_have_text("2:00")
    expect(page.locator(".boggle-score")).to_have_text("2")
    page.locator(".boggle-stop").dblclick()
    page.locator(".boggle-again").click()
    expect(page.locator(".boggle-clock")).to_have_text("3:00")
    expect(page.locator(".boggle-score")).to_have_text("0")


def test_hungarian_vowels_stay_apart_and_a_title_stays_text(page, play):
    title = "<img src=x onerror=alert(1)>"
    play(
        sample_boggle(
            title=title,
            language="hu",
            alphabet={"letters": "KOÖŐRX", "folds": {"Ô": "Ő"}},
            faces=[list("KÖR"), list("XŐX"), list("XXX")],
            solution={"words": ["KÖR", "KŐR"]},
        )
    )
    enter(page, "kor")
    expect(page.locator(".boggle-message")).to_contain_text("not on the board")
    enter(page, "kör", "kôr")
    expect(page.locator(".boggle-score")).to_have_text("2")
    expect(page.locator("h1")).to_have_text(title)


def test_a_host_judges_the_words_and_sets_the_clock(page):
    page.clock.install()
    page.set_content(f"<style>{player_style('boggle')}</style><div id='host'></div>")
    page.evaluate(
        """async ([source, bundle, solution]) => {
            const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
            const { mountBoggle } = await import(url);
            window.asked = [];
            mountBoggle(document.getElementById("host"), bundle, {
                secondsLeft: 100,
                found: ["MER"],
                onWord: async (word) => {
                    if (asked.push(word) === 3) throw new Error("offline");
                    return {accepted: solution.words.includes(word)};
                },
                onEnd: async (round) => {
                    window.round = round;
                    return {solution, struck: ["MER"]};
                },
            });
        }""",
        [player_script("boggle"), BUNDLE.to_dict(solution=False), SOLUTION],
    )
    enter(page, "maire", "rsi", "mot", "mer", "quai")
    expect(page.locator(".boggle-message")).to_contain_text("non envoyé")
    page.keyboard.press("Enter")
    expect(page.locator(".boggle-score")).to_have_text("4")
    page.clock.fast_forward(100_000)
    expect(page.locator(".is-struck")).to_have_text("mer")
    expect(page.locator(".boggle-score")).to_have_text("3")
    expect(chips(page, "missed")).to_have_count(3)
    assert page.evaluate("asked") == ["MAIRE", "RSI", "QUAI", "QUAI"]
    assert page.evaluate("round") == {"words": ["MER", "MAIRE", "QUAI"], "score": 4}


@pytest.mark.parametrize(
    ("change", "cause"), [({"kind": "telegrille"}, "not a Boggle"), ({"version": 2}, "version 2")]
)
def test_a_bundle_that_it_cannot_play_is_refused_by_name(page, change, cause):
    refusal = page.evaluate(
        """async ([source, bundle]) => {
            const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
            const { mountBoggle } = await import(url);
            try { mountBoggle(document.body, bundle); } catch (error) { return error.message; }
        }""",
        [player_script("boggle"), BUNDLE.to_dict() | change],
    )
    assert cause in refusal
