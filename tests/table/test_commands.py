"""play, resume, replay and the opening menu, through a pipe."""

import io
import json
import shutil

import pytest

from interpreter import resume
from interpreter.referee import Seating, autosave
from tests.table.support import ORCHARD, play, table_of


@pytest.fixture
def piped(cardwright, monkeypatch, tmp_path):
    monkeypatch.setattr(autosave, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)

    def run(typed, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed, newline=""))
        return cardwright(*words)

    return run


START = ("play", ORCHARD, "--seed", 1, "--humans", 2)


def test_a_pipe_gets_numbered_options_and_ends_cleanly(piped):
    run = piped("\ufeffeat\r\n1", *START, "--names", "Ann,\x1b[1mBo")
    assert (run.status, run.err) == (0, "")
    assert "  1. Red Apple" in run.out
    assert "Ann eats Red Apple." in run.out
    assert "\x1b" not in run.out


def test_watching_bots_is_the_same_for_a_seed_and_saves_nothing(piped):
    words = ("play", "crazy-eights", "--humans", 0, "--seed", 4, "--bot", "random")
    run = piped("", *words)
    assert run.status == 0 and " wins. " in run.out
    assert piped("", *words) == run
    assert autosave.known_saves() == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--players", 9], "for 2 to 3 players"),
        (["--humans", 4], "--humans is 0 to 2"),
        (["--humans", -1], "--humans is 0 to 2"),
        (["--bot", "gredy"], 'Did you mean "greedy"?'),
        (["--bot", "random,random,random"], "--bot takes one name"),
        (["--names", "Al,Al"], "must differ"),
        (["--lang", "tlh"], "no language"),
        (["--pace", "nan"], "0 to 60 seconds"),
        (["--save", "."], "exists already"),
        (["--save", "no/such.json"], "no such folder"),
    ],
)
def test_wrong_usage(piped, words, message):
    run = piped("", "play", ORCHARD, *words)
    assert run.status == 2 and message in run.err


def test_resume_finds_the_last_game_and_keeps_its_seats(piped):
    name = piped("eat\nred\n", *START, "--names", "Ann,Bo").out.split()[-1]
    assert "Bo rests." in piped("rest\n", "resume").out
    assert "Ann> " in piped("", "resume", name).out
    assert "Orchard, turn 3" in piped("", "resume", "--list").out
    assert len(autosave.known_saves()) == 1


@pytest.mark.parametrize(
    ("typed", "words"), [("rest\n", ["--save", "friday.json"]), ("rest\nsave friday\n", [])]
)
def test_a_save_under_the_players_own_name_is_found_from_any_folder(
    piped, tmp_path, monkeypatch, typed, words
):
    piped(typed, *START, *words)
    for path in (tmp_path / "home" / "saves").glob("*"):
        path.unlink()
    monkeypatch.chdir(tmp_path / "home")
    assert piped("", "resume", "--list").out.startswith("friday  Orchard, turn 2")
    assert "Player 2> " in piped("", "resume").out
    assert "Player 2 rests." in piped("rest\n", "resume", "friday").out


def test_two_saves_of_one_name_are_told_apart_by_their_paths(piped, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        piped("", *START, "--save", f"{folder}/game.json")
    paths = [str(tmp_path / folder / "game.json") for folder in "ab"]
    listed, refused = piped("", "resume", "--list"), piped("", "resume", "game")
    assert refused.status == 2 and '2 saves are called "game"' in refused.err
    assert all(path in listed.out and path in refused.err for path in paths)


@pytest.mark.parametrize("change", [lambda path: path.unlink(), lambda path: path.write_text("[]")])
def test_a_named_save_that_is_gone_hides_no_other_game(piped, tmp_path, change):
    piped("", *START, "--names", "Ann,Bo")
    piped("", *START, "--save", "game.json")
    change(tmp_path / "game.json")
    assert piped("", "resume", "--list").out.count("Orchard") == 1
    assert "Ann> " in piped("", "resume").out


def test_a_queued_offer_is_saved_at_once_and_taken_after_resuming(piped, tmp_path):
    def copy(_):
        shutil.copy(tmp_path / "game.json", tmp_path / "killed.json")
        return "quit"

    play("eat", "sing", copy, autosave=autosave.Autosave(tmp_path / "game.json"))
    assert "Player 1 sings." in piped("red\n", "resume", "killed").out


def test_a_waved_off_offer_stays_so_after_resuming(piped, write):
    nag = """  repeat 2 times:
    choose _pick from [1, 2] by first(players)
    offer by first(players), asking "Answer back?":
      "Shout": pass
"""
    write("nag/pack.rules", f'pack "Nag" for orchard\nafter set_up:\n{nag}')
    assert piped("1\nwave\n", *START, "--pack", "nag").out.count("Answer back?") == 1
    resumed = piped("1\n", "resume").out
    assert "Answer back?" not in resumed and "What do you do?" in resumed


@pytest.mark.parametrize(
    "offers",
    [7, [None], [{"stops": False, "queued": {"Sing": "x"}, "waved_off": [[], 1, [[]] * 3]}]],
)
def test_offers_that_make_no_sense_in_a_save_are_ignored(piped, offers):
    table_of(humans=2).game.save("odd.json", {"offers": offers})
    run = piped("rest\n", "resume", "odd")
    assert run.status == 0 and "Player 1 rests." in run.out


def test_the_save_is_current_at_every_prompt(tmp_path):
    path, turns = tmp_path / "game.json", []

    def rest(_):
        turns.append(resume(path).turn)
        return "rest"

    play("rest", rest, rest, humans=2, autosave=autosave.Autosave(path))
    assert turns == [2, 3]


def test_a_named_save_stays_as_it_was(piped, tmp_path):
    piped("rest\nsave friday\nrest\n", *START)
    kept = (tmp_path / "friday.json").read_bytes()
    assert "Replace it?" in piped("rest\nsave friday\nno\n", "resume", "friday").out
    assert (tmp_path / "friday.json").read_bytes() == kept
    piped("rest\nsave friday\nyes\n", "resume", "friday")
    assert resume(tmp_path / "friday.json").turn == 3


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:2_000], "cut short"),
        (lambda text: text.replace('"seed": 1', '"seed": 2'), "edited"),
        (lambda text: json.dumps({**json.loads(text), "version": 99}), "newer Cardwright"),
        (lambda text: "", "not a save"),
    ],
)
def test_a_spoilt_save_is_explained_and_never_written_over(piped, tmp_path, spoil, message):
    piped("rest\n", *START, "--save", "game.json")
    path = tmp_path / "game.json"
    path.write_text(spoilt := spoil(path.read_text()))
    for command in ("resume", "replay"):
        run = piped("rest\n", command, path)
        assert run.status == 1 and message in run.err
    assert "left alone" in " ".join(piped("save game.json\nyes\n", *START).out.split())
    assert path.read_text() == spoilt


def test_play_goes_on_when_saving_fails(piped, tmp_path):
    (tmp_path / "home").write_text("a file is in the way")
    run = piped("rest\nrest\nsave mine\n", *START)
    assert " ".join(run.out.split()).count("The game is not being saved") == 2  # once a seat
    assert resume(tmp_path / "mine.json").turn == 3
    assert run.status == 1 and "Cannot save" in run.err


def test_replay_steps_both_ways_from_any_seat(piped):
    piped("gamble\nrest\n" * 9, *START)
    (path,) = autosave.known_saves()
    kept = path.read_bytes()
    replies = piped("\nstep\nturn 4\nback\nseat 2\nsecrets\nend\n\n", "replay").out.split("\n> ")
    assert "Player 1 gambles" in replies[1] and "rests" not in replies[1]
    assert "Player 2 rests." in replies[2]
    assert "Turn 4" in replies[3] and "Turn 3" in replies[4]
    assert "Quince" not in "".join(replies[:5])
    assert all(words in replies[5] for words in ("Quince", "A full stomach.", "That is the end."))
    assert "Player 1 wins." in piped("", "replay", "--all").out
    assert path.read_bytes() == kept


def test_replay_of_a_game_in_progress_keeps_its_secrets(piped):
    piped("rest\n", *START, "--save", "game.json")
    assert piped("", "replay", "game.json", "--seat", 2).status == 2
    assert "Quince" not in piped("seat 2\nsecrets\n", "replay", "game.json").out


def test_the_opening_menu_offers_games_packs_seats_and_roles(piped):
    run = piped("9\nvill\nsnow\n7\n2\n1\nAl\nsnow\njafar\neasy\nal\n\n")
    command = (
        "play villainous --players 2 --names Al --cast 'The Snow Queen,Jafar' --bot easy "
        "--first 1 --guide --pack snow-queen"
    )
    assert command in " ".join(run.out.split())
    assert run.out.count("Choose a number") == 2
    assert "Snow Queen (Al)" in run.out and "Tip: " in run.out
    assert "Carry on with Villainous" in piped("").out


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "With English loot. Only a kill by attack is looted"), ("zh-TW", "加入「夜市」。同人")],
)
def test_variants_and_packs_are_named_at_the_start_and_by_rules(piped, language, line):
    words = ("--variant", "en-loot", "--pack", "night-market", "--bot", "random", "--seed", 1)
    said = piped("rules\n", "play", "shadow-hunters", *words, "--lang", language).out
    assert said.count(line) == 2 and "cardwright play" not in said


def test_a_search_budget_is_taken_at_the_prompt_and_kept_in_the_save(piped):
    words = ("play", ORCHARD, "--players", 2, "--bot", "search:5", "--save", "a.json")
    assert piped("1\n", *words).status == 0
    with open("a.json", encoding="utf-8") as file:
        assert Seating.from_notes(json.load(file)["notes"], 2).bots == (None, "search:5")
