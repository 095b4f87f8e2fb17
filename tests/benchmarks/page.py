"""What a browser with an empty cache downloads for its first screen, at the start and mid-game.

python -m tests.benchmarks.page
"""

import random
import tempfile
import time
from functools import partial

from playwright.sync_api import sync_playwright

from tests.shipped import GAMES
from tests.web.browser.screens import CHROMIUM, DESK, FLAGS, PHONE, Screen
from tests.web.support import running_server

MIDDLE = {"crazy-eights": 6, "shadow-hunters": 10, "tidewater": 18, "villainous": 15}


def kilobytes(browser, link, ready, device=PHONE):
    screen, asked, sizes = Screen(browser, "about:blank", device), [], []
    tools = screen.context.new_cdp_session(screen.page)
    tools.send("Network.enable")
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.on("Network.loadingFailed", lambda event: sizes.append(0))
    tools.on("Network.requestWillBeSent", lambda event: asked.append(event))
    screen.page.goto(link)
    screen.find(ready).first.wait_for(timeout=120_000)
    screen.page.wait_for_timeout(1_000)
    while len(sizes) < len(asked):
        screen.page.wait_for_timeout(1_000)
    screen.context.close()
    return sum(sizes) / 1_000


def play_until(host, turn):
    chance = random.Random(1)
    while host.until(lambda: host.question or host.update["over"]).question:
        if host.update["turn"] >= turn:
            return
        time.sleep(0.1)  # the server's limit on messages
        host.answer(chance.choice(host.question["options"][:3])["key"])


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
                    measure = partial(kilobytes, browser, link, ".board .loaded")
                    opening = measure()
                    play_until(host, MIDDLE[game])
                    print(
                        f"{game}, {lang}: {opening:.0f} kB at the start; on turn",
                        f"{host.update['turn']}, {measure():.0f} kB,",
                        f"or {measure(DESK):.0f} kB on a wide screen",
                    )


if __name__ == "__main__":
    main()
