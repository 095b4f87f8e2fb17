"""A table's protocol, with no sockets."""

import json
import re

import pytest

from interpreter import limits, load
from interpreter.referee import Seating, Table
from repl.web import limits as web_limits
from repl.web.messages import Close
from repl.web.room import requests
from tests.shipped import rules_of
from tests.table.support import ORCHARD
from tests.web.rooms import Tab, Venue
from tests.web.support import ROOT, RefusedError, words


@pytest.fixture
def venue(tmp_path):
    return lambda *args, **options: Venue(tmp_path, *args, **options)


@pytest.fixture
def pack(tmp_path):
    def rules(text):
        (path := tmp_path / "extra.rules").write_text(f'pack "Extra" for orchard\n{text}')
        return load(ORCHARD, [path])

    return rules


def refusal(tab, kind, **fields):
    with pytest.raises(RefusedError) as caught:
        tab.ask(kind, **fields)
    return caught.value.code


def test_nothing_is_dealt_out_until_every_seat_is_taken(venue):
    table = venue(humans=3, is_full=False)
    ben, cy = table.tab("invite"), table.tab("invite")
    assert ben.ask("sit", name="Ben", seat=2)["seat"] == ben.ask("sit", name="Ben")["seat"] == 2
    assert refusal(cy, "sit", name="Cy", seat=2) == refusal(cy, "sit", name="ben") == "refused"
    assert [refusal(ben, kind) for kind in ("notebook", "why", "why_not")] == ["refused"] * 3
    assert ben.update is None and ben.room["phase"] == "waiting"
    ben.ask("stand")
    assert ben.room["you"]["can_sit"] and ben.room["seats"][2]["name"] == "Player 3"
    ben.ask("sit", name="Ben")
    cy.ask("sit", name="Cy")
    assert ben.update["names"] == ["Ann", "Ben", "Cy"] and "Quince" in ben.log[0]
    assert refusal(ben, "stand") == "refused"


def test_the_host_can_start_with_bots_in_the_free_seats(venue):
    table = venue(humans=3, is_full=False)
    late = table.tab("invite")
    table.host.ask("start")
    assert [seat["bot"] for seat in late.room["seats"]] == [None, table.site.bot, table.site.bot]
    assert table.host.question and late.update["seat"] is None and not late.room["you"]["can_sit"]


def test_bots_play_as_they_do_in_a_terminal(venue):
    rules = rules_of("crazy-eights")
    table = venue(rules, humans=1, players=3, bot="greedy")
    local = Table(rules.new_game(3, 1), Seating.of(3, 1, ["greedy"], ["Ann"]))
    while local.advance() or (question := local.updates(0).question):
        local.answer(0, question.id, question.options[0].key)
        table.host.answer()
    assert table.host.log == [line.text for line in local.updates(0).view.log]
    assert table.host.room["phase"] == "over" and table.host.update["ending"]["results"]


def test_a_double_tap_or_anothers_question_changes_nothing(venue):
    table = venue()
    ann, ben = table.players
    table.play()
    answer = {"question": ann.question["id"], "key": "Gamble"}
    assert refusal(ben, "answer", **answer) == "stale"
    assert refusal(ann, "answer", **answer | {"key": "Fly"}) == "refused"
    ann.ask("answer", **answer)
    sent = len(ben.sent)
    assert refusal(ann, "answer", **answer) == "stale" and len(ben.sent) == sent
    assert sum("gambles" in line for line in ann.log) == 1


def test_a_second_tab_and_a_restart_have_all_that_the_first_tab_had(venue):
    table = venue()
    ann, ben = table.players
    table.play("Pick", "Gamble")
    ben.ask("say", text="<b>hi</b>\x1b")
    ben.ask("mark", seat=0, text="greedy")
    ben.ask("name", name="Bea")
    second = ann.again()
    assert (second.log, second.question, second.chat) == (ann.log, ann.question, ann.chat)
    table.restart()
    for before, after in [(ann, ann.again()), (ben, ben.again())]:
        assert (after.log, after.chat) == (before.log, before.chat)
        assert after.update["board"] == before.update["board"]
        assert after.room["you"] == before.room["you"]
    assert after.chat[-2]["text"] == "<b>hi</b>\\x1b"
    assert after.ask("notebook")["rivals"][0]["mark"] == "greedy"
    assert refusal(ann.again(), "answer", question=ann.question["id"], key="Rest") == "stale"


def test_what_a_bot_was_seen_to_do_survives_a_restart(venue):
    table = venue(humans=1, players=3, seed=3)
    table.is_holding_bots = True
    table.play("Rest")
    seen = len(table.host.log)
    while len(table.host.log) == seen:
        table._think(*table.held.pop(0))
        table.settle()
    assert table.held
    table.restart()
    assert table.host.again().log == table.host.log


def test_the_host_gives_a_seat_to_a_bot_or_a_new_link(venue):
    table = venue()
    ann, ben = table.players
    table.play("Rest")
    ann.ask("bot", seat=1, bot="easy")
    assert ann.chat[-1]["text"] == "A bot now plays for Ben." and ben.question is None
    assert refusal(ben, "undo") == "refused" and ann.question
    ann.ask("bot", seat=1, bot=None)
    link = ann.ask("new_link", seat=1)["link"]
    assert ben.update["seat"] is None and not ben.room["you"]["can_sit"]
    assert Tab(table, ben.tokens[:1]).closed == Close.NO_ENTRY
    moved = table.follow(link)
    assert moved.update["seat"] == 1
    ann.ask("free", seat=1)
    assert moved.closed == Close.NO_ENTRY and ben.ask("sit", name="Bea")["seat"] == 1


def test_a_thought_that_comes_after_the_seat_went_back_is_dropped(venue):
    table = venue()
    ann, ben = table.players
    table.play("Rest")
    table.is_holding_bots, log = True, list(ben.log)
    ann.ask("bot", seat=1)
    ann.ask("bot", seat=1, bot=None)
    table.release_bots()
    assert ben.log == log and ben.question


@pytest.mark.parametrize("kind", ["start", "bot", "new_link", "free", "retry", "close", "save"])
def test_only_the_host_has_the_hosts_powers(venue, kind):
    table = venue()
    assert refusal(table.players[1], kind, seat=0) == "refused"
    assert table.host.room["you"]["seat"] == 0 and table.host.closed is None


def test_a_spectators_link_gives_the_public_table_alone(venue):
    table = venue()
    watch = table.host.room["links"]["watch"].rpartition("=")[2]
    screen = Tab(table, [watch, *table.host.tokens])
    table.play("Pick")
    assert screen.log == [line.text for line in table.room.table.updates(None).view.log]
    assert "Quince" not in "".join(screen.sent) and screen.room["links"] == {}
    for kind in ("sit", "say", "undo", "answer", "hint", "why_not", "mark", "vote"):
        assert refusal(screen, kind, text="hi", seat=0) == "refused"


def test_undo_needs_everyone_and_pauses_play(venue):
    table = venue(humans=3)
    ann, ben, cy = table.players
    table.play("Gamble")
    assert not ann.ask("undo", question=None)["is_done"]
    assert ben.room["vote"] == {"about": "undo", "by": 0, "waiting": [1, 2], "number": 1}
    assert refusal(ben, "answer", question=ben.question["id"], key="Rest") == "refused"
    ben.ask("vote", number=1, agree=True)
    cy.ask("vote", number=1, agree=False)
    assert ann.room["vote"] is None and any("gambles" in line for line in cy.log)
    ann.ask("undo")
    assert refusal(cy, "vote", number=1, agree=True) == "stale"
    ben.ask("vote", number=2, agree=True)
    cy.leave()
    assert ann.room["vote"]["waiting"] == [2]
    ann.ask("bot", seat=2)
    assert ben.chat[-1]["text"] == "Ann took an answer back."
    assert len(ann.log) == ann.update["start"] and ann.question and ben.question is None


def test_a_lone_players_undo_is_at_once_and_only_once(venue):
    table = venue(humans=1)
    table.play("Gamble", "Gamble")
    shown = table.host.question["id"]
    assert table.host.ask("undo", question=shown)["is_done"]
    assert refusal(table.host, "undo", question=shown) == "stale"
    assert sum(line.startswith("Ann gambles") for line in table.host.log) == 1


def test_backing_out_of_a_play_tells_the_others_nothing(venue):
    table = venue()
    ann, ben = table.players
    table.play()
    picks = ann.ask("preview", question=ann.question["id"], key="Eat")["options"]
    assert "Red Apple" in words(picks[0]["label"]) and not ann.update["can_back"]
    sent = len(ben.sent)
    ann.take("Eat")
    assert ann.update["can_back"]
    ann.ask("back", question=ann.question["id"])
    assert words(ann.question["prompt"]) == "What do you do?" and not ann.update["can_back"]
    assert len(ben.sent) == sent


def test_offers_hints_and_explanations(venue):
    table = venue(humans=1)
    ann = table.host
    for _ in range(2):
        assert ann.ask("offer", question=ann.question["id"], key="Sing")["is_queued"]
    assert ann.update["queued"] == ["Sing"]
    table.play("Rest")
    assert "Ann sings." in ann.log
    hint = ann.ask("hint", question=ann.question["id"])
    assert hint["key"] == table.room.table.hinter(0, ann.question["id"])()
    table.play("Gamble")
    line = next(at for at, text in enumerate(ann.log) if text.startswith("Ann gambles"))
    assert ann.ask("why", line=line)["reasons"][0]["text"] == ann.log[line]
    reasons = ann.ask("why", about="points")["reasons"]
    assert reasons[1]["place"].startswith("game.rules:")
    assert refusal(ann, "why", line=len(ann.log)) == "refused"
    assert ann.ask("rules")["text"] == "Eat fruit until you have 9 points."
    assert "Red Apple" in [one["card"] for one in ann.ask("notebook")["sightings"]]


def test_replay_and_rematch_come_after_the_end(venue):
    table = venue(humans=3)
    ann, ben, cy = table.players
    assert refusal(ben, "replay", seat=0, at=0) == "refused"
    assert refusal(ann, "rematch") == "stale"
    table.finish()
    start = ben.ask("replay", seat=0, at=0)
    assert "Red Apple" in json.dumps(start["update"]) and start["update"]["question"] is None
    step = ben.ask("replay", seat=0, after=0)
    assert len(step["update"]["lines"]) > len(start["update"]["lines"])
    end = ann.ask("replay", seat=0, turn=start["last_turn"] + 1)
    assert [words(one["text"]) for one in end["update"]["lines"]] == ann.log
    assert refusal(table.tab("watch"), "replay", seat=0, at=0) == "refused"
    cy.leave()
    assert not ben.ask("rematch")["is_done"] and ann.room["vote"]["waiting"] == [0]
    ann.ask("vote", number=1, agree=True)
    assert (ben.room["game_number"], ben.room["phase"], ben.update["turn"]) == (2, "playing", 1)
    table.restart()
    assert cy.again().update["turn"] == 1


def test_each_reads_in_their_own_language(venue):
    table = venue(rules_of("crazy-eights"), humans=2)
    ann, ben = table.players
    ben.ask("language", lang="zh-Hant-TW")
    assert (ben.room["title"], ben.chat[0]["text"]) == ("瘋狂八", "Ben入座了。")
    assert len(ben.log) == len(ann.log) and ben.log != ann.log
    assert table.tab("watch", lang="tlh").room["lang"] == "en"


def test_a_rule_that_fails_under_an_answer_leaves_the_game_as_it_was(venue, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 20_000)
    table = venue()
    table.play()
    question = table.host.question
    assert refusal(table.host, "answer", question=question["id"], key="Stumble") == "failed"
    assert "game.rules" in table.host.messages[-1]["message"]
    assert ORCHARD not in table.host.sent[-1] and table.host.question == question
    table.play("Rest")


@pytest.mark.parametrize(
    "limit, told",
    [
        ((limits, "BOT_DECISIONS", 50), "50 decisions"),
        ((web_limits, "TURN_SECONDS", 0.05), "seconds"),
    ],
)
def test_a_turn_that_never_ends_halts_the_table_until_an_undo(
    venue, pack, monkeypatch, limit, told
):
    monkeypatch.setattr(*limit)
    loop = (
        "after interlude:\n  if active.points > 0:\n    repeat:\n      offer by active, quietly:\n"
    )
    table = venue(pack(f'{loop}        "Nod": say "A nod."\n'), humans=1)
    table.play("Gamble")
    assert table.host.room["phase"] == "halted" and told in table.host.room["notice"]
    table.host.ask("undo")
    assert table.host.room["phase"] == "playing" and table.host.question


def test_malformed_requests_are_refused_and_change_nothing(venue):
    table = venue()
    ann = table.host
    table.play()
    values = [True, -1, 99, 1.5, "../x", "\ud800", [], {}]
    fields = ["seat", "question", "key", "bot", "line", "about", "at", "on", "number", "agree"]
    kinds = ["answer", "wave", "offer", "back", "preview", "hint", "why", "mark", "vote", "bot"]
    before = ann.update
    for kind in [*kinds, "new_link", "free", "replay", "", "hello"]:
        for value in values:
            ann.send(kind, **dict.fromkeys(fields, value))
            assert ann.messages[-1]["code"] in ("bad", "refused", "stale"), (kind, value)
    for text in ("", "[]", "[" * 4_000, '{"type": 3}'):
        table.driver.receive(ann.number, text)
        assert ann.messages[-1]["code"] == "bad"
    assert ann.update is before


def test_a_table_has_room_for_so_many_tabs_and_spectators(venue, monkeypatch):
    monkeypatch.setattr(web_limits, "SOCKETS_AT_A_TABLE", 2)
    table = venue()
    assert [table.tab("watch").closed for _ in range(3)] == [None, None, Close.FULL]
    ben = table.players[1]
    tabs = [ben.again() for _ in range(web_limits.TABS)]
    assert ben.closed == Close.TOO_MANY_TABS and not any(one.closed for one in tabs)


def test_the_manual_has_every_limit_and_request():
    manual = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    stated = {name: most for most, name in re.findall(r"\| ([\d,]+) \| `(\w+)` \|", manual)}
    assert stated == {
        name: f"{most:,}" for name, most in vars(web_limits).items() if name.isupper()
    }
    assert [name for name in requests._HANDLERS if f"`{name}`" not in manual] == []
