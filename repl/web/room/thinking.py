"""What runs in the bots' worker, in the lane of each table's id."""

from typing import Final

from interpreter.referee.bot_turn import BotJob, Replica
from repl.web.shared_rules import shared_rules

_replicas: Final[dict[str, Replica]] = {}


def think(table: str, job: BotJob) -> int:
    replica = _replicas.get(table)
    if replica is None or replica.game.setup != job.setup:  # a rematch has another seed
        replica = _replicas[table] = Replica(shared_rules(job.bundle), job.setup)
    return replica.think(job)


def forget(table: str) -> None:
    _replicas.pop(table, None)
