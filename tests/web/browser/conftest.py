"""One Chromium and one server for a file of tests. With no Chromium, they are skipped."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser.screens import CHROMIUM, FLAGS, Screen
from tests.web.support import running_server


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory, request):
    """It is given the module's `SERVE` as arguments, and its lobby has the game in hostile/."""
    folder = tmp_path_factory.mktemp("server")
    shutil.copytree(Path(__file__).with_name("hostile"), folder / "hostile")
    with running_server(folder, *getattr(request.module, "SERVE", ())) as server:
        yield server


@pytest.fixture
def screen(browser):
    """Opens a link in a new browser. A script error or a breach of the policy fails the test."""
    screens = []

    def opened(link, *args, **options):
        screens.append(Screen(browser, link, *args, **options))
        return screens[-1]

    yield opened
    for one in screens:
        one.context.close()
    assert [fault for one in screens for fault in one.faults] == []
