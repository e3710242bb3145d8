"""A profile for each language."""

from poetstudio.prosody.languages.fa import PERSIAN
from poetstudio.prosody.languages.profile import Language
from poetstudio.prosody.languages.ur import URDU
from poetstudio.script.letters import Lang

LANGUAGES: dict[Lang, Language] = {language.code: language for language in (PERSIAN, URDU)}
