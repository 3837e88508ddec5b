"""Two players on the real site, in real Chromium."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from sample_bundles import sample_boggle, sample_bundle

from chanson_author.server.database import database_path


@pytest.fixture
def phone(chromium):
    size = {"width": 375, "height": 667}
    with chromium.new_context(
        viewport=size, is_mobile=True, has_touch=True, locale="fr"
    ) as context:
        yield context.new_page()


def sign_up(page, nickname):
    page.locator(".account a").click()
    page.locator("a[href^='/sign-up']").click()
    page.wait_for_url(lambda url: "/sign-up" in url)
    page.fill("[name=nickname]", nickname)
    page.fill("[name=password]", "a long word")
    page.keyboard.press("Enter")
    page.wait_for_selector("#sign-out")
    page.wait_for_load_state()


def type_from(page, cell, letters):
    page.locator(".cp-excerpt .cp-box").nth(cell).click()
    page.keyboard.type(letters)


def test_two_players_finish_and_see_their_medals(page, phone, start_server, publish, bundle):
    publish(bundle)
    address, letters = start_server()[1], bundle.solution.letters
    page.goto(address)
    page.get_by_role("link", name="Play").click()
    type_from(page, 0, letters[:5])  # As a guest: the letters follow.
    sign_up(page, "<Ana>")
    with page.expect_response(lambda answer: letters[:9] in (answer.request.post_data or "")):
        type_from(page, 5, letters[5:9])
    page.reload()
    expect(page.locator(".cp-count")).to_have_text(f"9 / {len(letters)}")
    expect(page.locator(".cp-menu")).to_have_count(0)
    type_from(page, 9, letters[9:-1] + "Z")
    expect(page.locator(".cp-notice")).to_contain_text("fausse")
    page.keyboard.type(letters[-1])
    expect(page.locator(".prize")).to_contain_text("Gold medal: 10 points")
    expect(page.locator(".cp-song")).to_have_text("Le Premier Train")

    phone.goto(f"{address}/grids/sample")
    sign_up(phone, "Bo")
    phone.locator(".cp-clue").first.tap()
    phone.keyboard.insert_text("".join(answer.letters for answer in bundle.solution.answers))
    expect(phone.locator(".prize")).to_contain_text("Médaille d’argent")
    phone.reload()
    expect(phone.locator(".prize")).to_contain_text("Médaille d’argent")
    expect(phone.locator(".podium bdi")).to_have_text(["<Ana>", "Bo", "à prendre"])
    for path in ("/", "/boggle", "/leaderboard"):
        phone.goto(address + path)
        assert phone.evaluate("document.documentElement.scrollWidth") == 375
    expect(phone.locator("td.points")).to_have_text(["10", "5"])


def test_two_players_play_a_round_of_boggle(page, phone, start_server, publish, folder):
    publish(sample_boggle())
    page.goto(f"{start_server()[1]}/boggle")
    sign_up(page, "Ana")
    page.select_option("[name=board]", "sample-boggle")
    page.get_by_role("button", name="Open a round").click()
    page.wait_for_selector("#start")
    phone.goto(page.input_value("#link"))
    sign_up(phone, "Bo")
    phone.locator("#join").tap()
    page.wait_for_selector("#seats :text('Bo')")
    page.click("#start")
    for player, words in [(page, ["mer", "quai", "soir"]), (phone, ["mer", "ami"])]:
        for word in words:
            player.fill(".boggle-input", word)
            with player.expect_response("**/words"):
                player.keyboard.press("Enter")
    with closing(sqlite3.connect(database_path(folder))) as connection, connection:
        connection.execute("UPDATE rounds SET starts_at = starts_at - 180")  # Time is up.
    for player in (page, phone):
        expect(player.locator("#scores h2")).to_have_text(["Ana2", "Bo1"], timeout=30_000)
        expect(player.locator("#scores s")).to_have_text(["mer", "mer"])


def test_the_curator_previews_an_unreleased_grid(page, start_server, publish):
    publish(sample_bundle(title="A draft"), None)
    page.goto(start_server()[2])
    page.get_by_role("link", name="A draft").click()
    page.get_by_text("Révéler").click()
    page.get_by_role("button", name="Toute la grille").click()
    page.get_by_role("button", name="Oui", exact=True).click()
    expect(page.locator(".cp-song")).to_have_text("Le Premier Train")
