"""A thing that is `like` another shares its abilities, but not its silence or its controller."""

from interpreter import load

GAME = """\
game "Bells"
kind bell
bell "Loud":
  on ring: you.rings += 1
  after greet: you.rings += 10
bell "Mute" like "Loud":
  silenced: yes
bell "Lent" like "Loud":
  controller: owner.left
each player:
  belfry: zone of bell, in play
  rings: number = 0
  final_score = rings
verb greet
verb ring (bell: bell) by (you: player): resolve bell
verb set_up: put all(bell) into first(players).belfry
verb take_turns:
  ring "Mute" by first(players)
  greet
  win []
"""


def test_each_has_its_own_silence_and_controller(tmp_path):
    (tmp_path / "game.rules").write_text(GAME)
    assert load(tmp_path).new_game(2, 0).standings.scores == [10, 10]
