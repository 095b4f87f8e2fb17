"""Each limit is met by a small case, with the limit lowered. `survey` uses the real ones."""

import re
from pathlib import Path

import pytest

from interpreter import PlayError, RulesError, SaveError, limits, load, resume
from interpreter.catalogue import cards_of
from interpreter.runtime.faults import Fault
from interpreter.runtime.vm import machine
from tests.limits.giants import GIANTS
from tests.limits.runaways import RUNAWAYS
from tests.limits.shapes import IDLE, Shape, numbered

SMALL_RUNAWAYS = {
    name: shape
    for name, shape in RUNAWAYS.items()
    if shape.code and "9000" not in shape.make and "board" not in name and "log" not in name
}


@pytest.fixture
def rules(tmp_path):
    return lambda text: load(Shape(None, text).write(tmp_path / "yard"))


@pytest.fixture
def lower(monkeypatch):
    def set_limits(**values):
        for name, value in values.items():
            monkeypatch.setattr(limits, name, value)

    return set_limits


def play(rules, decisions=60):
    game = rules.new_game(seed=1, turn_cap=None)
    while game.decision and game.moment.count < decisions:
        game.choose(0)
    return game


def failure(work):
    """The message, and the line that it points at."""
    with pytest.raises((PlayError, RulesError)) as raised:
        work()
    error = raised.value
    found = error.diagnostic if isinstance(error, PlayError) else error.diagnostics[-1]
    return found.message, found.span.line_text.strip()


@pytest.mark.parametrize("shape", SMALL_RUNAWAYS.values(), ids=SMALL_RUNAWAYS)
def test_a_runaway_is_stopped_and_its_lines_named(rules, lower, shape):
    lower(STEPS=12_000, THINGS=200)
    with pytest.raises(PlayError) as raised:
        play(rules(shape.make))
    assert raised.value.diagnostic.code == shape.code
    assert "own.rules" in str(raised.value)


@pytest.mark.parametrize(
    "name", ["a billion copies", "things times fields", "things times zones", "a ring of packs"]
)
def test_a_giant_is_refused_before_play(rules, name):
    with pytest.raises(RulesError, match=GIANTS[name].code):
        rules(GIANTS[name].make)


def test_too_many_repeats_are_blamed_on_their_own_line(rules):
    assert failure(lambda: play(rules("verb run:\n  repeat 20001 times: wait"))) == (
        "this counts through more than 20,000 numbers",
        "repeat 20001 times: wait",
    )


def test_words_are_counted_but_not_comments_or_plain_text(rules, lower):
    lower(WORDS=300)
    rules(f'# {"word " * 400}\nverb run: say "{"word " * 400}"')
    for long in ("you.coins = 1" + " + 1" * 150, f'say "{"{1}" * 150}"'):
        message, line = failure(lambda long=long: rules(f"verb run:\n  {long}"))
        assert (message, line) == ("with this line, the rules have more than 300 words", long)


def test_files_are_counted(rules, lower):
    lower(PACK_FILES=2)
    assert failure(lambda: rules(IDLE))[0] == "with this file, yard has more than 2 files"


def test_mistakes_are_counted_across_files(rules, lower):
    lower(MISTAKES=12)
    with pytest.raises(RulesError) as raised:
        rules(lambda: {f"f{n}.rules": "verb if (\n" * 5 for n in range(9)})
    assert len(raised.value.diagnostics) == 13


def test_fields_leave_room_for_fewer_things_even_in_play(rules, lower):
    lower(STORED_VALUES=1_000)
    fields = "each card:\n" + numbered("  f<n>: number", 88)
    message = "the game has more than 10 things, which is all that its many fields leave room for"
    assert message in failure(lambda: rules(f'{fields}{IDLE}card "Coin" x10'))[0]
    making = rules(f'{fields}card "Coin"\nverb run:\n  repeat 20 times: create "Coin" into pile')
    assert failure(lambda: play(making))[0] == message


def test_the_abilities_of_each_copy_are_counted(rules, lower):
    lower(ABILITIES=100)
    card = 'card "Coin" x{}:\n  modify you.coins by 1\n  forbid shuffle\n'
    rules(IDLE + card.format(50))
    assert failure(lambda: rules(IDLE + card.format(51)))[1] == 'card "Coin" x51:'


def test_an_offer_is_as_limited_as_a_list(rules, lower):
    lower(LIST_ITEMS=10)
    branches = numbered('    "<n> {n}" for each n in [1, 2, 3, 4]: pass', 3)
    message, _ = failure(lambda: play(rules(f"verb run:\n  offer:\n{branches}")))
    assert message == "a choice has more than 10 options"


@pytest.mark.parametrize(
    ("times", "line"), [(100, "Again"), (10, "x" * 2_000)], ids=["many", "long"]
)
def test_the_log_is_limited(rules, lower, times, line):
    lower(LOG_LINES=100)
    chatty = rules(f'verb run:\n  repeat {times} times:\n    say "{line}"\n    wait')
    assert failure(lambda: play(chatty, 200)) == (
        "the log is longer than 100 lines",
        f'say "{line}"',
    )


@pytest.mark.parametrize(
    ("declaration", "keeping"),
    [
        ("  seen: list of card", "one.seen = all(card) + one"),
        ("verb ping (_cards: list of card)", "ping all(card) + one"),
    ],
    ids=["fields", "history"],
)
def test_what_a_game_keeps_is_limited(rules, lower, declaration, keeping):
    lower(STEPS=3_000, KEPT_ITEMS=20_000)
    recalled = "forbid win if happened (ping)\n" if "ping" in keeping else ""
    hoarder = rules(
        f'card "Coin" x500\n{recalled}each card:\n  spare: number\n{declaration}\n'
        f"verb run:\n  for each one in all(card):\n    {keeping}\n    wait"
    )
    message = "the game is keeping more than 20,000 items in its lists"
    assert failure(lambda: play(hoarder, 500)) == (message, declaration.strip())


@pytest.mark.parametrize(
    ("drawing", "message"),
    [
        ('repeat 2501 times: board_row ["a"]', "more than 5,000 rows, cells and lines"),
        ('repeat while turn_number >= 0: board_row ["a"]', "more than 5,000 rows, cells and lines"),
        ('repeat 101 times: board_cell ["a"]', "more than 100 cells"),
    ],
)
def test_the_board_is_limited(rules, drawing, message):
    game = rules(f"{IDLE}verb show_board:\n  {drawing}").new_game()
    assert message in failure(lambda: game.view(0).board)[0]


def test_texts_shown_together_are_shortened_once_they_fill_a_page(rules):
    long = "x" * 19_000
    game = rules(
        f'card "{long}"\nverb show_board:\n  repeat 100 times: board_row all(card).name\n'
        'verb run:\n  repeat 100 times: say "{all(card)}"\n'
        '  choose n from 1 to 100, showing "{n}{all(card)}"'
    ).new_game()
    game.choose(0)
    view = game.view(0)
    cells = [row[0].lines[0] for row in view.board[0].rows]
    for texts in (cells, view.decision.options, [line.text for line in view.log[:0:-1]]):
        assert long in texts[0]
        assert texts[-1].endswith("xx…")
        assert len(texts[-1]) == limits.SHORTENED_TO + 1


def test_an_answer_that_just_fitted_can_be_replayed(rules, lower):
    game = rules("verb run:\n  repeat 500 times: you.coins += d6").new_game(seed=1)
    game.choose(0)
    before = game.view(0).to_dict()
    lower(STEPS=500)  # as if less were remembered the second time
    game.undo(0)
    assert game.view(0).to_dict() == before


@pytest.mark.parametrize(
    "rest",
    [
        numbered("after put if you.coins > <n>: pass", 60) + "verb run: put all(card) into pile",
        'verb run:\n  if all(card) where it.worth == 2 or not (it in all(card)): say "Odd"',
        "verb run:\n  if each a in all(card) where not (all(card) where it == a): wait",
    ],
    ids=["hooks", "in", "where"],
)
def test_running_out_of_steps_is_noticed_inside_a_loop(rules, lower, rest):
    game = rules(f'card "Coin" x600\n{rest}').new_game()
    lower(STEPS=8_000)
    state = game.state
    with pytest.raises(Fault):
        machine.answer(state, 0)
    assert -1_000 < state.fuel < 0


def test_all_faces_share_one_allowance_of_steps(rules, lower):
    lower(SURVEY_STEPS=2_000)
    slow = "each card:\n  face_printed = count(all(card) where it.worth + 1 > worth) > 0\n"
    with pytest.raises(PlayError, match="endless-rule"):
        cards_of(rules(IDLE + slow + numbered('card "C<n>"', 60)))


def test_a_long_verb_is_not_mistaken_for_an_endless_one(rules):
    game = play(rules("verb run:\n" + "  if you.coins > 5: wait\n" * 2_500))
    assert game.winners == [0, 1]


def test_a_chain_too_deep_for_python_is_reported(cardwright, tmp_path):
    GIANTS["chain of values on a face"].write(tmp_path)
    for words in (["check"], ["cards", "--format", "html"]):
        run = cardwright(*words, tmp_path)
        assert "error[circular-value]" in run.out + run.err


def test_a_seen_by_that_fails_while_a_bot_thinks_is_blamed_on_the_rules(cardwright, tmp_path):
    RUNAWAYS["circular sight"].write(tmp_path)
    run = cardwright("simulate", tmp_path, "--games", 1, "--jobs", 1, "--seed", 1)
    assert "error[circular-value]" in run.out


def test_testing_stops_when_tests_keep_running_away(cardwright, lower, tmp_path):
    lower(STEPS=1_000)
    GIANTS["many endless tests"].write(tmp_path)
    assert "the rest were not run.\n0 passed, 3 failed." in cardwright("test", tmp_path).out


@pytest.mark.parametrize("limit", ["SAVE_BYTES", "SAVE_ENTRIES"])
def test_a_save_too_large_to_open_is_not_written(rules, lower, tmp_path, limit):
    game, path = rules(IDLE).new_game(), tmp_path / "save.json"
    game.save(path)
    before = path.read_bytes()
    lower(**{limit: 10})
    for work in (resume, game.save):
        with pytest.raises(SaveError, match=r"larger than|more than 10 entries"):
            work(path)
    assert path.read_bytes() == before


def test_a_name_that_no_file_can_have_is_refused(rules, tmp_path):
    with pytest.raises(SaveError, match="no file can have that name"):
        rules(IDLE).new_game().save(tmp_path / "a\0b")
    assert [one.name for one in tmp_path.iterdir()] == ["yard"]


def test_the_page_gives_every_limit():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    given = {
        name: int(value)
        for value, name in re.findall(r"([\d]+) \| `(\w+)` \|", page.replace(",", ""))
    }
    assert given == {name: value for name, value in vars(limits).items() if name.isupper()}
