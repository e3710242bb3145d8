"""What pointing at a marked word says."""

from html import escape

from poetstudio.gui.common.locale import direction
from poetstudio.gui.verse.notation import Flag
from poetstudio.translation import tr


def tooltip(flag: Flag) -> str:
    """As rich text."""
    name = {
        "fault": tr("Meter"),
        "rhyme-fault": tr("Rhyme"),
        "remark": tr("Note"),
        "guess": tr("Guess"),
        "pin": tr("Your reading"),
        "rare": tr("Rare licence"),
        "licence": tr("Licence"),
        "qafia": tr("Qafia"),
        "radif": tr("Radif"),
    }[flag.kind]
    html = f"<b>{name}</b>" + (f": {escape(flag.message)}" if flag.message else "")
    if flag.kind in ("guess", "pin"):
        html += "<br>" + tr("To change it, right-click and choose Read This Word As.")
    return f'<p dir="{direction()}" style="margin:2px 0">{html}</p>'
