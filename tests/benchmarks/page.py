"""What a browser with an empty cache downloads for its first screen, pictures and all.

python -m tests.benchmarks.page
"""

import tempfile

from playwright.sync_api import sync_playwright

from tests.shipped import GAMES
from tests.web.browser.screens import CHROMIUM, FLAGS, PHONE, Screen
from tests.web.support import running_server


def kilobytes(browser, link, ready):
    screen, sizes = Screen(browser, "about:blank", PHONE), []
    tools = screen.context.new_cdp_session(screen.page)
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    screen.page.goto(link)
    screen.find(ready).first.wait_for(timeout=120_000)
    while screen.find(".picture:not(.loaded)").count():
        screen.page.wait_for_timeout(200)
    screen.page.wait_for_timeout(1_000)
    screen.context.close()
    return sum(sizes) / 1_000


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        print(f"lobby: {kilobytes(browser, server.lobby_link, '.cover .loaded'):.0f} kB")
        for game in GAMES:
            for lang in ("en", "zh-TW"):
                with server.table(game=game, name="", lang=lang, bot="greedy") as host:
                    link = f"{server.url}#t={host.table}&k={host.tokens[0]}"
                print(f"{game}, {lang}: {kilobytes(browser, link, '.board .loaded'):.0f} kB")


if __name__ == "__main__":
    main()
