"""How well the bots play:  python -m tests.benchmarks.bots [TARGET...] [--games N] [--jobs J]"""

import argparse
import os
import time
from functools import cache, partial
from itertools import permutations
from math import inf
from multiprocessing import Pool
from typing import NamedTuple

from interpreter import load
from interpreter.bots import decide, make_bot
from interpreter.simulation.statistics import wilson, z_for

VILLAINS = ("Captain Hook", "Jafar", "Maleficent", "Prince John", "Queen of Hearts", "Ursula")
PAIRS = list(permutations(VILLAINS, 2))
FACTIONS = ("Hunter", "Shadow")

rules_of = cache(load)


class Result(NamedTuple):
    success: bool
    turns: int
    seconds: float
    thinking: float  # seconds, by the bot under test
    decisions: int  # its real ones
    slowest: float  # of them, in seconds


def play(game, names, seed, tested):
    """`tested` are the seats of the bot under test. With none, success is finishing."""
    bots = [make_bot(name, 10 * seed + seat) for seat, name in enumerate(names)]
    start, thinking, decisions, slowest = time.process_time(), 0.0, 0, 0.0
    while (decision := game.decision) is not None:
        before = time.process_time()
        index = decide(bots[decision.seat], game)
        if decision.seat in tested or not tested:
            thinking += (spent := time.process_time() - before)
            slowest = max(slowest, spent)
            decisions += not decision.quiet and len(decision.options) > 1
        game.choose(index)
    success = set(game.winners) == set(tested) if tested else not game.hit_turn_cap
    return Result(success, game.turn, time.process_time() - start, thinking, decisions, slowest)


def duel(bot, rival, villain, number):
    """Seats alternate. With no villain named, each deal is played twice with the bots swapped."""
    seat, seed = number % 2, number // 2
    if villain:
        rivals = [other for other in VILLAINS if other != villain]
        cast, seed = [rivals[seed % len(rivals)]] * 2, number
        cast[seat] = villain
    else:
        cast = PAIRS[7 * seed % len(PAIRS)]
    names = [rival] * 2
    names[seat] = bot
    return play(rules_of("villainous").new_game(2, seed, cast, log=False), names, number, [seat])


def factions(bot, rival, number):
    """Each deal is played twice, with the bots swapped. A shared win does not count."""
    game = rules_of("shadow-hunters").new_game(4, number // 2, log=False)
    tested = [seat for seat in range(4) if game.team(seat) == FACTIONS[number % 2]]
    return play(game, [bot if seat in tested else rival for seat in range(4)], number, tested)


def finishing(title, players, number):
    game = rules_of(title).new_game(players[number % len(players)], number, log=False)
    return play(game, ["greedy"] * game.players, number, [])


def seat_against(title, bot, rival, number):
    """Two players. Each deal is played twice, with the bots swapped."""
    game, seat = rules_of(title).new_game(2, number // 2, log=False), number % 2
    return play(game, [bot, rival] if seat == 0 else [rival, bot], number, [seat])


def against(bot, rival, *shares):
    """A target for each game that is given a share."""
    games = {
        "villainous": partial(duel, bot, rival, None),
        "shadow-hunters": partial(factions, bot, rival),
        "tidewater": partial(seat_against, "tidewater", bot, rival),
        "crazy-eights": partial(seat_against, "crazy-eights", bot, rival),
    }
    return {
        title: (f"{title}: {bot} beats {rival}", share, game)
        for (title, game), share in zip(games.items(), shares, strict=False)
    }


def targets(search, quick, expert):
    """For each name: what is measured, the share to reach, and how to play game number n."""
    matches = {
        "search": against(search, "greedy", 0.6, 0.6, 0.5, 0.5),
        "quick": against(quick, "greedy", 0.5, 0.5, 0.5, 0.5),
        "expert": against(expert, "greedy", 0.75, 0.68, 0.5, 0.5),
        "expert-search": against(expert, search, 0.5, 0.5, 0.5, 0.5),
        "easy": against("greedy", "easy", 0.6, 0.5, 0.6, 0.5),
    }
    return {
        **{
            villain.lower().replace(" ", "-"): (
                f"{villain}, greedy, beats random",
                0.9,
                partial(duel, "greedy", "random", villain),
            )
            for villain in VILLAINS
        },
        "faction": (
            "Shadow Hunters: greedy beats random",
            0.75,
            partial(factions, "greedy", "random"),
        ),
        "finish-villainous": (
            "Villainous: greedy finishes",
            0.99,
            partial(finishing, "villainous", [2]),
        ),
        "finish-shadow-hunters": (
            "Shadow Hunters: greedy finishes",
            0.99,
            partial(finishing, "shadow-hunters", range(4, 9)),
        ),
        **{
            f"{bot}-{title}": target
            for bot, by_title in matches.items()
            for title, target in by_title.items()
        },
    }


def report(title, target, results):
    successes, turns, seconds, thinking, decisions, _ = map(sum, zip(*results, strict=True))
    games = len(results)
    low, high = wilson(successes / games, games, z_for())
    verdict = "met" if successes >= target * games else "MISSED"
    if low < target < high:
        verdict += ", within noise"
    print(
        f"{title:42} {successes:4}/{games} = {successes / games:6.1%} ({low:.1%} to {high:.1%})"
        f"  target {target:.0%} {verdict}; {turns / games:.0f} turns, {seconds / games:.2f} s a"
        f" game, {1000 * thinking / max(decisions, 1):.1f} ms a decision, at most"
        f" {max(one.slowest for one in results):.2f} s",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    names = list(targets("search", "quick", "expert"))
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(names))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--minutes", type=float, default=inf, help="cut a target short after this")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--search", default="search", help="such as search:50")
    parser.add_argument("--quick", default="quick", help="such as learned:FILE")
    parser.add_argument("--expert", default="expert")
    args = parser.parse_args()
    if unknown := set(args.targets) - set(names):
        parser.error(f"no target {', '.join(unknown)}; choose from {', '.join(names)}")
    if args.games < 1 or args.jobs < 1:
        parser.error("--games and --jobs must be at least 1")
    numbers = range(args.first, args.first + args.games)
    for name in args.targets or names:
        title, target, game = targets(args.search, args.quick, args.expert)[name]
        results, deadline = [], time.monotonic() + 60 * args.minutes
        with Pool(args.jobs) as pool:
            for result in pool.imap(game, numbers):
                results.append(result)
                if time.monotonic() > deadline:
                    break
        report(title, target, results)


if __name__ == "__main__":
    main()
