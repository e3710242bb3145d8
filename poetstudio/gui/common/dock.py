"""A dock beside the page, whose widget is built when it is first shown."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QWidget

from poetstudio.gui.common.widgets import boxed

_NARROWEST = 270  # pixels; in less, the inspector breaks words


class Dock(QDockWidget):
    """`name` is also that of the preference which shows it."""

    def __init__(self, title: str, name: str, build: Callable[[], QWidget]) -> None:
        super().__init__(title)
        self.name, self._build = name, build
        self.setObjectName(f"{name}-dock")
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setMinimumWidth(_NARROWEST)
        self.setTitleBarWidget(boxed())  # none
        self.toggleViewAction().setVisible(False)
        self.visibilityChanged.connect(self._follow_front)

    @property
    def in_front(self) -> bool:
        """Qt keeps the docks of the other tabs visible, but far to the left of the window."""
        return self.isVisible() and self.geometry().right() > 0

    def take_focus(self) -> None:
        for part in self.findChildren(QWidget):
            if part.isVisible() and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
                part.setFocus(Qt.FocusReason.TabFocusReason)
                return

    def present(self, wanted: bool) -> None:
        """Shows or hides it. One that was hidden comes to the front of its tabs."""
        if wanted and self.widget() is None:
            policy = (panel := self._build()).sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # or its dock would shrink behind another
            panel.setSizePolicy(policy)
            self.setWidget(panel)
        if wanted and self.isHidden():
            self.show()
            self.raise_()
        elif not wanted:
            self.hide()

    def _follow_front(self, in_front: bool) -> None:
        """A panel that is hidden does no work, and so one behind another tab is hidden."""
        if panel := self.widget():
            panel.setVisible(in_front)
