"""What a short training gives, with no hints:  python -m tests.benchmarks.training [GAME...]"""

import argparse
import re
import resource
import shutil
import tempfile
from collections import Counter, defaultdict
from functools import partial
from itertools import product
from pathlib import Path

from interpreter import load
from interpreter.bots import DEFAULT_OPPONENT, decide, make_bot
from interpreter.project.discovery import find_game
from repl.cli import main as cardwright
from tests.benchmarks.bots import report, seat_against

ROOT = Path(__file__).parents[2]
SAMPLES = 2_000  # of the bot's answer, in each situation


def train(game, minutes, args):
    output = game / "bots.weights" if game.is_dir() else game.with_suffix(".weights")
    words = ["--minutes", minutes, "--seed", 1, *(["--jobs", args.jobs] if args.jobs else [])]
    assert cardwright(list(map(str, ["train", game, "-o", output, "--fresh", *words]))) == 0
    usage = resource.getrusage(resource.RUSAGE_SELF)
    print(f"This process so far: {usage.ru_utime:.0f} CPU seconds, {usage.ru_maxrss // 1024} MB")
    return f"learned:{output}"


def deck_builder(folder, args):
    """Tidewater is trained without its bots.rules, which is then put back for Big Money."""
    game = folder / "tidewater"
    shutil.copytree(find_game("tidewater"), game, ignore=shutil.ignore_patterns("bots.*", "lang"))
    alone = train(game, 5, args)
    shutil.copy(find_game("tidewater") / "bots.rules", game)
    for bot in (DEFAULT_OPPONENT, alone):
        play = partial(seat_against, game, bot, "strategy:big_money")
        report(f"{bot[:7]} beats Big Money", 0.8, list(map(play, range(args.games))))


def kuhn(folder, args):
    page = (ROOT / "docs/game-recipes.md").read_text(encoding="utf-8")
    (game := folder / "kuhn.rules").write_text(
        re.search('(?s)game "Kuhn poker".*?(?=```)', page)[0]
    )
    for name in ("random", train(game, 1, args)):
        print(f"Kuhn poker: {name} is exploitable for {exploitability(load(game), name):.3f} chips")


def hand(game, seat):
    return game.view(seat).to_dict()["players"][seat]["hand"][0]


def exploitability(rules, name):
    """The mean over the two seats of what a best response wins. Every pure one is tried."""
    deals = {}
    for game in map(partial(rules.new_game, 2), range(100)):
        deals[hand(game, 0), hand(game, 1)] = game
    assert len(deals) == 6
    policy, ends = {}, []

    def walk(game, path):
        if (decision := game.decision) is None:
            return ends.append((path, game.standings.scores))
        known = decision.seat, hand(game, decision.seat), tuple(index for _, index in path)
        if known not in policy:
            policy[known] = Counter(decide(make_bot(name, seed), game) for seed in range(SAMPLES))
        for index in range(len(decision.options)):
            (copy := game.fork()).choose(index)
            walk(copy, [*path, (known, index)])

    for game in deals.values():
        walk(game, [])
    best = defaultdict(lambda: -2.0)
    for seat in (0, 1):
        own = [known for known in policy if known[0] == seat]
        for plan in (dict(zip(own, one, strict=True)) for one in product((0, 1), repeat=len(own))):
            won = 0.0
            for path, scores in ends:
                chance = 1 / len(deals)
                for known, index in path:
                    chance *= (
                        plan[known] == index if known in plan else policy[known][index] / SAMPLES
                    )
                won += chance * scores[seat]
            best[seat] = max(best[seat], won)
    return sum(best.values()) / 2


GAMES = {"deck-builder": deck_builder, "kuhn": kuhn}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    for name in args.names or GAMES:
        with tempfile.TemporaryDirectory() as folder:
            GAMES[name](Path(folder), args)


if __name__ == "__main__":
    main()
