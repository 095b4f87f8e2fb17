"""Everything that a seat can be told, by every way there is of telling it."""

from interpreter.referee import Seating, Table
from interpreter.runtime import FeatureReader
from interpreter.runtime.game import Game
from interpreter.runtime.timeline import Moment
from repl.table.input import registry
from repl.table.language import ENGLISH
from repl.table.prompting import prompt_for
from repl.table.render import text
from repl.table.seat import Seat
from tests.properties.sampling import SCALE
from tests.table.support import Script

# Those that end the evening, or change the game or how it is played. Any other is tried.
_NOT_FOR_LOOKING = {"quit", "undo", "back", "wave", "unqueue", "stops"}
_MOST_ARGUMENTS = 1 if SCALE == 1 else 3


def question(view):
    decision = view.decision
    if decision is None:
        return None
    options = [(one.spans, one.key, one.kind, one.about, one.things) for one in decision.options]
    return decision.prompt.spans, options, decision.quiet, decision.source


def lines(view, start=0):
    return [(line.text.spans, line.turn, line.private) for line in view.log_since(start)]


def ids_on_the_board(view):
    cells = [cell for panel in view.board for row in panel.rows for cell in row]
    phrases = [view.status, *(line for cell in cells for line in cell.lines)]
    return [span.id for phrase in phrases for span in phrase.spans if span.id]


def features(game, seat):
    """All that a learned bot reads."""
    is_asked = game.decision is not None and game.decision.seat == seat
    own, rivals, options, _ = FeatureReader(game, seat).read(game, asked=is_asked)
    return [sorted(bag) for bag in (own, *rivals, *options)]


def by_the_library(game, seat):
    view = game.view(seat)
    return {
        **view.to_dict(),
        "options": question(view),
        "lines": lines(view),
        "private moments": view.private_moments,
        "ids on the board": ids_on_the_board(view),
        "features": features(game, seat),
        "sightings": view.sightings,
        "onlooker": game.view(None).to_dict(),
    }


def at_the_prompt(game, number):
    """The screen, the toolbar, completion, and each command with some of what it completes to."""
    console = Script(columns=100)
    table = Table(game.fork(), Seating.of(game.players, game.players), private_stops=False)
    table.replace(table.game)  # so that every seat is shown the present position
    if game.decision is not None and game.decision.seat == number:
        table.stop_at_offers(number, True)
        table._auto[number].apply_requests(game.turn)
        table.step()
    seat = Seat(table, number, console, ENGLISH)
    seat.present()
    prompt, told = prompt_for(seat), {"screen": console.all}
    commands = [one for one in registry.commands(seat.powers) if _is_for_looking(one)]
    for typed in ("", "1", "e", *(f"{one.name} " for one in commands)):
        told[f"completing {typed!r}"] = list(prompt.suggest(typed))
        told[f"toolbar at {typed!r}"] = list(map(text.plain, prompt.toolbar(typed)))
    typed_lines = [f"why {line.text}" for line in _some(seat.view.log, game.turn)]
    for command in commands:
        offered = told[f"completing {f'{command.name} '!r}"] if command.arguments else []
        typed_lines += [command.name, *(one.text for one in _some(offered, game.turn))]
    for line in typed_lines:
        console.replies.append([])
        seat.handle(line)
        told[f"typing {line!r}"] = console.last
    assert table.game.moment is game.moment, "looking changed the game"
    return told


def _some(items, start):
    stride = len(items) // _MOST_ARGUMENTS + 1
    return items[start % stride :: stride]


def _is_for_looking(command):
    return command.name.split()[0] not in _NOT_FOR_LOOKING


def everything(game, seat):
    return by_the_library(game, seat) | at_the_prompt(game, seat)


def secrets(game):
    """What no seat is told."""
    state = game.state
    return [state.columns[zone] for zone in sorted(state.compiled.layout.secret)]


def without_a_past(game):
    """As a resampled game is, so that the two can be compared."""
    return Game(game.rules, None, game.state.fork(), Moment.first(game.state))


class Leak(AssertionError):
    """`parts` are the ways of telling that gave a secret away."""

    def __init__(self, one, other, where):
        self.parts = [part for part in one | other if one.get(part) != other.get(part)]
        first = self.parts[0]
        left, right = _narrowed(one.get(first), other.get(first))
        super().__init__(f"{where}: {self.parts} differ.\n{left!r}\n{right!r}")


def _narrowed(one, other):
    """The first place where two pieces of data differ."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        return _narrowed(list(one.values()), list(other.values()))
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return _narrowed(*next(pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]))
    return one, other
