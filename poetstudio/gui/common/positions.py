"""Between Qt's positions in a text and Python's offsets."""


def utf16_length(text: str) -> int:
    """Qt counts UTF-16 units where Python counts code points."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def code_points(text: str, units: int) -> int:
    """The offset into `text` of Qt's position `units`."""
    encoded = text.encode("utf-16-le", "surrogatepass")
    return len(encoded[: 2 * units].decode("utf-16-le", "surrogatepass"))
