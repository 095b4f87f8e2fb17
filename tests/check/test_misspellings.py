import pytest

from interpreter.project.discovery import shipped_games
from tests.check.misspellings import holes


@pytest.mark.parametrize("game", shipped_games())
def test_any_misspelt_word_of_the_shipped_rules_is_refused_at_its_line(game):
    assert list(holes(game, count=6, seed=1)) == []
