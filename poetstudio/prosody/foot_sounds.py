"""The names of feet, for poets who do not read the Arabic script."""

from collections.abc import Iterable

from poetstudio.script.scripts import OTHER_SCRIPTS, Script

# An apostrophe parts syllables, mostly where the name has an ع.
_SOUNDS = {
    "-": "fe", "u-": "fa'al", "--": "felun", "uu-": "fa'ilun", "-u-": "fā'ilun", "u--": "fa'ūlun",
    "--u": "maf'ūl", "---": "maf'ūlun", "u-u": "fa'ūl", "-uu": "fā'ilu", "-u": "fā",
    "-u--": "fā'ilātun", "uu--": "fa'ilātun", "u---": "mafā'īlun", "--u-": "mustaf'ilun",
    "u-u-": "mafā'ilun", "-uu-": "muf'ta'ilun", "u--u": "mafā'īl", "-u-u": "fā'ilāt",
    "uu-u": "fa'ilāt", "--uu": "mustaf'ilu", "----": "maf'ūlātun", "uu-u-": "mutafā'ilun",
    "u-uu-": "mafā'ilatun",
}  # fmt: skip


def feet_in(patterns: Iterable[str], script: Script) -> str:
    """A foot that has no name is given by its weights."""
    written, joint = OTHER_SCRIPTS[script].written, "'" if script == "roman" else ""
    return " ".join(
        joint.join(map(written, _SOUNDS[foot].split("'"))) if foot in _SOUNDS else foot
        for foot in patterns
    )
