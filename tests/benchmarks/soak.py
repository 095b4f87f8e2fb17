"""Many games of every game, table size, variant and fan pack, with the shared invariants on.

    python -m tests.benchmarks.soak [--games 20000] [--progress FILE] [--only NUMBER]

Each game depends on its number alone. With --progress, a stopped run carries on where it was.
Further games are then aimed at each ability that has not fired, with its own role in the cast.
It fails on an error, an unexpected dead end, or an ability that never fired.
"""

import argparse
import json
import os
import random
import sys
import time
import traceback
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from interpreter.bots import decide, make_bot
from interpreter.program.coverage import can_fire
from interpreter.runtime import Observer
from interpreter.simulation.census import shown_only
from tests.dead_ends import DeadEnds
from tests.invariants import check_short_cuts, discreet_answer, play_checked
from tests.shipped import GAMES, Edition, additions


class Effort(NamedTuple):
    """`share` weighs a game against the others, and `greedy` is the part of it that bots play."""

    share: int = 35
    greedy: float = 0.02
    random_turns: int = 100


# Slow games are played less, and random players seldom reach a goal that takes a plan.
EFFORTS = {"shadow-hunters": Effort(55, 0.005, 400), "villainous": Effort(10, 0.03, 60)}
GREEDY_TURNS = 150
REPLAYED_SHARE = 0.02
LOG_EVERY = 8  # games; the rest keep no log, as in `simulate`
CHECK_EVERY = 47  # decisions
KEEP_EVERY = 50  # games
# Random players give up their secrets at once. Discreet ones pass most quiet offers.
AIMED_BOTS = ("random", "discreet") * 10 + ("greedy",)
MOST_AIMED = 1000  # games for one ability
# For packs to lean on: no shipped card discards from a place that can be locked with cards in it.
OUT_OF_REACH = ("forbid discard any card from any spot if spot.locked",)
# Rules that are meant to come to nothing at times. Anywhere else, a player has paid for nothing.
MAY_FIZZLE = (
    "That player is already revealed.",
    "The dead cannot attack.",
    "What will the goblin steal for you?",
    "put villain.newest_shard into villain.mirror",
)


class Plan(NamedTuple):
    edition: Edition
    players: int
    bot: str
    is_replayed: bool = False
    cast: tuple[str, ...] = ()


@cache
def editions(game):
    return [Edition(game), *additions(game)]


def effort_for(game):
    return EFFORTS.get(game, Effort())


def plan_for(number):
    chance = random.Random(f"soak {number}")
    (game,) = chance.choices(GAMES, [effort_for(name).share for name in GAMES])
    edition = chance.choice(editions(game))
    fewest, _, most = edition.rules.players
    is_greedy = chance.random() < effort_for(game).greedy
    bot = "greedy" if is_greedy else "random"
    return Plan(edition, chance.randint(fewest, most), bot, chance.random() < REPLAYED_SHARE)


def is_among(line, excerpts):
    return any(excerpt in line for excerpt in excerpts)


def line_of(ability):
    return f"{ability.span.place}: {ability.span.line_text.strip()}"


@cache
def abilities():
    """Each line that should fire, with the first edition that has it. Bots draw no board."""
    found = {}
    for edition in (one for game in GAMES for one in editions(game)):
        program = edition.rules.program
        for_show = shown_only(program)
        for ability in program.abilities:
            if can_fire(ability) and ability not in for_show:
                found.setdefault(line_of(ability), (edition, ability))
    return found


def plan_aimed_at(line, number):
    edition, ability = abilities()[line]
    chance, rules = random.Random(f"{line} {number}"), edition.rules
    roles = [role for role in rules.roles if role is ability.home] or [
        role for role in rules.roles if role.author.pack is ability.author.pack
    ]
    cast = (rules.full_name(chance.choice(roles)),) if roles else ()
    fewest, _, most = rules.players
    bot = AIMED_BOTS[number % len(AIMED_BOTS)]
    return Plan(edition, chance.randint(fewest, most), bot, cast=cast)


def picker(bot, players, seed):
    if bot == "greedy":
        bots = [make_bot(bot, seed * 100 + seat) for seat in range(players)]
        return lambda game: decide(bots[game.decision.seat], game)
    return partial(discreet_answer, chance=random.Random(seed)) if bot == "discreet" else None


class Soak:
    """All that is counted is JSON data, so that it can be kept."""

    def __init__(self, kept=()):
        kept = dict(kept)
        self.done, self.errors = kept.get("done", 0), kept.get("errors", {})
        self.fired = set(kept.get("fired", ()))
        self.dead_ends = Counter(kept.get("dead_ends"))
        self.counts = {game: Counter(kept.get("counts", {}).get(game)) for game in GAMES}

    def keep(self, path):
        draft = path.with_suffix(".draft")
        draft.write_text(json.dumps(vars(self), default=sorted))
        os.replace(draft, path)

    def play(self, plan, number):
        edition, players, bot, is_replayed, cast = plan
        observer, counts = Observer(None), self.counts[edition.game]
        cap = effort_for(edition.game).random_turns if bot != "greedy" else GREEDY_TURNS
        log = number % LOG_EVERY == 0
        game = edition.rules.new_game(players, number, cast, turn_cap=cap, log=log, tracer=observer)
        pick = picker(bot, players, number)
        answers = play_checked(game, number, check_every=CHECK_EVERY, pick=pick)
        if log:  # boards and logs run rules of their own
            game.view(number % players).to_dict()
        if is_replayed:
            check_short_cuts(game, dead_ends := DeadEnds())
            self.dead_ends += dead_ends.places
        self.fired.update(map(line_of, observer.abilities))
        counts.update(games=1, won=bool(game.winners), greedy=bot == "greedy")
        counts.update(replayed=is_replayed, turns=game.turn, decisions=len(answers))

    def play_next(self, plan):
        number, started = self.done, time.process_time()
        try:
            self.play(plan, number)
        except Exception:
            self.errors[str(number)] = f"{plan}\n{traceback.format_exc(-2)}"
        self.counts[plan.edition.game]["seconds"] += time.process_time() - started
        self.done += 1

    def aim_at_the_silent(self):
        for line in abilities():
            for _ in range(MOST_AIMED):
                if line in self.fired or is_among(line, OUT_OF_REACH):
                    break
                plan = plan_aimed_at(line, self.done)
                self.play_next(plan)
                self.counts[plan.edition.game]["aimed"] += 1

    def report(self):
        """Gives whether all is well."""
        for game, counts in self.counts.items():
            figures = ", ".join(f"{count:,.0f} {name}" for name, count in counts.items())
            print(f"{game} ({len(editions(game))} editions): {figures}")
        lines = abilities().keys()
        silent = sorted(lines - self.fired)
        print(f"{self.done:,} games, {len(self.errors)} errors")
        print(f"{len(lines) - len(silent)} of {len(lines)} abilities fired")
        for number, error in self.errors.items():
            print(f"Game {number}: {error}")
        for line in silent:
            print(f"Never fired: {line}")
        dead_ends = [line for line in self.dead_ends if not is_among(line, MAY_FIZZLE)]
        for line in dead_ends:
            print(f"Dead end, {self.dead_ends[line]:,} times: {line}")
        missed = [line for line in silent if not is_among(line, OUT_OF_REACH)]
        return not (self.errors or missed or dead_ends)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--progress", type=Path, metavar="FILE", help="where counts are kept")
    parser.add_argument("--only", type=int, metavar="NUMBER", help="play one game again")
    args = parser.parse_args()
    if args.only is not None:
        print(plan_for(args.only))
        return Soak().play(plan_for(args.only), args.only)
    is_begun = args.progress and args.progress.exists()
    soak = Soak(json.loads(args.progress.read_text()) if is_begun else ())
    while soak.done < args.games:
        soak.play_next(plan_for(soak.done))
        if args.progress and (soak.done % KEEP_EVERY == 0 or soak.done == args.games):
            soak.keep(args.progress)
    soak.aim_at_the_silent()
    return 0 if soak.report() else 1


if __name__ == "__main__":
    sys.exit(main())
