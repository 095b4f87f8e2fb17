"""Very large or very deep rules end in a result or one refusal, never in a crash."""

import pytest

from interpreter import limits
from tests.check.support import accepted, check


def numbered(line, count):
    return "".join(line.format(n=n, next=n + 1) + "\n" for n in range(count))


def refusal(text):
    (message,) = (one.message for one in check(text)[1] if one.code == "too-many")
    return message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (numbered("kind k{n}", 2_000), "more than 2,000 declarations"),
        (numbered("kind k{n}:\n  size: number", 101), "declared more than 100 times"),
        (numbered("kind k{n} is k{next}", 60) + "kind k60", "nested at most 50 deep"),
        ("verb count_up:\n" + numbered("  let n{n} = 1", 501), "more than 500 names"),
        ("verb mumble:\n" + numbered("  word{n}", 1_100), "after 1,000 mistakes"),
    ],
    ids=["words", "namesakes", "kinds", "locals", "mistakes"],
)
def test_a_limit_is_named(text, message):
    assert message in refusal(text)


def test_lines_that_many_things_share_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "SHARED_LINES", 10_000)
    chain = numbered('spell "S{n}" like "S{next}":\n  forbid burn this', 200) + 'spell "S200"'
    assert "share more than 10,000 lines" in refusal(chain)


def test_a_long_chain_of_models_is_no_deeper_than_a_short_one():
    program = accepted(
        numbered('spell "S{n}" like "S{next}"', 1_500) + 'spell "S1500" like "Fireball"'
    )
    assert (
        program.definitions.first("S0").abilities == program.definitions.first("Fireball").abilities
    )


def test_long_chains_of_verbs_values_and_notes_are_followed_without_recursion():
    verbs = numbered("verb v{n}:\n  note _seen = happened (v{next})\n  v{next}", 1_100)
    values = numbered("value w{n}: number = w{next}", 1_100)
    text = f"{verbs}{values}verb v1100: v0\nvalue w1100: number = w0"
    assert [one.code for one in check(text)[1]] == ["endless-loop"]


def test_the_deepest_nesting_that_parses_is_checked():
    blocks = "".join(f"{' ' * depth}if yes:\n" for depth in range(1, 24))
    accepted(f"verb deep:\n{blocks}{' ' * 24}heal {' + '.join('1' * 22)} from you")
