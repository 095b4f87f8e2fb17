"""Whether a bot plays sensibly:  python -m tests.benchmarks.habits [HABIT...] [--games N]"""

import argparse
import time
from itertools import cycle
from math import inf
from random import Random

from interpreter import Rules
from interpreter.bots import DEFAULT_OPPONENT, decide, make_bot
from interpreter.project.discovery import read_bundle
from interpreter.runtime import inspection
from interpreter.simulation.statistics import wilson, z_for
from tests.benchmarks.bots import VILLAINS, rules_of

ATTACKS = {
    "George": "Demolish",
    "Franklin": "Lightning",
    "Fu-ka": "Dynamite Nurse",
    "Ellen": "Chain of Forbidden Curse",
}


def answers(game, names, seed):
    """Each decision with the key of its answer, before that is taken."""
    bots = [make_bot(name, 10 * seed + seat) for seat, name in enumerate(names)]
    while decision := game.decision:
        index = decide(bots[decision.seat], game)
        yield decision, decision.keys[index]
        game.choose(index)


def first_turn_attack(bot, games):
    """A once-a-game attack is spent on the first turn"""
    for seed, role in zip(range(games), cycle(ATTACKS)):
        players = 4 + seed // 4 % 3
        game = rules_of("shadow-hunters").new_game(players, seed, [role], log=False)
        for decision, key in answers(game, [bot, *["quick"] * (players - 1)], seed):
            if decision.seat == 0 and any(ATTACKS[role] in one for one in decision.keys):
                yield ATTACKS[role] in key
                break


def suicide(bot, games):
    """Charles dies of his own Bloody Feast, and loses"""
    for seed in range(games):
        game = rules_of("shadow-hunters").new_game(5, seed, ["Charles"], log=False)
        has_feasted_to_death = False
        for decision, key in answers(game, [bot, *["quick"] * 4], seed):
            if decision.seat == 0 and "Bloody Feast" in key:
                has_feasted_to_death |= game.view(0).to_dict()["players"][0]["damage"] >= 9
        yield has_feasted_to_death and 0 not in game.winners


def hindering(bot, games):
    """Prince John, on 20 Power at a table of four, gets a Fate action from one who can reach it"""
    rules = Rules.from_bundle(read_bundle("villainous"), sandbox=True)
    for seed in range(games):
        dice = Random(seed)
        cast = ["Prince John", *dice.sample([one for one in VILLAINS if one != "Prince John"], 3)]
        game, turn = rules.new_game(4, seed, cast, log=False), dice.choice([6, 7, 8, 10, 11, 12])
        for _ in answers(game, ["random"] * 4, seed):
            if game.turn == turn:
                break
        seat = inspection.active_seat(game)
        game.execute(f"p1.power = {dice.choice([20, 21])}")
        if can_fate(game, seat, turn, 3):
            names, keys = [bot if at == seat else "quick" for at in range(4)], []
            for decision, key in answers(game, names, seed):
                if game.turn != turn:
                    break
                keys += [key] * (decision.seat == seat)
            yield "p1" in keys and any(is_fate(key) for key in keys)


def is_fate(key):
    return key.endswith("}: Fate")


def can_fate(game, seat, turn, depth):
    """Whether a Fate action is on offer now, or after a move."""
    decision = game.decision
    if decision is None or game.turn != turn or depth == 0:
        return False
    if any(map(is_fate, decision.keys)):
        return True
    for index in [len(decision.keys) - 1] if decision.can_pass else range(len(decision.keys)):
        copy = game.fork()
        copy.choose(index)
        if can_fate(copy, seat, turn, depth - 1 + (decision.can_pass or decision.seat != seat)):
            return True
    return False


HABITS = {"first-turn": first_turn_attack, "suicide": suicide, "hindering": hindering}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("habits", nargs="*", metavar="HABIT", help=", ".join(HABITS))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--minutes", type=float, default=inf, help="cut each short after this")
    parser.add_argument("--bot", default=DEFAULT_OPPONENT)
    args = parser.parse_args()
    for habit in map(HABITS.__getitem__, args.habits or HABITS):
        found, deadline = [], time.monotonic() + 60 * args.minutes
        for result in habit(args.bot, args.games):
            found.append(result)
            if time.monotonic() > deadline:
                break
        low, high = wilson(share := sum(found) / len(found), len(found), z_for())
        print(f"{habit.__doc__}: {sum(found)}/{len(found)} = {share:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
