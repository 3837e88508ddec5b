import os
import shutil

import pytest


@pytest.fixture(autouse=True, scope="session")
def own_user_data(tmp_path_factory):
    """Tests never see or touch the dictionaries that the user has built."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHANSON_DATA", str(tmp_path_factory.mktemp("user-data")))
        yield


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


@pytest.fixture(scope="session")
def aspell():
    return program("aspell")


@pytest.fixture(scope="module")
def chromium():
    """A Playwright browser, for one module: Playwright's event loop must not outlive it."""
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser", "google-chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*quiet, "--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh page at laptop size. An uncaught script error fails the test."""
    context = chromium.new_context(viewport={"width": 1366, "height": 850})
    page = context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    context.close()
    assert errors == []
