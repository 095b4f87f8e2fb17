"""Having a secret choice and declining it sends no other reader anything different."""

import pytest

from interpreter import load
from interpreter.referee import Seating, Table
from tests.referee.support import Client, log, question, take
from tests.shipped import rules_of
from tests.table.support import ORCHARD

SECRET_CHOICES = ("Lightning", "Counterattack", "Bloody Feast", "Teleport")
# After each interlude the first seat has a private moment, with or without a choice.
WHISPER = """pack "Whisper" for orchard
after interlude:
  let lucky = first(players)
  say "A hush."
  private_moment for lucky
  offer by lucky, asking "Whisper?":
    "Whisper" if {}: say "Psst."
  say "The hush ends."
"""


@pytest.fixture(autouse=True)
def _same_token(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "abc")


def step_by_step(table, clients):
    """As a server would, looking for news after every call."""
    has_moved = True
    while has_moved:
        for client in clients:
            client.poll()
        has_moved = table.step()
    for client in clients:
        client.poll()


def messages(role, humans, **options):
    """Everyone attacks when they can and declines all else. `role` is the first seat's."""
    others = ["Vampire", "Gregor", "Ellen", "Daniel", "Valkyrie"]
    del others[{"Werewolf": 4, "Unknown": 4, "Franklin": 2, "Emi": 2}[role]]
    game = rules_of("shadow-hunters").new_game(5, 4, [role, *others])
    table = Table(game, Seating.of(5, humans), **options)
    clients, choices = [Client(table, 1), Client(table, None)], 0
    while step_by_step(table, clients) or clients[1].last.view.turn <= 6:
        asked = question(table)
        keys = [option.key for option in asked.options]
        choices += table.waiting_for == 0 and any(
            word in option for option in asked.options for word in SECRET_CHOICES
        )
        attack = next((key for key in keys if key.startswith("Attack")), keys[-1])
        table.answer(table.waiting_for, asked.id, attack)
    return [client.messages for client in clients], choices


@pytest.mark.parametrize(("role", "other"), [("Franklin", "Emi"), ("Werewolf", "Unknown")])
def test_others_get_the_same_messages_cursors_and_ids(role, other):
    sent, choices = messages(role, 5)
    assert choices and len(sent[1]) > 10
    assert sent == messages(other, 5)[0]


@pytest.fixture
def whispering(tmp_path):
    def table(has_choice, **options):
        pack = tmp_path / "whisper.rules"
        pack.write_text(WHISPER.format("yes" if has_choice else "no"))
        return Table(load(ORCHARD, [pack]).new_game(3, 1), Seating.of(3, 3), **options)

    return table


def test_a_stop_with_nothing_to_choose_is_a_question_with_one_option(whispering):
    table = whispering(False)
    table.advance()
    take(table, "Rest", "Done")
    take(table, "Rest")
    stop = question(table)
    assert (table.waiting_for, stop.is_stop, list(stop.options)) == (0, True, ["Done"])
    assert log(table, 1)[-1] == "A hush." and table.updates(0).view.decision is None


def test_without_private_stops_nobody_is_stopped_for_nothing(whispering):
    table = whispering(False, private_stops=False)
    table.advance()
    take(table, "Rest")
    assert (table.waiting_for, question(table).prompt) == (1, "What do you do?")


@pytest.mark.parametrize("at_stop", [4, 5, 6])
@pytest.mark.parametrize(
    "probe",
    [
        lambda table: table.take_offer(2, None, "Sing"),
        lambda table: table.stop_at_offers(2, True),
    ],
    ids=["queue", "stops"],
)
def test_changing_ones_offers_during_a_stop_tells_nothing_of_it(whispering, probe, at_stop):
    def sent(has_choice):
        table, has_probed = whispering(has_choice), False
        client = Client(table, 2)
        while step_by_step(table, [client]) or client.last.view.turn < 4:
            asked = question(table)
            hushes = client.lines.count("A hush.")
            if not has_probed and client.lines[-1] == "A hush." and hushes >= at_stop:
                has_probed = True
                probe(table)
            keys = [option.key for option in asked.options]
            table.answer(table.waiting_for, asked.id, "Rest" if "Rest" in keys else keys[-1])
        assert has_probed
        return client.messages

    assert sent(True) == sent(False)
