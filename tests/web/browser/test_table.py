"""The table itself: what is drawn, what a tap or a key does, and that text stays text."""

import random

import pytest
from playwright.sync_api import expect

from interpreter import load
from interpreter.referee import Autosave, Seating, Table
from tests.web.browser.screens import DESK, PHONE

POSITIONS = {
    "shadow-hunters": (["night-market", "witching-hour"], 8, (), 4),
    "villainous": (["snow-queen", "three-rogues"], 3, ("The Snow Queen", "Admiral Brine"), 40),
    "tidewater": ([], 4, (), 12),
}


@pytest.fixture
def under_way(server, monkeypatch):
    """The link to a seeded game some answers in, which the server opens from a save."""
    monkeypatch.setenv("XDG_DATA_HOME", str(server.folder / "data"))

    def link(name):
        packs, players, cast, answers = POSITIONS[name]
        game = load(name, packs=packs).new_game(players, 6, cast)
        table, chance = Table(game, Seating.of(players, 1, ["random"])), random.Random(1)
        for _ in range(answers):
            table.advance()
            question = table.updates(0).question
            table.answer(0, question.id, chance.choice(question.options[:2]).key)
        table.advance()
        Table(table.game, table.seating, Autosave()).save()
        with server.lobby() as lobby:
            made = lobby.ask("create", save=lobby.ask("saves")["saves"][0]["id"], name="Ann")
        return f"{server.url}#t={made['table']}&k={made['token']}"

    return link


@pytest.fixture
def hostile(server):
    with server.lobby() as lobby:
        (game,) = [one["id"] for one in lobby.lobby["games"] if "script" in one["title"]]
    with server.table(game=game, name="<b>Ann</b>", bot="greedy") as host:
        host.ask("say", text="<img src=x onerror=alert(9)>")
        return f"{server.url}#t={host.table}&k={host.tokens[0]}"


def assert_fits(screen):
    """On a phone, and then on a wide screen."""
    screen.await_question()
    expect(screen.find(".board .picture").first).to_be_attached()
    assert screen.too_wide == []
    screen.page.set_viewport_size(DESK["viewport"])
    expect(screen.find(".side")).to_be_visible()
    assert screen.too_wide == []


def test_areas_lie_in_pairs_and_a_role_is_covered_until_it_is_held(under_way, screen):
    ann = screen(under_way("shadow-hunters"), PHONE)
    ann.await_question()
    assert [one.locator(".place").count() for one in ann.find(".ring-group").all()] == [2, 2, 2]
    ann.find(".secret").focus()
    ann.page.keyboard.down("Space")
    role = ann.find(".peek .status .thing").inner_text()
    ann.page.keyboard.up("Space")
    ann.press("Log")
    ann.find("dialog .feed").wait_for()
    while ann.button("Earlier lines").count():
        ann.press("Earlier lines")
    expect(ann.find("dialog .hidden").first).to_have_text("Your secret")
    assert role not in ann.page.content()
    ann.press("Close")
    ann.find(".secret").hover()
    ann.page.mouse.down()
    expect(ann.find(".peek")).to_contain_text(role)
    ann.page.mouse.up()
    expect(ann.find(".peek")).to_be_empty()
    assert ann.too_wide == []
    ann.press("Notebook")
    ann.find(".rival input").first.fill("a friend")
    ann.press("Close")
    ann.press("At any time")
    ann.find("dialog .take").first.press("Enter")
    ann.press("Queued")
    expect(ann.find("dialog .take").first).to_contain_text("Queued")
    ann.page.reload()
    ann.await_question()
    ann.press("Notebook")
    expect(ann.find(".rival input").first).to_have_value("a friend")
    ann.press("Close")
    while ann.button("Queued").count():
        question = ann.await_question()
        ann.answer()
        expect(ann.find(f"[data-question='{question}']")).to_have_count(0)
        ann.await_question()
    expect(ann.find("[data-seat='0']")).to_contain_text(role)
    ann.press("Menu")
    ann.page.get_by_label("Language").select_option("zh-TW")
    expect(ann.button("提示")).to_be_visible()
    assert_fits(ann)


def test_a_realm_has_its_cards_above_and_below_four_locations(under_way, screen):
    ann = screen(under_way("villainous"), PHONE)
    ann.await_question()
    realm = ann.find("[data-seat='0']")
    tiles = [one.bounding_box() for one in realm.locator(".tile").all()]
    assert len(tiles) == 4 and len({(one["y"], one["height"]) for one in tiles}) == 1
    blocked = realm.locator(".place").filter(has=ann.find(".above .card")).first
    assert blocked.locator(".above .card").first.bounding_box()["y"] < tiles[0]["y"]
    expect(blocked.locator(".of-icons").first).to_contain_text("covered")
    expect(realm.locator(".tile .loaded").first).to_be_visible()
    assert ann.find(".folded .tile .picture:not(.loaded)").count() > 0
    assert_fits(ann)


def test_a_finger_reads_a_card_before_it_answers_with_it(under_way, screen):
    ann = screen(under_way("tidewater"), PHONE)
    question = ann.await_question()
    ann.find(".card.lit").last.tap()
    expect(ann.find("dialog .large-card .loaded")).to_be_visible()
    assert ann.question == question
    ann.find("dialog .take").first.press("Enter")
    expect(ann.find(f"dialog, [data-question='{question}']")).to_have_count(0)
    assert_fits(ann)


def test_markup_in_a_pack_a_name_and_chat_stays_text(server, hostile, screen):
    ann, asked = screen("about:blank", PHONE), []
    ann.page.route("**/covers/*", lambda route: route.abort())  # to save drawing them
    ann.page.on("dialog", lambda dialog: asked.append(dialog.message))
    ann.page.on("request", lambda one: one.url.startswith(server.url) or asked.append(one.url))

    def assert_text(selector, words):
        expect(ann.find(selector).last).to_contain_text(words)
        markup = "body :is(script, style, iframe, a, b, u, i, sub, marquee, blink, [onerror])"
        assert ann.find(markup).count() == 0 and ann.too_wide == [] and asked == []

    ann.page.goto(server.lobby_link)
    assert_text(".games", "<img src=x onerror=alert(1)>")
    ann.page.goto(hostile)
    assert_text("#prompt", "<h1 onclick=alert(6)>")
    assert_text(".mat-title >> nth=0", "<b>Ann</b>")
    assert "<script>alert(2)</script>" in ann.page.title()
    for sheet, words in [(["Chat"], "alert(9)"), (["Menu", "How to play"], "<iframe")]:
        for name in sheet:
            ann.press(name)
        assert_text("dialog", words)
        for _ in sheet:
            ann.press("Close")
    ann.press("Read <img src=x onerror=alert(3)>")
    expect(ann.find("dialog .large-card .loaded")).to_be_visible()
    assert_text("dialog", "<script>alert(4)</script>")
    ann.press("Close")
    ann.answer()
    assert_text("[role=log]", "<svg onload=alert(7)>")


def test_a_failing_rule_keeps_a_persons_question_and_halts_a_bots_turn(hostile, screen):
    ann = screen(hostile)
    question = ann.await_question()
    ann.press("Loop")
    expect(ann.find(".notice .name")).to_contain_text("nothing has changed")
    expect(ann.find(".notice .fault")).to_contain_text("game.rules")
    assert ann.await_question() == question
    ann.press("Close")
    expect(ann.find(".notice")).to_have_count(0)
    ann.press("Jam")
    expect(ann.find(".notice .name")).to_have_text("Play has stopped on an error.")
    assert "is playing" not in ann.find(".dock").inner_text()
    ann.press("Try again")
    expect(ann.find(".toast")).to_have_text("Trying again…")
    ann.press("Undo")
    ann.await_question()
    expect(ann.find(".notice")).to_have_count(0)


def test_a_double_tap_answers_once(hostile, screen):
    ann = screen(hostile)
    question = ann.await_question()
    # Both clicks carry the same time, however long the next question takes to come.
    click = """([question]) => new Promise((done) => {
      const clicks = [1, 2].map((detail) => new MouseEvent("click", {bubbles: true, detail}));
      document.querySelector(".take").dispatchEvent(clicks[0]);
      const timer = setInterval(() => {
        const next = document.querySelector(`.question:not([data-question="${question}"]) .take`);
        if (next) done(clearInterval(timer), next.dispatchEvent(clicks[1]));
      }, 10);
    })"""
    ann.page.evaluate(click, [question])
    assert ann.question not in (None, question)
    expect(ann.find("[data-seat='0'] .reading .changed")).to_have_text("1")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_turns_unfold_until_they_are_skipped(hostile, screen, motion):
    ann = screen(hostile, pace="slow", reduced_motion=motion)
    ann.await_question()
    expect(ann.find("#prompt")).to_be_focused()
    ann.page.clock.install()
    ann.page.clock.pause_at("2100-01-01")
    ann.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flights = 0;
      Element.prototype.animate = function (...args) {
        window.flights += this.matches(".flying");
        return animate.apply(this, args);
      };
    }""")
    ann.page.keyboard.press("1")
    expect(ann.find(".roll .die")).to_have_count(1)
    assert ann.question is None and ann.find(".log-line").count() == 1
    expect(ann.find(".place").last.locator(".mover")).to_have_count(0)
    ann.press("Skip ahead")
    expect(ann.find(".place").last.locator(".mover[title='<b>Ann</b>']")).to_be_visible()
    assert (ann.page.evaluate("window.flights") > 0) == (motion != "reduce")
