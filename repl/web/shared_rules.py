"""One checked copy of each game's rules in a process, for all its tables."""

from functools import lru_cache
from threading import Lock
from typing import Final
from weakref import WeakValueDictionary

from interpreter import Rules
from interpreter.project.bundle import Bundle

_in_use: Final = WeakValueDictionary[Bundle, Rules]()


def shared_rules(bundle: Bundle) -> Rules:
    """For rules that come from a save."""
    with _lock_for(bundle):
        rules = _in_use.get(bundle) or Rules.from_bundle(bundle, stored=True)
        _in_use[bundle] = rules
        return rules


@lru_cache(maxsize=8)
def _lock_for(bundle: Bundle) -> Lock:
    """Tables that open together wait for one check, and none waits for another game's."""
    return Lock()
