"""What the corpus's window offers while there are no poems."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from poetstudio.gui.common.widgets import boxed, button, label
from poetstudio.gui.corpus.transfers import Transfers
from poetstudio.translation import tr


def empty_page(transfers: Transfers) -> QWidget:
    heading = label(tr("The corpus is empty"))
    heading.setStyleSheet("font-size: 24px")
    about = label(tr("Get poets from Ganjoor, import your own files, or drop them here."), True)
    offers = (
        button(tr("Get Poets from Ganjoor…"), transfers.get_poets),
        button(tr("Import Files…"), transfers.import_files),
        button(tr("Import a Folder…"), transfers.import_folder),
    )
    for text in (heading, about):
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return boxed(None, heading, about, boxed(None, *offers, None, across=True, margin=14), None)
