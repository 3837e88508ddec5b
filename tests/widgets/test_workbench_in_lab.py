"""A curator's whole evening, in real JupyterLab.

With CHANSON_SCREENSHOTS set to a folder, each step is pictured there in both themes.
"""

import json
import os
import re
from pathlib import Path

import pytest
from jupyter_lab import PATIENCE_MS, execute, restart_kernel, run_code, run_notebook, running_lab
from playwright.sync_api import expect as plain_expect

from chanson_author import Workspace, example_verses

MARKUP = '<img src=x onerror="window.ran=1"> <b>$x$</b>'
CLUE = f"Ma définition à moi {MARKUP}"
VERSE = example_verses()[0].text
TYPO = VERSE.replace("lampe", "lambe")

expect = type(plain_expect)()
expect.set_options(timeout=PATIENCE_MS)


class Curator:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.bench = page.locator(".chanson-bench")

    def see(self, selector):
        return self.bench.locator(selector).locator("visible=true")

    def field(self, label):
        return self.bench.get_by_role("textbox", name=label)

    def click(self, name, within=None):
        (within or self.bench).get_by_role("button", name=name, exact=True).click()

    def go(self, step):
        self.see(f"[data-step={step}]").click()
        expect(self.see(f".cb-slot-{step} > *").first).to_be_visible()

    def row(self, word):
        return self.see(f"li[data-word={word}]")

    def words(self):
        return self.see("li[data-word]").evaluate_all("rows => rows.map(r => r.dataset.word)")

    def take_first_offer(self):
        self.see(".cb-choice").first.click()
        expect(self.see(".cb-offers")).to_have_count(0)

    def saved(self):
        return Workspace(self.folder).drafts()[0]

    def picture(self, name):
        if not (folder := os.environ.get("CHANSON_SCREENSHOTS")):
            return
        self.bench.evaluate("bench => bench.scrollIntoView({block: 'center'})")
        # A real change of theme takes seconds, and this flag is all that the workbench reads.
        for theme, flag in ("dark", "false"), ("light", "true"):
            self.page.evaluate("flag => document.body.dataset.jpThemeLight = flag", flag)
            self.bench.screenshot(path=Path(folder, f"{name}-{theme}.png"))


@pytest.fixture
def curator(page, tmp_path):
    folder = tmp_path / "mes grilles"
    with running_lab(folder, tmp_path / "home") as address:
        page.set_default_timeout(PATIENCE_MS)
        page.goto(address)
        run_notebook(page)
        yield Curator(page, folder)
        page.goto("about:blank")


def test_the_whole_way(curator):
    paste(curator)
    kept = choose_words(curator)
    write_a_clue(curator, kept)
    correct_the_excerpt(curator)
    stop_a_long_solve(curator)
    restart_and_resume(curator, kept)
    play(curator)
    bundle = export(curator)

    answers = [answer["letters"] for answer in bundle["solution"]["answers"]]
    assert answers == list(curator.saved().words)
    assert answers[0] == kept and bundle["entries"][0]["clue"] == CLUE
    assert "MIREILLE" in answers and not set(curator.saved().rules.ban) & set(answers)
    assert bundle["solution"]["text"] == VERSE
    assert (bundle["title"], bundle["author"]) == ("Nuit blanche", MARKUP)
    assert bundle["solution"]["song"]["clip_url"] == "https://example.org/clip"
    assert bundle["solution"]["note"] == "Merci\nd’avoir joué"
    assert curator.page.evaluate("window.ran") is None

    execute(curator.page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(curator.bench).to_have_css("color-scheme", "dark")


def paste(curator):
    expect(curator.see(".cb-empty")).to_contain_text("The grid will show here")
    curator.picture("0-blank")
    curator.field("Puzzle title").fill(MARKUP)
    curator.field("Lyrics").fill("J’ai vendu mes 20 ans pour un billet de train")
    expect(curator.see(".cb-no-cover")).to_contain_text("{20|vingt}")
    song = "\n\n".join(verse.text for verse in example_verses()[:3])
    upload = {"name": "song.txt", "mimeType": "text/plain", "buffer": song.encode("cp1252")}
    curator.bench.locator(".cb-slot-excerpt input[type=file]").set_input_files(upload)
    expect(curator.field("Lyrics")).to_have_value(song)
    curator.click("Find the best passages")
    expect(curator.see(".cb-passage").first).to_be_visible()
    curator.picture("1-passages")
    curator.click("Close")
    curator.field("Lyrics").fill(VERSE)
    expect(curator.see(".cb-title")).to_have_text(MARKUP)
    curator.field("Link to the clip").fill("example.org")
    curator.field("Puzzle title").fill("Nuit blanche")
    expect(curator.see(".cb-form .cb-problem")).to_contain_text("http")
    expect(curator.field("Link to the clip")).to_have_value("example.org")
    curator.field("Link to the clip").fill("https://example.org/clip")
    curator.field("Song").fill("La Lampe du quatrième")
    curator.field("Artist").fill("Model-written verse")
    curator.field("Artist").blur()
    expect(curator.see(".cb-letters")).to_be_visible()
    curator.picture("1-excerpt")
    curator.field("Lyrics").fill(TYPO)
    expect(curator.see(".cb-grid")).to_contain_text("JAILAISSELALAMBE")
    curator.field("Closing note").press_sequentially("Merci\nd’avoir joué")
    curator.field("Puzzle author").fill(MARKUP)


def choose_words(curator):
    curator.go("words")
    curator.picture("2-empty")
    curator.click("Fill the list")
    expect(curator.see(".cb-answer").first).to_be_visible()
    # A word without a rare letter of MIREILLE or of the typo leaves room for both.
    kept = min(curator.words(), key=lambda word: (sum(map(word.count, "BPM")), len(word)))
    banned = next(word for word in curator.words() if word != kept)
    curator.click("Keep", curator.row(kept))
    expect(curator.row(kept)).to_contain_text("Kept")

    curator.click("Ban", curator.row(banned))
    expect(curator.row(banned)).to_have_count(0)
    expect(curator.see(".cb-rack")).to_be_visible()
    curator.take_first_offer()
    expect(curator.see(".cb-rack")).to_have_count(0)

    swapped = next(word for word in curator.words() if word != kept)
    curator.click("Swap", curator.row(swapped))
    expect(curator.see(".cb-offers")).to_contain_text(swapped)
    curator.see(".cb-choice").first.hover()
    curator.picture("2-swap")
    curator.take_first_offer()
    assert swapped not in curator.words()

    curator.click("Compare")
    expect(curator.see(".cb-rival")).to_have_count(2)
    curator.picture("2-compare")
    curator.click("Back to the list")

    curator.click("Clear")
    expect(curator.see(".cb-answer")).to_have_count(1)
    curator.field("Your own word").fill("Jazz")
    curator.click("Add")
    expect(curator.see(".cb-status")).to_contain_text("JAZZ needs 2 Z")
    curator.field("Your own word").fill("Mireille")
    curator.field("Your own word").press("Enter")
    expect(curator.row("MIREILLE")).to_contain_text("Kept")
    expect(curator.field("Your own word")).to_have_value("")
    curator.field("Find by pattern").fill("tr*")
    expect(curator.see(".cb-found")).to_have_text(re.compile("^tr"))
    curator.row("MIREILLE").locator(".cb-name").click()
    curator.picture("2-own-word")

    curator.field("Initials spell").fill("kw")
    curator.click("Complete")
    expect(curator.see(".cb-no-cover")).to_contain_text("initials need a K")
    curator.picture("2-no-cover")
    curator.field("Initials spell").fill("")
    curator.click("Complete")
    expect(curator.see(".cb-rack")).to_have_count(0)
    assert curator.words()[:2] == [kept, "MIREILLE"]
    return kept


def write_a_clue(curator, word):
    curator.go("clues")
    curator.field("Clue for MIREILLE").fill("?")
    curator.field("Clue for MIREILLE").fill("")
    curator.go("export")
    expect(curator.see(".cb-no-cover")).to_contain_text("MIREILLE")
    curator.picture("5-blocked")
    curator.go("clues")
    curator.field("Clue for MIREILLE").fill("La petite Mireille")
    expect(curator.row("MIREILLE").locator(".cb-error")).to_contain_text("given away")
    curator.click("Suggest", curator.row(word))
    expect(curator.see(".cb-suggestions")).not_to_contain_text("Looking")
    curator.picture("3-clues")
    curator.field("Clue for MIREILLE").fill("Héroïne de Mistral")

    # The pause after each word is long enough for the kernel's answer to come back mid-clue.
    clue = curator.field(f"Clue for {word}")
    clue.fill("")
    for part in re.split("(?<= )", CLUE, maxsplit=3):
        clue.press_sequentially(part)
        curator.page.wait_for_timeout(400)
    expect(clue).to_have_value(CLUE)
    clue.press("Enter")
    expect(curator.field("Clue for MIREILLE")).to_be_focused()
    curator.click("Move MIREILLE down")
    expect(curator.see(".cb-entry").nth(2)).to_have_attribute("data-word", "MIREILLE")
    assert curator.saved().answer(word).clue == CLUE


def correct_the_excerpt(curator):
    before = curator.saved()
    curator.go("excerpt")
    curator.field("Lyrics").fill(VERSE)
    curator.click("See what would change")
    expect(curator.see(".cb-choice").first).to_contain_text("Replaces")
    curator.picture("1-correction")
    assert curator.saved() == before
    curator.take_first_offer()
    assert curator.saved().is_covered and curator.saved().excerpt.source == VERSE

    curator.click("Undo")
    expect(curator.field("Lyrics")).to_have_value(TYPO)
    assert curator.saved() == before
    curator.click("Redo")
    expect(curator.field("Lyrics")).to_have_value(VERSE)


def stop_a_long_solve(curator):
    curator.go("words")
    curator.see("summary").get_by_text("Advanced").click()
    curator.bench.get_by_role("combobox", name="Solver").select_option("backtrack")
    # With a theme few words have the top score, so the search can't end early on a perfect list.
    curator.field("Theme").fill("mer")
    curator.field("Seconds to search").fill("3600")
    curator.click("Fill again")
    expect(curator.see(".cb-best")).to_be_visible()
    curator.picture("2-solving")
    curator.click("Stop")
    expect(curator.see(".cb-bound")).to_contain_text("Found by backtrack")
    assert curator.saved().is_covered
    # The backtracker may have picked words that no dictionary clues.
    clue_the_rest = "for w in bench.draft.unclued: bench.draft = bench.draft.with_clue(w, 'Un mot')"
    run_code(curator.page, clue_the_rest)
    expect(curator.see(".cb-clue-text.cb-soft")).to_have_count(0)


def restart_and_resume(curator, word):
    words = curator.words()
    restart_kernel(curator.page)
    curator.click("Undo")
    expect(curator.see(".cb-cut-off")).to_contain_text("run this cell again")
    run_notebook(curator.page)
    expect(curator.field(f"Clue for {word}")).to_have_value(CLUE)
    assert curator.words() == words

    (curator.folder / "drafts" / "torn.json").write_text("{", encoding="utf-8")
    curator.click("New puzzle")
    curator.click("Try an example verse")
    expect(curator.see(".cb-grid")).to_be_visible()
    curator.go("season")
    expect(curator.see("tr[data-draft]")).to_have_count(2)
    expect(curator.see(".cb-problem")).to_contain_text("torn.json")
    curator.picture("6-season")
    curator.click("Open")
    expect(curator.field(f"Clue for {word}")).to_have_value(CLUE)
    run_code(curator.page, "bench.draft = bench.draft.with_clue('MIREILLE', 'Écrit en Python')")
    expect(curator.field("Clue for MIREILLE")).to_have_value("Écrit en Python")


def play(curator):
    curator.go("playtest")
    expect(curator.see(".cb-tabs")).to_contain_text("Simulated difficulty")
    curator.see(".cp-excerpt .cp-box").first.click()
    letters = curator.saved().excerpt.letters
    curator.page.keyboard.type(letters[:40])
    curator.picture("4-play")
    curator.see(".cp-excerpt .cp-box").nth(40).click()
    curator.page.keyboard.type(letters[40:])
    expect(curator.see(".cp-reward")).to_contain_text("La Lampe du quatrième")
    curator.see(".cb-segments").get_by_text("Review").click()
    expect(curator.see(".cb-findings")).to_contain_text("ticked as read")
    curator.picture("4-review")
    curator.click("Simulated player")
    expect(curator.see(".cb-rounds")).to_contain_text("100%")
    curator.picture("4-simulation")
    assert curator.page.locator(".jp-Notebook .jp-Cell").count() == 3, "keys reached the notebook"


def export(curator):
    curator.go("export")
    curator.see("input[name=pdf]").check()
    curator.click("Export", curator.see(".cb-go"))
    expect(curator.see(".cb-download")).to_have_count(3)
    curator.picture("5-export")
    with curator.page.expect_download() as download:
        curator.see(".cb-download[download$=json]").click()
    content = Path(download.value.path()).read_bytes()
    assert content == (curator.folder / "exports" / download.value.suggested_filename).read_bytes()
    return json.loads(content)
