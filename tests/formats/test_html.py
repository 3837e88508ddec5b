from playwright.sync_api import expect
from sample_bundles import VERSE, sample_boggle, sample_bundle

from chanson_author.formats.html import to_html


def test_the_source_spoils_nothing():
    bundle = sample_bundle()
    solution, source = bundle.solution, to_html(bundle).decode("utf-8")
    spoilers = [solution.letters[:12], solution.song.title, solution.song.artist, "laissé"]
    spoilers += [answer.letters for answer in solution.answers]
    assert [spoiler for spoiler in spoilers if spoiler in source] == []


def test_the_same_bundle_gives_the_same_bytes():
    assert to_html(sample_bundle()) == to_html(sample_bundle())


def test_even_the_longest_excerpt_makes_a_small_page():
    assert len(to_html(sample_bundle(700, text="\n".join([VERSE] * 30)))) < 150_000


def test_the_title_stays_text():
    assert b"<title>&lt;/title&gt; &amp; a b</title>" in to_html(
        sample_bundle(title="</title> & a\0b")
    )


def test_a_boggle_page_plays_boggle(page, tmp_path):
    path = tmp_path / "boggle.html"
    path.write_bytes(to_html(sample_boggle()))
    page.goto(path.as_uri())
    expect(page.locator(".boggle")).to_be_visible()
