"""When to collect garbage. Each check leaves a whole program of it, full of cycles.

Left to itself, Python would search every parsed file for cycles in the middle of a check.
"""

import gc

# Counts of new objects.
_AFTER_AN_ANSWER = 50_000
_AT_ANY_TIME = 500_000


def configure() -> None:
    gc.set_threshold(_AT_ANY_TIME, 1, 1)
    gc.freeze()


def collect_recent() -> None:
    if gc.get_count()[0] > _AFTER_AN_ANSWER:
        gc.collect()


def collect_all() -> None:
    """Slow. What survives is set aside until the next time, which keeps `collect_recent` quick."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
