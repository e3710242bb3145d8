"""Text that is bound for a spreadsheet."""

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_text_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + text if text.lstrip().startswith(_FORMULA_SIGNS) else text
