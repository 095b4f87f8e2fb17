import pytest

from tests.training.support import ORCHARD, trained


@pytest.fixture(scope="session")
def orchard_weights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orchard")
    (folder / "game.rules").write_text(ORCHARD)
    return trained(folder, folder / "bots.weights", "--games", 300).read_bytes()


@pytest.fixture
def orchard(tmp_path, monkeypatch, orchard_weights):
    """The folder of a game that has been trained, in the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "orchard").mkdir()
    (tmp_path / "orchard/game.rules").write_text(ORCHARD)
    (tmp_path / "orchard/bots.weights").write_bytes(orchard_weights)
    return tmp_path / "orchard"
