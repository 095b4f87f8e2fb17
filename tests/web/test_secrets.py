"""Two games that differ only in one seat's secret send everyone else the very same bytes."""

import pytest

from interpreter import load
from tests.referee.test_private_stops import SECRET_CHOICES, WHISPER
from tests.shipped import rules_of
from tests.table.support import ORCHARD
from tests.web.rooms import Venue
from tests.web.support import words


@pytest.fixture(autouse=True)
def _same_tokens(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "0123456789ab")


def pry(tab):
    """All that a curious player can ask while they wait."""
    for kind in ("notebook", "why", "why_not", "rules", "unqueue"):
        tab.send(kind, id=0)
    tab.send("why", id=0, line=len(tab.log))
    tab.send("replay", id=0, seat=0, at=0)
    tab.send("answer", id=0, question="0123456789ab-0-q3", key="Done")


def sent_with_role(folder, role):
    """Everyone attacks when they can and declines all else. `role` is the first seat's."""
    cast = [role, "Vampire", "Ellen", "Daniel", "Valkyrie"]
    table = Venue(folder, rules_of("shadow-hunters"), humans=5, seed=4, cast=cast)
    screen, choices = table.tab("watch"), 0
    while screen.update["turn"] <= 6:
        options = table.asked.question["options"]
        labels = "".join(words(one["label"]) for one in options)
        choices += table.asked is table.host and any(word in labels for word in SECRET_CHOICES)
        keys = [one["key"] for one in options]
        table.asked.answer(next((key for key in keys if key.startswith("Attack")), keys[-1]))
    pry(table.players[1])
    return [tab.sent for tab in (*table.players[1:], screen)], table.host.sent, choices


def test_a_role_with_a_secret_choice(tmp_path):
    others, own, choices = sent_with_role(tmp_path, "Franklin")
    twins, twin_own, _ = sent_with_role(tmp_path, "Emi")
    assert choices and own != twin_own and all(len(sent) > 10 for sent in others)
    assert others == twins


@pytest.mark.parametrize("is_bot", [False, True], ids=["person", "bot"])
def test_a_secret_offer_that_is_passed(tmp_path, is_bot, monkeypatch):
    monkeypatch.setattr("interpreter.referee.bot_turn.decide", passive)

    def sent(has_choice):
        (pack := tmp_path / "whisper.rules").write_text(WHISPER.format(has_choice))
        table = Venue(tmp_path, load(ORCHARD, [pack]), humans=3)
        screen, curious, read = table.tab("watch"), table.players[2], 0
        if is_bot:
            table.host.ask("bot", seat=0)
        while screen.update["turn"] < 5:
            if len(curious.sent) > read:
                pry(curious)
                read = len(curious.sent)
            keys = [one["key"] for one in table.asked.question["options"]]
            table.asked.answer("Rest" if "Rest" in keys else keys[-1])
        # The pictures' address comes from the rules, which here are what differs.
        looks = table.room.record.looks
        return [
            [one.replace(looks, "") for one in tab.sent] for tab in (*table.players[1:], screen)
        ]

    assert sent("yes") == sent("no")


def passive(bot, game):
    keys = game.decision.keys
    return keys.index("Rest") if "Rest" in keys else len(keys) - 1
