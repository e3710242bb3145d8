"""What a file's name or first bytes say of its format. Importing this loads no reader."""

from pathlib import Path, PurePath

from poetstudio.storage import has_log

# The module of `formats` for each ending. Only those that are needed are loaded.
FORMATS = {
    ".txt": "text", ".csv": "table", ".tsv": "table", ".xlsx": "spreadsheet", ".ods": "spreadsheet",
    ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "ganjoor", ".docx": "word", ".odt": "odt",
    ".html": "web_page", ".htm": "web_page", ".xhtml": "web_page", ".epub": "epub", ".xml": "tei",
    ".tei": "tei", ".gdb": "gdb", ".s3db": "gdb",
}  # fmt: skip
PACKED = (".zip", ".gz", ".xz")
# Formats that are not read, each with its name and with one to save it in.
REFUSED = {
    ".doc": ("Word 97", ".docx"), ".rtf": ("RTF", ".docx"), ".pages": ("Pages", ".docx"),
    ".xls": ("Excel 97", ".xlsx"), ".numbers": ("Numbers", ".xlsx"), ".pdf": ("PDF", ".txt"),
    ".inp": ("InPage", ".txt"), **dict.fromkeys((".mht", ".mhtml"), ("MHTML", ".html")),
    **dict.fromkeys((".yaml", ".yml"), ("YAML", ".json")),
    **dict.fromkeys((".tex", ".latex", ".ltx"), ("TeX", ".txt")),
}  # fmt: skip
HEAD = 20  # bytes that show a format

_BEGINNINGS = {
    b"sqlite format 3": "gdb", b"<?xml": "tei", b"<!doctype html": "web_page", b"<html": "web_page",
}  # fmt: skip


def format_by_beginning(head: bytes) -> str:
    return next(
        (name for start, name in _BEGINNINGS.items() if head.lower().startswith(start)), "text"
    )


def is_plain_text(name: PurePath, head: bytes = b"") -> bool:
    """Whether a file of this name, which begins so, is one that the editor reads and writes."""
    suffix = name.suffix.lower()
    if suffix in (*PACKED, *REFUSED):
        return False
    return FORMATS.get(suffix, format_by_beginning(head)) == "text"


def holds_plain_text(path: Path) -> bool:
    """Only SQLite may open and close a live database, so that goes by its name."""
    if has_log(path) or not path.is_file():
        return is_plain_text(path)
    with path.open("rb") as file:
        return is_plain_text(path, file.read(HEAD))
