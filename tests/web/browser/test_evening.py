"""An evening at the table, as its people see it."""

import time

from playwright.sync_api import expect

from tests.web.browser.screens import PHONE

SERVE = ("crazy-eights", "--players", 3, "--humans", 2, "--bot", "greedy", "--seed", 6)


def play_on(people, until):
    deadline = time.monotonic() + 120
    while not until():
        assert time.monotonic() < deadline
        for person in people:
            if person.question:
                person.page.keyboard.press("1")
        time.sleep(0.05)


def test_a_whole_game_on_a_desk_a_phone_and_a_television(server, screen):
    ann = screen(server.links[1])
    ann.join("Ann")
    expect(ann.find(".qr")).to_be_visible()
    ben = screen(ann.page.get_by_label("Invitation").input_value(), PHONE)
    ben.join("Ben")
    ann.await_question()
    assert "k=" not in ann.page.url + ben.page.url
    ann.press("Menu")
    ann.press("Show on a television")
    television = screen(ann.find("dialog input[readonly]").input_value())
    for _ in range(2):
        ann.press("Close")
    expect(television.find(".mat")).to_have_count(3)
    assert television.find(".hand, .question, .tools").count() == 0

    ben.press("Chat")
    ben.page.get_by_label("Say something").fill("Good luck")
    ben.press("Send")
    ben.press("Close")
    expect(ann.find(".toast").filter(has_text="Ben: Good luck")).to_be_visible()

    options = ann.options
    ann.answer()
    ben.await_question()
    ann.press("Undo")
    expect(ben.find(".notice")).to_contain_text("Ann asks to take an answer back.")
    assert ben.question is None
    ben.press("Agree")
    ann.await_question()
    assert ann.options == options

    play_on([ann, ben], until=lambda: ann.is_over and ben.is_over)
    expect(television.find(".verdict")).to_be_visible()
    winners = [one.find(".winner .person").inner_text() for one in (ann, ben, television)]
    assert len(set(winners)) == 1

    ben.press("Replay")
    expect(ben.find(".stage")).to_have_text("Replay · Turn 1")
    expect(ben.find(".hand .card")).to_have_count(5)
    ben.press("Next step")
    expect(ben.find(".stage")).to_have_text("Replay · Turn 2")
    ann.press("Rematch")
    for one in (ben, television):
        expect(one.find(".replay, .verdict")).to_have_count(0)
    expect(ben.find(".hand .card")).to_have_count(5)


def test_one_click_in_the_lobby_starts_a_game_against_bots(server, screen):
    ann = screen(server.lobby_link, PHONE, locale="zh-TW")
    game = ann.find(".game").filter(has_text="瘋狂八")
    expect(game.locator(".cover .loaded")).to_be_visible()
    assert ann.too_wide == []
    game.get_by_role("button", name="和電腦對戰").tap()
    ann.await_question()
    assert ann.find("html").get_attribute("lang") == "zh-TW"
    expect(ann.button("提示")).to_be_visible()


def test_a_reload_a_second_tab_and_a_restart_all_keep_the_seat(server, screen):
    with server.table(game="crazy-eights", name="Ann", players=2, first=0, bot="greedy") as host:
        ann = screen(f"{server.url}#t={host.table}&k={host.tokens[0]}", PHONE)
    question, options = ann.await_question(), ann.options
    ann.page.reload()
    assert (ann.await_question(), ann.options) == (question, options)
    tab = ann.context.new_page()
    tab.goto(ann.page.url)
    expect(tab.locator(".question")).to_have_attribute("data-question", question)
    tab.close()

    server.stop()
    expect(ann.find(".offline")).to_have_text("Reconnecting…")
    assert ann.question is None
    server.start()
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    question = ann.await_question()
    assert ann.options == options
    ann.answer()
    expect(ann.find(f"[data-question='{question}']")).to_have_count(0)


def test_the_host_replaces_a_link_and_gives_a_seat_to_a_bot(server, screen):
    with server.table(game="crazy-eights", name="Ann", players=2, humans=2) as host:
        ann = screen(f"{server.url}#t={host.table}&k={host.tokens[0]}")
        ben = screen(host.room["links"]["invite"], PHONE)
    ben.join("Ben")
    expect(ann.find(".mat")).to_have_count(2)
    for name in ("Menu", "Seats", "Manage Ben", "Make a new link for the seat"):
        ann.press(name)
    link = ann.find("dialog input[readonly]").input_value()
    expect(ben.find(".hand")).to_have_count(0)
    ben.page.goto(link)
    expect(ben.find(".hand .card")).to_have_count(7)
    for name in ("Close", "Manage Ben", "Give the seat to a bot"):
        ann.press(name)
    expect(ben.find("[data-seat='1'] .presence")).to_have_text("Bot")
    expect(ben.find(".tools")).to_contain_text("A bot is playing your seat.")
    for name in ("Manage Ben", "Give the seat to a person", "Manage Ann", "Give the seat to a bot"):
        ann.press(name)
    for name in ("Close", "Close", "Take your seat back"):
        ann.press(name)
    expect(ann.find("[data-seat='0'] .presence")).to_have_text("you")
