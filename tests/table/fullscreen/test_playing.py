"""Games played by keys and mouse, in this process."""

import random
from pathlib import Path

import pytest

from interpreter.referee import bot_turn
from repl.table.language import language_named
from repl.table.render import text
from tests.table.fullscreen.support import (
    DOWN,
    ENTER,
    ESCAPE,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    RIGHT,
    UP,
    drive,
)
from tests.table.support import ORCHARD, table_of


def told(table, seat=0):
    return [line.text for line in table.game.view(seat).log]


def test_arrows_pick_and_show_the_card_and_escape_backs_out(monkeypatch):
    def script():
        seen = yield
        seen = yield ENTER
        assert "What do you do?" in seen and not seen.styled("cursor") and "Pick an option" in seen
        seen = yield UP
        assert "Stumble" in seen.styled("cursor")  # not the quiet offer below it
        yield DOWN * 2
        seen = yield ENTER
        assert "Eat what?" in seen and "Sour." not in seen
        seen = yield DOWN * 2
        assert ">2. Crab Apple" in seen and "│ Sour." in seen
        seen = yield ESCAPE
        assert "What do you do?" in seen
        yield "eat\r"
        seen = yield "pec"
        assert "Pêche" in seen.styled("cursor") and "│ Soft." in seen
        yield ENTER

    drive(script(), table := table_of(), monkeypatch)
    assert [line for line in told(table) if "Player 1 eats" in line] == ["Player 1 eats Pêche."]


def test_the_mouse_shows_any_card_and_picks_one_from_the_board(monkeypatch):
    def script():
        seen = yield
        seen = yield seen.hover("Crab Apple")
        assert "│ Sour." in seen
        seen = yield seen.click("1. Eat")
        assert "What do you do?" in seen  # without a hover, one click only picks
        seen = yield seen.click("1. Eat")
        seen = yield seen.click("Board Bean")
        assert ">4. Board Bean" in seen
        seen = yield seen.click("4. Board Bean")
        seen = yield seen.click("Log")
        assert "Log" in seen.styled("page")

    drive(script(), table := table_of(), monkeypatch)
    assert "Player 1 eats Board Bean." in told(table)


def test_commands_answer_by_the_prompt_or_on_a_page_and_the_question_stays(monkeypatch):
    def script():
        yield
        seen = yield "xyzzy\r"
        assert "not an option" in seen.rows[-1] and "Points" in seen
        seen = yield "help\r"
        assert "PgDn" in seen and "What do you do?" in seen and "Points" not in seen
        while "PgDn" in seen.rows[seen.text[: seen.text.index("Reply")].count("\n") - 1]:
            seen = yield PAGE_DOWN
        assert "why not" in seen
        seen = yield ESCAPE
        assert "Points" in seen and "why not" not in seen
        seen = yield "\x10"
        assert seen.typed == "help"
        seen = yield "\x03" + UP + DOWN + ENTER
        assert "Sing (queued)" in seen

    drive(script(), table_of(), monkeypatch)


def test_what_has_changed_is_marked_until_the_next_answer(monkeypatch):
    def script():
        seen = yield
        assert not seen.styled("changed")
        seen = yield "eat, red\r"
        while "What do you do?" not in seen:
            seen = yield "pass\r"
        assert "+2" in seen.styled("change") and "2" in seen.styled("changed")
        seen = yield "card quince\r"
        assert "+2" in seen.styled("change")
        seen = yield "eat\r"
        assert not seen.styled("changed")

    drive(script(), table_of(), monkeypatch)


def test_the_log_scrolls_in_place(monkeypatch):
    def script():
        seen = yield
        while seen.scene.view.log_length < 25:
            seen = yield DOWN + ENTER
        latest = seen
        while "Crazy Eights, for" not in seen:
            before, seen = seen, (yield PAGE_UP)
            assert seen.text != before.text and seen.rows[:2] == latest.rows[:2]
        assert seen.text != latest.text
        seen = yield ESCAPE
        assert seen.text == latest.text
        seen = yield seen.wheel_up("┃")
        assert "Log ↑2" in seen
        seen = yield LEFT
        assert "Log" in seen.styled("page") and seen.scene.view.log[-1].text[-9:] in seen

    drive(script(), table_of("crazy-eights", players=4), monkeypatch)


def test_nothing_private_outlasts_a_hand_over(monkeypatch):
    everywhere = [PAGE_UP * 9, RIGHT, RIGHT, RIGHT, RIGHT, "\x10", "\x03\x19", "\x1f", "\x03"]

    def search(secrets):
        for keys in everywhere:
            seen = yield keys
            assert not [one for one in secrets if one in repr(seen)]

    def script():
        seen = yield
        assert "Pass the keyboard to Player 1" in seen
        yield from search(["Apple", "Quince"])
        seen = yield ENTER
        assert "Red Apple" in seen
        yield "card Red Apple\r"
        yield "Crab Apple\x15"  # into the kill ring
        seen = yield "rest\r\r\rPêche"
        assert "Player 2, press Enter" in seen.label and "Player 1 rests." in seen
        yield from search(["Apple", "Crisp", "Pêche", "Quince"])
        seen = yield ENTER
        assert "Quince" in seen
        yield from search(["Apple", "Crisp", "Pêche"])

    sent = drive(script(), table_of(humans=2), monkeypatch)
    after = sent.rpartition("\x1b[?1049l")[2]
    assert "Quince" not in after and "Apple" not in after


def test_the_part_of_the_board_that_the_options_are_about_is_shown(monkeypatch):
    table, victims = table_of("villainous", players=4, seed=2), set()

    def script():
        seen, chance = (yield), random.Random(1)
        while len(victims) < 2:
            options = seen.scene.options
            things = {thing for option in options for thing in option.things}
            for block in seen.scene.blocks:
                if block.owner not in (0, None) and things & {one.id for one in block.places}:
                    names = [one.name[:9] for one in block.places]
                    assert any(all(name in row for name in names) for row in seen.rows)
                    victims.add(block.owner)
            fate = [at for at, one in enumerate(options) if "Fate" in one]
            seen = yield DOWN * (1 + chance.choice(fate or range(len(options)))) + ENTER

    drive(script(), table, monkeypatch)


@pytest.mark.parametrize(
    ("game", "players", "code", "size"),
    [
        ("shadow-hunters", 6, "en", (80, 24)),
        ("shadow-hunters", 8, "zh-TW", (60, 16)),
        ("villainous", 2, "en", (80, 24)),
        ("crazy-eights", 3, "en", (140, 45)),
    ],
)
def test_every_question_of_a_game_fits(game, players, code, size, monkeypatch):
    table = table_of(game, players=players, seed=5)

    def script():
        seen, chance = (yield), random.Random(1)
        for _ in range(30):
            assert len(seen.rows) == size[1] - 1
            assert all(text.width(line) < size[0] for line in seen.lines)
            if seen.scene.view.is_over:
                assert "Result" in seen.styled("page") or code != "en"
                return
            if size == (80, 24):
                assert seen.scene.question.prompt[:12] in seen and "more" not in seen.styled("key")
                for block in seen.scene.blocks:
                    assert all(place.name[:7] in seen for place in block.places)
                    assert not block.is_players or all(one.title in seen for one in block.sections)
            seen = yield DOWN * chance.randint(1, len(seen.scene.options)) + ENTER

    drive(script(), table, monkeypatch, *size, language_named(code, table.game.rules.bundle))


def test_the_result_stays_up_for_a_rematch_and_is_left_on_the_terminal(monkeypatch):
    def to_the_end(seen):
        while not seen.scene.view.is_over:
            seen = yield "gamble\r" if "What do you do?" in seen else DOWN + ENTER
        return seen

    def script():
        seen = yield from to_the_end((yield))
        assert "Result" in seen.styled("page") and "A full stomach." in seen and "rematch" in seen
        seen = yield "what?\r"
        assert "A full stomach." in seen and "rematch" in seen
        seen = yield "yes\r"
        assert "Turn 1" in seen and "gambles" not in seen and not seen.styled("changed")
        yield from to_the_end(seen)

    monkeypatch.setattr(bot_turn, "decide", lambda *_: 0)  # it never stumbles
    sent = drive(script(), table_of(), monkeypatch)
    assert "A full stomach." in sent.rpartition("\x1b[?1049l")[2]


def test_a_table_headed_by_things_is_drawn_as_a_grid(monkeypatch, tmp_path):
    rules = Path(ORCHARD, "game.rules").read_text(encoding="utf-8")
    (tmp_path / "game.rules").write_text(
        rules[: rules.index("verb show_board")]
        + """each fruit:
  value heading: text = "{this}"

verb show_board:
  board_panel "Prices" with ["Day", "Price"]
  board_row ["Monday", "3"]
  board_panel "Stall of {you}" with you.basket.heading
  board_row ["red", "green", "pink", "flat"]
""",
        encoding="utf-8",
    )

    def script():
        seen = yield
        rows = [[cell.strip() for cell in row.split("│")] for row in seen.rows]
        assert ["Red Apple", "Crab Apple", "Pêche", "Board Bean"] in rows
        assert ["red", "green", "pink", "flat"] in rows
        assert "Day" in seen and "Monday" in seen

    drive(script(), table_of(str(tmp_path)), monkeypatch)
