"""The sorts of fuzz case. Each takes a `Random`, and gives a word for how it ended."""

from tests.fuzz.flows import flowing_rules
from tests.fuzz.rule_files import spoilt_rules
from tests.fuzz.saves import spoilt_save
from tests.fuzz.tangles import tangled_rules
from tests.fuzz.typing_at_random import random_evening

SORTS = {
    "rules": spoilt_rules,
    "tangles": tangled_rules,
    "flows": flowing_rules,
    "saves": spoilt_save,
    "prompt": random_evening,
}
