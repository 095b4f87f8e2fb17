"""Keeping other people's text from being run as a formula in a spreadsheet."""

import unicodedata


def as_text(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula."""
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def without_guard(cell: str) -> str:
    """The cell as it was before `as_text`."""
    return cell[1:].strip() if cell[:1] == "'" and as_text(cell[1:]) == cell else cell
