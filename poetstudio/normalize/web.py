"""Web and mail addresses, which look the same in every language."""

import re

_LABEL = "[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
# Without a scheme only well-known endings count, or a missing space would make an address.
_ENDINGS = "com|org|net|edu|gov|mil|int|info|biz|io|dev|app|tv|uk|ir|pk|af|de|fr|ca|au|ru|cn|jp|eu"
_PATH = r"(?::\d{1,5})?(?:/[A-Za-z0-9_/.~%?=&#+-]{0,300}(?<![.?]))?"
ADDRESS = (
    rf"(?:(?:(?:https?|ftp)://|www\.|[A-Za-z0-9][A-Za-z0-9_.+-]{{0,63}}+@)"
    rf"{_LABEL}(?:\.{_LABEL}){{1,8}}"
    rf"|(?:{_LABEL}\.){{1,8}}(?:{_ENDINGS})(?:\.[a-z]{{2}})?(?![A-Za-z0-9])){_PATH}"
)
PIECE = re.compile(r"[^\W\d_]+|\d+|\S")
