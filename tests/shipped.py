"""Every game in rules/, alone and with what can be added to it."""

from functools import cache
from typing import NamedTuple

from interpreter import load
from interpreter.project import discovery
from interpreter.project.locate import locate

GAMES = list(discovery.shipped_games())


class Edition(NamedTuple):
    game: str
    packs: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()

    def __str__(self):
        return "+".join([self.game, *self.packs, *self.variants])

    @property
    def rules(self):
        return _loaded(self)


@cache
def _loaded(edition):
    return load(*edition)


def rules_of(game):
    """Shared by all tests, so that a game is checked and compiled once."""
    return Edition(game).rules


def packs_for(game):
    home, packs = discovery.find_game(game), discovery.shipped_packs()
    return tuple(name for name, path in packs.items() if locate(path).game.samefile(home))


def additions(game):
    """Each variant and each fan pack, one at a time."""
    variants = discovery.variants_of(game)
    return [
        *(Edition(game, (pack,)) for pack in packs_for(game)),
        *(Edition(game, (), (variant,)) for variant in variants),
    ]


def with_every_pack(game):
    return Edition(game, packs_for(game))
