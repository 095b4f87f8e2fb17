"""`cardwright train`: learn a game by self-play, and write the weights that bots then play by."""

from __future__ import annotations

import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from math import inf, nan
from pathlib import Path
from typing import TYPE_CHECKING

from interpreter import limits, shell
from interpreter.bots.learned.file_format import WEIGHTS
from interpreter.errors import UsageError
from interpreter.files import absolute, check_target, write_file
from interpreter.project.bundle import WEIGHTS_SUFFIX
from interpreter.project.discovery import weights_for
from interpreter.runtime import Rules
from interpreter.simulation.cores import core_count, cores
from interpreter.simulation.running import WorkersLost
from repl import terminal
from repl.arguments import (
    add_force_argument,
    add_game_arguments,
    add_worker_arguments,
    bundle_from,
    name_list,
    whole_number,
)
from repl.report.progress import progress_bar
from repl.status import FINE, INTERRUPTED, PROBLEMS

if TYPE_CHECKING:
    from interpreter.bots.learned.weights import Weights
    from interpreter.training.matches import Result
    from interpreter.training.sparring import Job
    from interpreter.training.trainer import Checkpoint, Trainer

_USUAL_MINUTES = 5
_MOST_MINUTES = 100_000
_ROW = "{:>7} {:>9}   {:<14}{:<14}{:<19}{}"


def _minutes(typed: str) -> float:
    minutes = nan
    with suppress(ValueError):
        minutes = float(typed)
    if not 0 < minutes <= _MOST_MINUTES:
        raise ArgumentTypeError(f'it takes a number above 0, such as 5 or 0.5, not "{typed}"')
    return minutes


def _sizes(typed: str) -> list[int]:
    return list(map(whole_number(1, limits.SEATS), name_list(typed)))


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    add = parser.add_argument
    output = f"the file to write or to carry on with, such as my-pack/bots{WEIGHTS_SUFFIX}"
    add("--output", "-o", type=Path, required=True, metavar="FILE", help=output)
    length = parser.add_mutually_exclusive_group().add_argument
    length("--minutes", type=_minutes, metavar="M", help=f"how long (default: {_USUAL_MINUTES})")
    length("--games", type=whole_number(1), metavar="N", help="how many games, instead")
    sizes = "the sizes of table to draw from (default: all, but mostly the usual)"
    add("--players", type=_sizes, metavar="N,...", help=sizes)
    add("--seed", type=whole_number(0), metavar="S", help="with --games, repeats a run")
    add_worker_arguments(parser)
    add("--fresh", action="store_true", help="start from nothing, not from earlier weights")
    add_force_argument(parser)


def run(args: Namespace) -> int:
    from interpreter.training.sparring import Job, Sparring
    from interpreter.training.trainer import Trainer

    rules = Rules.from_bundle(bundle_from(args))
    check_target(args.output, WEIGHTS, force=args.force)
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    job = Job(rules.bundle, _table_sizes(rules, args.players), seed, args.games or limits.NUMBER)
    start, sparring = _start(rules, job, args), Sparring(job, rules)
    if args.scheduler is None:
        hired = cores(sparring, args.jobs or core_count())
    else:
        from interpreter.simulation.cluster import cluster

        hired = cluster(args.scheduler, job, Sparring)
    with hired as workers:
        trainer = Trainer(sparring, start, workers)
        terminal.show(f"Games won from one seat of {job.players[0]}, against:")
        terminal.show(_ROW.format("Time", "Games", "random", "greedy", "the best so far", "Kept"))
        status = _train(trainer, job, args)
    if trainer.failure:
        failed = f"A rule failed in {trainer.failed:,} of {trainer.games:,} games. The first time:"
        terminal.show(f"{failed}\n{trainer.failure}", "bad", sys.stderr)
    if trainer.games > trainer.failed:
        _say_what_next(trainer, args)
    return status or (PROBLEMS if trainer.failure else FINE)


def _table_sizes(rules: Rules, wanted: list[int] | None) -> tuple[int, ...]:
    if wanted:
        return tuple(map(rules.seat_count, wanted))
    fewest, usual, most = rules.players
    sizes = sorted(range(fewest, most + 1), key=lambda size: abs(size - usual))
    return tuple(size for size in sizes for _ in range(max(1, 12 // (1 + 2 * abs(size - usual)))))


def _start(rules: Rules, job: Job, args: Namespace) -> Weights:
    """The output's own weights if it has any, or else those that come with the rules."""
    from interpreter.bots.learned.finding import network_for, read_file
    from interpreter.training.start import fresh

    is_begun = args.output.is_file() and args.output.stat().st_size > 0
    file = None if args.fresh else read_file(args.output) if is_begun else weights_for(rules.bundle)
    if file is None:
        terminal.show(f"Learning {rules.title} from nothing, with seed {job.seed}.")
        return fresh(rules, job.players, job.seed)
    try:
        weights = network_for(rules, file).weights
    except UsageError as error:
        raise UsageError(f"{error}\nTo start from nothing, add --fresh.") from None
    past = terminal.counted(weights.games, "game")
    terminal.show(f"Carrying on from {file.path}, which has had {past}, with seed {job.seed}.")
    return weights


def _train(trainer: Trainer, job: Job, args: Namespace) -> int:
    def save(weights: Weights) -> None:
        write_file(args.output, weights.to_bytes(), WEIGHTS, force=args.force)

    def keep(checkpoint: Checkpoint) -> None:
        save(checkpoint.best)
        terminal.show(_row(checkpoint))
        sys.stdout.flush()

    seconds = inf if args.games else 60 * (args.minutes or _USUAL_MINUTES)
    try:
        while trainer.done < 1 and not trainer.is_hopeless:
            with progress_bar(job.games, "Training", seconds, trainer.started) as progress:
                trainer.train(seconds, progress)
                checkpoint = trainer.checkpoint() if trainer.has_unmeasured_work else None
            if checkpoint:
                keep(checkpoint)
    except KeyboardInterrupt:
        if trainer.has_unmeasured_work:
            terminal.show(
                "Stopping, once the latest weights are measured. Ctrl-C again skips that."
            )
            try:
                keep(trainer.checkpoint(is_hasty=True))
            except (KeyboardInterrupt, WorkersLost):
                save(trainer.latest())
        return INTERRUPTED
    except WorkersLost as error:
        if trainer.has_unmeasured_work:
            save(trainer.latest())
        terminal.show(str(error), "bad", sys.stderr)
        return PROBLEMS
    return FINE


def _row(checkpoint: Checkpoint) -> str:
    from interpreter.training.trainer import BEST

    minutes, seconds = divmod(round(checkpoint.seconds), 60)
    wins = (_wins(checkpoint.results.get(rival)) for rival in ("random", "greedy", BEST))
    kept = "yes" if checkpoint.is_new else "no"
    return _ROW.format(f"{minutes}:{seconds:02}", f"{checkpoint.games:,}", *wins, kept)


def _wins(results: list[Result] | None) -> str:
    return f"{sum(one.has_won for one in results)} of {len(results)}" if results else "-"


def _say_what_next(trainer: Trainer, args: Namespace) -> None:
    output = args.output
    if not trainer.finished:
        terminal.show("No game was won, so it has learned only to raise its score.", "warning")
    again = "The same command, without --fresh," if args.fresh else "The same command"
    terminal.show(f"Saved in {output}. {again} carries on from there.")
    terminal.show(f"To play against it: --bot {shell.quote(f'learned:{output}')}")
    found = weights_for(bundle_from(args))
    if not trainer.is_proven:
        terminal.show("It has yet to beat greedy clearly, so the default bots leave it.")
    elif found and absolute(found.path) == absolute(output):
        terminal.show("It lies with the rules, so the default bots now play by it.", "good")
    else:
        terminal.show(
            f"For the default bots to play by it, make it the only {WEIGHTS_SUFFIX} file in the "
            "game's or pack's folder.\nBeside a game or pack of one file, give it that file's name."
        )
