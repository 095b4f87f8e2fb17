"""Final scores, places and ties."""

import pytest

from interpreter import load


def ended(tmp_path, lines, winners, **options):
    text = f"""
game "Race":
  fewest_players: 4
  most_players: 4
each player:
  points: number
  {lines}
verb set_up:
  for each player in players: player.points = nth([5, 9, 9, 2], player.seat)
verb take_turns:
  repeat 2 times: give_turn to first(players)
  win {winners}
"""
    (tmp_path / "game.rules").write_text(text, "utf-8")
    return load(tmp_path).new_game(seed=1, **options)


SCORED, BEST, POINTS = "final_score = points", "highest(players, it.points)", [5, 9, 9, 2]


@pytest.mark.parametrize(
    "lines, winners, standings",
    [
        (SCORED, BEST, (POINTS, [3, 1, 1, 4], True)),
        (SCORED, f"last({BEST})", (POINTS, [3, 2, 1, 4], False)),
        (f'{SCORED}\n  team = "{{points}}"', BEST, (POINTS, [3, 1, 1, 4], False)),
        (f"{SCORED}\n  final_rank = -points", "last(players)", (POINTS, [2, 3, 3, 1], False)),
        ("", BEST, ([], [3, 1, 1, 3], False)),
    ],
    ids=["a tie", "a broken tie", "one team", "the lowest wins", "no scores"],
)
def test_standings(tmp_path, lines, winners, standings):
    game = ended(tmp_path, lines, winners)
    assert game.standings == game.view(None).standings == standings


def test_an_unfinished_game_has_none(tmp_path, yard):
    assert ended(tmp_path, SCORED, BEST, turn_cap=1).standings == ([], [], False)
    waiting = yard("each player:\n  final_score = 1\nverb run by (you: player): wait")
    assert waiting.view(0).standings == ([], [], False)


def test_the_last_screen_gives_places_and_a_tie(tmp_path, cardwright):
    ended(tmp_path, SCORED, BEST)
    shown = " ".join(cardwright("play", tmp_path, "--humans", 0, "--seed", 1).out.split())
    assert "1. Player 2, with 9 1. Player 3, with 9 3. Player 1, with 5" in shown
    assert "It is a tie" in shown
