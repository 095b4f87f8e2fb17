"""Bots that think in another thread."""

import asyncio
import re

from interpreter.referee import Seating, Table
from tests.referee.support import log, table_of, take
from tests.referee.test_updates import PAGE
from tests.shipped import rules_of


def test_tables_served_together_play_as_they_do_alone():
    names = {}
    exec(next(one for one in re.findall(r"(?s)```python\n(.*?)```", PAGE) if "async" in one), names)

    def tables():
        games = [rules_of("crazy-eights").new_game(2, seed, turn_cap=12) for seed in range(4)]
        return [Table(game, Seating.of(2, 0, ["greedy"])) for game in games]

    async def serve(served):
        await asyncio.gather(*(names["run"](one, lambda: asyncio.sleep(0)) for one in served))

    together, alone = tables(), tables()
    asyncio.run(serve(together))
    for table in alone:
        table.advance()
    assert list(map(log, together)) == list(map(log, alone))
    assert all(table.updates(None).view.is_over for table in together)


def thinking():
    table = table_of(humans=1, players=2)
    table.answer(0, table.updates(0).question.id, "Rest")
    while not (turn := table.bot_turn()):
        assert table.step()
    return table, turn


def test_thinking_changes_nothing_until_the_next_step():
    table, turn = thinking()
    moment = table.game.moment
    assert table.bot_turn() is turn
    index = turn.think()
    assert table.game.moment is moment and table.bot_turn() is None
    table.step()
    assert (table.game.moment.previous, table.game.moment.answer) == (moment, index)


def test_a_thought_is_dropped_if_a_person_has_taken_the_seat():
    table, turn = thinking()
    before = table.game.view(None).log
    table.reseat(1, None)
    turn.think()
    table.advance()
    assert table.waiting_for == 1 and log(table) == [line.text for line in before]


def test_a_thought_is_dropped_after_an_undo():
    table, turn = thinking()
    table.undo(table.undo_point(0))
    turn.think()
    assert table.bot_turn() is None
    table.advance()
    take(table, "Eat")
    assert table.game.turn == 1
