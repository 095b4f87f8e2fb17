"""What the trials of one card or role show, as JSON data."""

from __future__ import annotations

from collections.abc import Container

from interpreter.simulation.census import pack_of
from interpreter.simulation.trials.evidence import FEWEST_PAIRS, Verdict
from interpreter.simulation.trials.inquiry import Case
from interpreter.simulation.verdicts import Data, range_of, rounded


def trial_data(case: Case, played: Container[str] = ()) -> Data:
    """`played` are the cards that were played in enough of the ordinary games."""
    evidence, unurged = case.evidence, case.unurged
    subject, pairs, worth = evidence.subject, evidence.pairs, evidence.worth
    gain, peers = evidence.gains.get(subject.name), evidence.peer_gains
    without = evidence.wins_without / max(pairs, 1)
    verdict, grounds = evidence.ruling
    if verdict is Verdict.NOT_TESTED and evidence.trials < FEWEST_PAIRS and subject.name in played:
        verdict = Verdict.NOT_SURE
    return {
        "name": subject.name,
        "sort": "role" if subject.is_role else "card",
        "pack": pack_of(subject.thing),
        "changed": subject.earlier is not None,
        "verdict": verdict.value,
        "grounds": grounds,
        "trials": evidence.trials,
        "pairs": pairs,
        "offered": evidence.offered,
        "used": evidence.used,
        "passed_over": unurged and {"offered": unurged.offered, "used": unurged.taken},
        "with": rounded(without + evidence.wins.mean) if pairs else None,
        "without": rounded(without) if pairs else None,
        "worth": {"value": rounded(worth.value), **range_of((worth.low, worth.high))}
        if pairs > 1
        else None,
        "lines": list(evidence.lines),
        "lead": rounded(evidence.leads.mean) if evidence.is_by_scores else None,
        "no_effect": {"games": evidence.did_nothing, "of": evidence.silenced},
        "gain": rounded(gain.mean) if gain else None,
        "later_gain": rounded(evidence.later_gains.mean) if evidence.later_gains.count else None,
        "peer_gains": [rounded(peers[0]), rounded(peers[-1])] if peers else None,
        "failures": len(evidence.failures),
        "failure": next(iter(evidence.failures), ""),
    }
