import csv
import io
import json
import re

import pytest

from interpreter import load
from interpreter.bots import decide, make_bot
from interpreter.project.discovery import shipped_games
from interpreter.simulation.job import Job
from interpreter.simulation.playing import Player
from repl.report import text

STRONG = 'change "Ann":\n  bonus: 2'


def sentences(run):
    return " ".join(run.out.split())


def test_the_figures_add_up(report):
    data = report(games=600)
    assert [data[key] for key in ("games", "finished", "errors", "turns")] == [600, 600, 0, 1200]
    assert sum(role["played"] for role in data["roles"].values()) == 1200
    assert sum(r["won"] for r in data["roles"].values()) == sum(s["won"] for s in data["seats"])
    assert data["length"]["counts"] == [[2, 600]]
    for one in [*data["roles"].values(), *data["seats"]]:
        assert one["rate"] == pytest.approx(15 / 36, abs=0.06)
        assert one["low"] < one["rate"] < one["high"]
        assert one["peers"]["verdict"] == "noise"


def test_cards_are_counted_with_or_without_abilities(report):
    feint, shrug = report(games=600)["cards"]
    assert (feint["name"], shrug["name"]) == ("Feint", "Shrug")
    assert (feint["per_game"], shrug["per_game"]) == pytest.approx((2 / 3, 1 / 3), abs=0.08)
    assert feint["played"] < feint["plays"]


def test_a_player_may_be_put_in_a_zone(report, pack):
    data = report(
        "--pack", pack("jail: zone of player\nafter greet: put active into jail"), games=3
    )
    assert (data["finished"], len(data["cards"])) == (3, 2)


def test_only_the_ability_that_cannot_fire_is_listed(report, pack):
    data = report("--pack", pack('after set_up: say "Before any decision."'))
    assert [(one["thing"], one["line"]) for one in data["never_fired"]] == [("Shrug", 15)]


def test_abilities_that_only_show_things_are_not_expected_to_fire(report, pack):
    board = 'verb sketch: board_row ["x"]\nverb show_board: sketch\nafter sketch: board_row ["y"]\n'
    data = report("--pack", pack(board + 'modify players.status to "Ready"'), games=20)
    assert [one["thing"] for one in data["never_fired"]] == ["Shrug"]


def test_a_role_that_sat_out_is_not_blamed_for_its_abilities(report, pack):
    data = report("--cast", "ann，Ben", "--pack", pack('change "Cy":\n  after greet: pass'))
    assert list(data["roles"]) == ["Ann", "Ben"]
    assert data["roles"]["Ann"]["won"] == data["seats"][0]["won"]
    assert data["never_dealt"] == ["Cy"]
    assert [one["thing"] for one in data["never_fired"]] == ["Shrug"]


def test_the_rules_of_a_pack_sit_out_with_its_only_role(report, pack):
    twist = pack('fighter "Goliath"\nafter greet if count(players) > 9: pass')
    silent = [
        [one["thing"] for one in report("--cast", cast, "--pack", twist, games=20)["never_fired"]]
        for cast in ("Ann,Ben", "Ann,Goliath")
    ]
    assert [sorted(things) for things in silent] == [["Shrug"], ["", "Shrug"]]


def test_a_strong_new_role_is_called_strong(simulate, pack):
    run = simulate("--pack", pack('fighter "Goliath":\n  bonus: 3'))
    assert "Goliath looks strong" in sentences(run)


def test_a_card_that_helps_whoever_plays_it_is_noticed(simulate, pack):
    cards = 'card "Wink"\ncard "Haymaker":\n  on play:\n'
    cards += "    let role = first(you.role)\n    role.bonus += 5"
    said = sentences(simulate("--pack", pack(cards), games=500))
    assert re.search(r"plays Haymaker first wins [^:]*: it is strong", said)
    assert not re.search(r"plays Wink first wins [^:]*: it is strong", said)


def test_a_role_is_judged_within_its_team(report, pack):
    giants = 'fighter "Gog":\n  bonus: 3\nfighter "Magog":\n  bonus: 3\n'
    teams = 'each player:\n  team = if first(role).bonus > 0 then "Giants" else "Folk"'
    data = report("--pack", pack(giants + teams), games=400)
    assert data["teams"]["Giants"]["low"] > data["teams"]["Folk"]["high"]
    assert {role["peers"]["verdict"] for role in data["roles"].values()} == {"noise"}
    assert data["roles"]["Gog"]["peers"]["rate"] == data["roles"]["Magog"]["rate"]


def test_a_cast_role_is_not_cleared_by_partners_who_share_its_wins(simulate, report, pack):
    sides = pack(
        'fighter "Gog":\n  bonus: 9\neach player:\n  team = "Folk"\n  win when left.total > 9'
    )
    words = ("--pack", sides, "--cast", "Gog")
    assert report(*words)["roles"]["Gog"]["peers"] is None
    said = sentences(simulate(*words))
    assert "Gog was in every game, and wins 100" in said
    assert "does not stand out" not in said


def test_a_change_that_just_misses_a_verdict_is_not_called_no_change(simulate, report, pack):
    words = ("--compare", pack('change "Ann":\n  bonus: 1'))
    ann = report(*words, games=56)["comparison"]["roles"]["Ann"]
    assert (ann["verdict"], ann["low"] > 0) == ("noise", True)
    said = sentences(simulate(*words, games=56))
    assert "Extra may help Ann" in said
    assert "changes no win rate" not in said


def test_a_report_is_never_written_over_rules(simulate, pack):
    path = pack(STRONG)
    assert simulate("-o", path, "--format", "text").status == 2
    assert STRONG in path.read_text()


def test_a_few_games_get_no_verdict(simulate, pack):
    said = sentences(simulate("--pack", pack(STRONG), games=10))
    assert "too few games" in said
    assert "looks strong" not in said


def test_a_comparison_plays_the_same_seeds_as_two_runs(report, pack):
    both = report("--compare", pack(STRONG))
    ann = both["comparison"]["roles"]["Ann"]
    assert ann["with"]["won"] == report("--pack", pack(STRONG))["roles"]["Ann"]["won"]
    assert ann["without"]["won"] == report()["roles"]["Ann"]["won"]
    assert ann["verdict"] == "higher"
    assert both["comparison"]["length"]["verdict"] == "noise"


def test_a_comparison_says_what_changed(simulate, pack):
    assert "Extra helps Ann" in sentences(simulate("--compare", pack(STRONG)))
    harmless = sentences(simulate("--compare", pack('card "Wink"')))
    assert "Extra changes no win rate" in harmless
    assert "could go unseen" in harmless


def test_a_comparison_fits_a_screen_unless_all_is_asked_for(simulate, pack):
    short = simulate("--compare", pack(STRONG)).out
    assert len(short.splitlines()) <= 24
    assert short.index("With and without") < short.index("In short")
    assert "Wins by seat" in simulate("--compare", pack(STRONG), "--all").out


def test_a_narrow_terminal_loses_the_marks_that_say_least(report, pack, monkeypatch):
    data = report("--compare", pack(STRONG), games=5) | {"seconds": 1}
    data["comparison"]["roles"]["Queen of Hearts"] = data["comparison"]["roles"].pop("Ann")
    monkeypatch.setattr(text, "_WIDEST", 59)
    assert max(len(line) for line, _ in text.lines(data, whole=False)) <= 60


def test_a_variant_can_be_compared(report, simulate, duel):
    (duel / "variants").mkdir()
    (duel / "variants" / "unfair.rules").write_text(f'pack "Unfair" for duel\n{STRONG}\n')
    assert report("--compare", "unfair")["comparison"]["roles"]["Ann"]["verdict"] == "higher"
    assert "Write: --variant unfair" in simulate("--pack", "unfair").err


def test_neighbouring_seeds_share_no_games():
    one, other = ({Job((), 99, 2, seed, ()).seed_of(n) for n in range(99)} for seed in (1, 2))
    assert len(one | other) == 198


def test_the_sheet_has_the_same_figures(simulate, report, pack):
    words = ("--compare", pack(STRONG))
    rows = csv.DictReader(io.StringIO(simulate("--format", "csv", *words).out))
    found, data = {(row["section"], row["name"]): row for row in rows}, report(*words)
    assert int(found["role", "Ann"]["won"]) == data["roles"]["Ann"]["won"]
    assert int(found["card", "Feint"]["value"]) == data["cards"][0]["plays"]
    assert found["role change", "Ann"]["verdict"] == "higher"


def test_names_stay_text(simulate, pack):
    path = pack('fighter "=1+1"\nfighter "<script>[red]惡"\ncard "<img src=x>"', "<b>")
    sheet, page, plain = (
        simulate("--compare", path, "--format", f).out for f in ("csv", "html", "text")
    )
    assert "role,'=1+1," in sheet
    assert "&lt;script&gt;[red]&#24801;" in page
    assert not re.search("<script|<img|<b>|href=|url\\(|https?:", page)
    assert "<circle" in page
    assert "<script>[red]惡" in plain


def test_a_files_ending_chooses_its_format(simulate, tmp_path):
    for name in ("a.HTML", "a.json", "a.csv", "a.txt"):
        assert "In short" in simulate("-o", tmp_path / name, games=5).out
    assert (tmp_path / "a.HTML").read_text().startswith("<!doctype html>")
    assert json.loads((tmp_path / "a.json").read_text())["games"] == 5
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbfsection,")
    assert "In short" in (tmp_path / "a.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--bot", "gredy"), "greedy"),
        (("--bot", "random,random,random", "--players", 2), "3 bots, but there are 2 players"),
        (("--games", 0), "--games: it takes a whole number from 1"),
        (("--games", "1.5"), 'not "1.5"'),
        (("--games", "1,00"), 'not "1,00"'),
        (("--jobs", 0), "--jobs: it takes a whole number from 1"),
        (("--players", 0), "is for 2 players, not 0"),
        (("--cast", "Anne"), 'Did you mean "Ann"?'),
        (("--compare", "no-such-pack"), "no-such-pack"),
        (("--output", "no-such-folder/report.html"), "there is no folder no-such-folder"),
        (("--output", "report.pdf"), ".html file, not report.pdf"),
        (("--cast", "Ann", "Ben"), "with commas between the seats"),
        (("--variant", "night-market"), "For a pack: --pack night-market"),
        (("--scheduler", ""), "needs an address"),
        (("--scheduler", "127.0.0.1:abc"), "needs an address"),
    ],
)
def test_bad_input_is_refused_before_play(simulate, words, message):
    run = simulate(*words, games=10**9)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_comparisons_that_cannot_be_made(simulate, pack):
    path = pack('fighter "Di"')
    assert "Do not name it with --pack" in simulate("--compare", path, "--pack", path).err
    assert "To judge a new role, use --pack" in simulate("--compare", path, "--cast", "Di").err


@pytest.mark.parametrize("game", shipped_games())
def test_a_simulated_game_is_the_one_that_its_bots_play_unwatched(game):
    rules = load(game)
    seats = rules.seat_count(None)
    names = ("greedy",) + ("random",) * (seats - 1)
    job = Job((rules.bundle,), 1, seats, 1, names, turn_cap=7)
    tally = Player(job, [rules]).play(range(1)).tally
    ((stalled,),) = tally.mishaps.values()
    unwatched, answers = rules.new_game(seats, job.seed_of(0), turn_cap=7), []
    bots = list(map(make_bot, names, job.bot_seeds(job.seed_of(0))))
    while decision := unwatched.decision:
        answers.append(decide(bots[decision.seat], unwatched))
        unwatched.choose(answers[-1])
    assert list(stalled.answers) == answers
    assert tally.arms[0].plays.total() > 0


def test_bots_go_by_seat(report):
    data = report("--bot", "Greedy,random", games=4)
    assert (data["bots"], data["finished"]) == (["greedy", "random"], 4)


def test_games_that_nobody_won_are_counted(report, simulate):
    data = report()
    assert data["drawn"] == 200 - sum(seat["won"] for seat in data["seats"]) > 0
    assert f"{data['drawn']} games ended with no winner" in simulate().out
