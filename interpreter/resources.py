"""The files that ship with the interpreter."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource(name: str) -> Path:
    """Where `grammar.lark`, `rules` or `docs` is: in the installed package, or in a clone."""
    installed = _PACKAGE / name
    return installed if installed.exists() else _PACKAGE.parent / name


def manual_page(name: str) -> Path:
    """For a message to cite: the page of the docs as it is on this computer."""
    return resource("docs") / f"{name}.md"
