import pytest


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture(params=[1, 2], ids=["format 1", "format 2"])
def version(request):
    return request.param
