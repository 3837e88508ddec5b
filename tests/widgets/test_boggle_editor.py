"""The Boggle editor's page and its Python side, joined by a stand-in for Jupyter's messages."""

import pytest
from playwright.sync_api import expect

from chanson_author.bundle import read_bundle
from chanson_author.widgets import BoggleEditor


@pytest.fixture
def editor(page, tmp_path):
    editor = BoggleEditor("meraisqto", folder=tmp_path)

    def answer(message):
        editor._handle_custom_msg(message, [])
        return editor._view

    page.expose_function("kernel", answer)
    page.set_content(f"<style>{editor._css}</style><div id='host'></div>")
    page.evaluate(
        """async ([source, view]) => {
            const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
            let changed;
            const model = {
                get: () => view,
                on: (_, listener) => { changed = listener; },
                send: async (message) => { view = await kernel(message); changed(); },
            };
            (await import(url)).default.render({model, el: document.getElementById("host")});
        }""",
        [editor._esm, editor._view],
    )
    return editor


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".boggle")).to_have_attribute("aria-busy", "false", timeout=60_000)


def test_a_click_shows_a_path_and_typing_changes_faces(page, editor):
    press(page, "quai")
    expect(page.locator(".boggle-cell.is-on")).to_have_count(3)
    page.locator(".boggle-face").first.click()
    page.keyboard.type("pà")
    expect(page.locator(".boggle-summary")).to_contain_text("paraisqto", timeout=60_000)
    page.keyboard.type("7")
    expect(page.locator(".boggle-message").first).to_contain_text("'7' is not a letter")
    expect(page.locator(".boggle-face").nth(2)).to_have_value("R")
    press(page, "Undo")
    assert editor.solved.board.text == "peraisqto"


def test_redraw_curate_compare_and_export(page, editor, tmp_path):
    page.get_by_label("Size").select_option("4")
    press(page, "Redraw")
    expect(page.locator(".boggle-face")).to_have_count(16)
    page.get_by_label("Words to hide").fill("refrain")
    press(page, "Find a board")
    expect(page.get_by_role("button", name="refrain", exact=True)).to_be_attached()
    press(page, "Compare draws")
    expect(page.locator(".boggle-plot")).to_be_visible()
    page.get_by_label("Title").fill("Dimanche")
    press(page, "Export")
    bundle = read_bundle(next(tmp_path.glob("*.json")))
    assert (bundle.title, bundle.faces) == ("Dimanche", editor.solved.board.rows)
    assert (tmp_path / f"{bundle.id}.html").exists()
