import pytest

from tests.lsp.editor import Editor
from tests.lsp.orchard import write_orchard


def started(**options):
    editor = Editor(**options)
    yield editor
    assert editor.quit() == (0, "")


def cleared(editor):
    yield editor
    for uri in list(editor.texts):
        editor.close(uri)
    editor.wait_until(lambda: not any(editor.diagnostics.values()))
    faults, editor.messages[:] = [one.message for one in editor.messages], []
    assert faults == []


@pytest.fixture(scope="session")
def _rich_editor():
    yield from started()


@pytest.fixture(scope="session")
def _plain_editor():
    yield from started(encoding="utf-8", is_rich=False)


@pytest.fixture
def editor(_rich_editor):
    """Counts in UTF-16, and can show Markdown and trees."""
    yield from cleared(_rich_editor)


@pytest.fixture
def plain_editor(_plain_editor):
    """Counts in UTF-8, and claims no other ability."""
    yield from cleared(_plain_editor)


@pytest.fixture(params=["editor", "plain_editor"])
def either_editor(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def home(tmp_path):
    """A folder that holds a small game, `orchard`, and a pack for it, `extras`."""
    return write_orchard(tmp_path / "我的 games 100%")


@pytest.fixture
def cards(home):
    """A new file in the pack. It is never saved."""
    return home / "extras" / "cards.rules"
