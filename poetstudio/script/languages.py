"""The languages of verse."""

from typing import get_args

from poetstudio.script.letters import Lang

LANGS: tuple[Lang, ...] = get_args(Lang)
