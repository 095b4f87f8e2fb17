"""`cardwright simulate`: have bots play many games, and report on the balance."""

import os
import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, count
from math import inf
from pathlib import Path

from interpreter import limits
from interpreter.bots import BOT_NAMES, DEFAULT_FOR_REPORTS, as_bot_name, check_bot, make_bot
from interpreter.errors import PlayError, SaveError, UsageError
from interpreter.project.discovery import named, read_bundle, variants_of
from interpreter.referee import autosave
from interpreter.runtime.game import Rules
from interpreter.simulation.cores import core_count, cores
from interpreter.simulation.findings import findings, is_comparison_clear
from interpreter.simulation.job import Job
from interpreter.simulation.playing import Player
from interpreter.simulation.running import Run
from interpreter.simulation.running import run as run_job
from interpreter.simulation.saving import save_mishaps
from interpreter.simulation.tally import Cause, Tally
from interpreter.simulation.tuning import Tuning, read_tuning, tuning_findings
from repl import terminal
from repl.arguments import (
    add_force_argument,
    add_game_arguments,
    add_worker_arguments,
    name_list,
    whole_number,
)
from repl.report.output import FORMATS, check_writable, format_for, write
from repl.report.progress import progress_bar
from repl.status import FINE, INTERRUPTED, PROBLEMS

_USUAL_GAMES = 10_000
_USUAL_SECONDS = 60
_SECONDS_WITH_TRIALS = 170  # so that the whole command takes under three minutes
_SECONDS_BEFORE_TRIALS = 20
_MOST_MINUTES = 7 * 24 * 60


def _minutes(typed: str) -> float:
    with suppress(ValueError):
        if 0 < (minutes := float(typed)) <= _MOST_MINUTES:
            return minutes
    raise ArgumentTypeError(f'it takes a number above 0, up to {_MOST_MINUTES:,}, not "{typed}"')


def _bots(typed: str) -> list[str]:
    return list(map(as_bot_name, name_list(typed)))


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    add = parser.add_argument
    games = f"how many (default: as many as there is time for, up to {_USUAL_GAMES})"
    add("--games", type=whole_number(1), metavar="N", help=games)
    minutes = "the longest to play (default: 1, or 3 to try a pack's cards and roles)"
    add("--minutes", type=_minutes, metavar="M", help=minutes)
    add("--players", type=int, metavar="N", help="how many seats")
    add("--seed", type=int, metavar="S", help="with the same --games, gives the same report")
    add("--cast", type=name_list, default=[], metavar="NAME,...", help="roles, by seat")
    bots = f"{', '.join(BOT_NAMES)}: one for all, or by seat (default: {DEFAULT_FOR_REPORTS})"
    add("--bot", type=_bots, default=[DEFAULT_FOR_REPORTS], metavar="NAME,...", help=bots)
    compare = "play each seed with and without this pack or variant (can be repeated)"
    add("--compare", action="append", default=[], metavar="PACK", help=compare)
    tune = 'try one number of a card or role at each value, as in "NAME.cost=1..5"'
    add("--tune", action="append", default=[], metavar="NAME.FIELD=RANGE", help=tune)
    add("--format", choices=FORMATS, help="how to print (default: by --output's ending, or text)")
    add("--output", "-o", type=Path, metavar="FILE", help="write the report to a file")
    add_force_argument(parser)
    add("--all", action="store_true", help="leave no rows out of the text report")
    add_worker_arguments(parser)
    cap = f"stop a game after this many turns (default: {limits.BOT_TURNS})"
    add("--turn-cap", type=whole_number(1), default=limits.BOT_TURNS, metavar="N", help=cap)
    add("--saves", type=Path, metavar="FOLDER", help="where to save games that fail or stall")
    keep = "how many such games to save for each cause (default: 20)"
    add("--keep", type=whole_number(0), default=20, metavar="N", help=keep)


def run(args: Namespace) -> int:
    for name in args.bot:
        make_bot(name, 0)
    if args.output:
        check_writable(args.output, args.format, force=args.force)
    arms = _arms(args)
    tuning = _tuning(args, arms[0])
    player = _player(args, tuning.arms(arms[0]) if tuning else arms, tuning)
    job = player.job
    if args.scheduler is None:
        workers = cores(player, args.jobs or core_count())
    else:
        from interpreter.simulation.cluster import cluster

        workers = cluster(args.scheduler, job)
    has_trials = bool(player.tester.subjects)
    usual = _SECONDS_WITH_TRIALS if has_trials else _USUAL_SECONDS
    in_all = 60 * args.minutes if args.minutes else inf if args.games else usual
    seconds = min(_SECONDS_BEFORE_TRIALS, in_all / 8) if has_trials and not args.games else in_all
    is_watched = args.compare and not (args.games or has_trials or set(job.bots) == {"random"})
    most = job.games * (len(tuning.values) if tuning else 1 + has_trials)
    with progress_bar(most, seconds=in_all) as progress:
        is_clear = _watcher(player) if is_watched else None
        done = run_job(player, workers, progress, seconds, seconds_in_all=in_all, is_clear=is_clear)
    if tuning:
        data = tuning_findings(tuning, player, done)
    else:
        data = findings(player, done, _save(player, done, args.saves, args.force))
    write(
        data, args.format or format_for(args.output), args.output, whole=args.all, force=args.force
    )
    if done.lost:
        terminal.show(done.lost, "bad", sys.stderr)
    if done.interrupted:
        return INTERRUPTED
    has_failed = any(one.sort == "error" for one in done.tally.causes)
    has_failed |= any(case.evidence.failures for case in done.inquiry.cases)
    return PROBLEMS if done.lost or has_failed else FINE


def _watcher(player: Player) -> Callable[[Tally], bool]:
    """Looking takes time, so it looks only after each tenth more games."""
    due = 0

    def is_clear(tally: Tally) -> bool:
        nonlocal due
        if tally.games < due:
            return False
        due = tally.games * 11 // 10 + 1
        return is_comparison_clear(player, tally)

    return is_clear


def _tuning(args: Namespace, rules: Rules) -> Tuning | None:
    if args.tune[1:]:
        raise UsageError("--tune tries one number at a time. Run it once for each.")
    return read_tuning(args.tune[0], rules) if args.tune else None


def _player(args: Namespace, arms: list[Rules], tuning: Tuning | None) -> Player:
    rules = arms[0]
    players = args.players
    if players is None and len(args.bot) >= max(2, rules.players[0], len(args.cast)):
        players = len(args.bot)
    players = rules.seat_count(players, args.cast)
    if len(args.bot) not in (1, players):
        raise UsageError(
            f"--bot names {len(args.bot)} bots, but there are {players} players. "
            "Name one for everyone, or one for each seat."
        )
    for arm in arms:
        for name in args.bot:
            _check_bot(name, arm, is_baseline=arm is not rules)
        try:
            with suppress(PlayError):  # it will be reported with the games
                arm.new_game(players, 0, args.cast, log=False)
        except UsageError as error:
            if arm is rules:
                raise
            raise UsageError(
                f"{error}\n--compare also plays without the pack. To judge a new role, use --pack: "
                "each role is measured against its peers."
            ) from None
    job = Job(
        arms=tuple(arm.bundle for arm in arms),
        games=args.games or _USUAL_GAMES,
        players=players,
        seed=secrets.randbelow(10**6) if args.seed is None else args.seed,
        bots=tuple(args.bot * (players // len(args.bot))),
        cast=tuple(args.cast),
        turn_cap=args.turn_cap,
        keep=args.keep,
        tuned=tuning.name if tuning else "",
    )
    return Player(job, arms)


def _check_bot(name: str, rules: Rules, *, is_baseline: bool) -> None:
    try:
        check_bot(name, rules)
    except UsageError as error:
        if not is_baseline:
            raise
        hint = "--compare also plays without the pack. Put the bot in a pack that --pack adds."
        raise UsageError(f"{error}\n{hint}") from None


def _arms(args: Namespace) -> list[Rules]:
    """The rules in question, then any that they are compared with."""
    bundles = [read_bundle(args.game, args.packs, args.variants)]
    if args.compare:
        variants = [name for name in args.compare if _is_variant(args.game, name)]
        packs = [name for name in args.compare if name not in variants]
        bundles.insert(0, read_bundle(args.game, args.packs + packs, args.variants + variants))
        if bundles[0] == bundles[1]:
            raise UsageError(
                "--compare adds the pack itself, to half of the games. "
                "Do not name it with --pack or --variant as well."
            )
    # Tuning has comparisons of its own, so a compared pack is simply added.
    return [Rules.from_bundle(bundle) for bundle in bundles[: 1 if args.tune else 2]]


def _is_variant(game: str, name: str) -> bool:
    if Path(name).exists():
        return False
    try:
        named(name, variants_of(game), "variant")
    except UsageError:
        return False
    return True


def _unused(folder: Path) -> Path:
    """An earlier run with the same seed keeps its saves."""
    others = (folder.with_name(f"{folder.name}-run-{number}") for number in count(2))
    return next(one for one in chain([folder], others) if not os.path.exists(one))


def _save(player: Player, done: Run, folder: Path | None, force: bool) -> dict[Cause, list[Path]]:
    """Neither a full disk nor another Ctrl-C costs the report."""
    job = player.job
    saves: dict[Cause, list[Path]] = {}
    if folder is None:
        folder = _unused(autosave.home() / "simulations" / f"{job.arms[0].name}-{job.seed}")
    total = sum(min(len(kept), job.keep) for kept in done.tally.mishaps.values())
    try:
        with suppress(KeyboardInterrupt), progress_bar(total, "Saving") as progress:
            made = save_mishaps(player, done.tally, folder, force=force)
            for saved, (cause, path) in enumerate(made, 1):
                saves.setdefault(cause, []).append(path)
                progress(saved)
    except SaveError as error:
        terminal.show(str(error), "warning", sys.stderr)
    return saves
