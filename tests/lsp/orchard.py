"""A game small enough to check in no time, and a pack for it."""

GAME = """\
game "Orchard":
  fewest_players: 2

enum season: spring, autumn

kind card:
  cost: number = 0
  ripe: season = spring

kind tree:
  height: number = 1

each player:
  # Fruit picked so far.
  fruit: number = 0
  hand: zone of card, in play

value others: list of player = players where it != you

# Take fruit from the *store*.
verb gain (amount: number) by (picker: player = you) as (time: season = spring):
  picker.fruit += amount

verb climb (trunk: tree)

verb play (card: card):
  resolve card

tree "Old Oak"

card "Ladder" x2:
  text: "Gain 2 fruit."
  cost: 3
  on play:
    gain 2
    climb "Old Oak"

verb set_up:
  put all(card) into active.hand

verb take_turns:
  play first(active.hand)
  gain count(others)
"""
HEADER = 'pack "Extras" for orchard\n'
HELPERS = """\
# Gain twice over.
verb feast (size: number):
  gain size * 2

card "Basket":
  on play: feast 1
"""
STEPS = 'card "Rake":\n  on play:\n    choose friend from others\n    '


def write_orchard(home):
    files = {
        "orchard/game.rules": GAME,
        "extras/pack.rules": HEADER,
        "extras/helpers.rules": HELPERS,
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    return home
