"""Urdu's names of feet, meters and poets, for those who do not read the Arabic script."""

import re
from functools import lru_cache

from poetstudio.script.scripts import OTHER_SCRIPTS, Script

# The sounds are those of `script.sounds`. An apostrophe parts syllables, mostly at an ع.
_FEET = {
    "فع": "fe", "فعَل": "fa'al", "فعْلن": "felun", "فع‌لن": "felun", "فعِلن": "fa'ilun",
    "فاعلن": "fā'ilun", "فعولن": "fa'ūlun", "مفعول": "maf'ūl", "مفعولن": "maf'ūlun",
    "فعول": "fa'ūl", "فاعلُ": "fā'ilu", "فاع": "fā", "فاعلاتن": "fā'ilātun", "فعلاتن": "fa'ilātun",
    "مفاعیلن": "mafā'īlun", "مستفعلن": "mustaf'ilun", "مفاعلن": "mafā'ilun",
    "مفتعلن": "mufta'ilun", "مفاعیل": "mafā'īl", "فاعلات": "fā'ilāt", "فعلات": "fa'ilāt",
    "مستفعلُ": "mustaf'ilu", "مفعولاتن": "maf'ūlātun", "متفاعلن": "mutafā'ilun",
    "مفاعلتن": "mafā'ilatun", "مفاعلاتن": "mafā'ilātun",
}  # fmt: skip
_METERS = {
    "رمل": "ramal", "ہزج": "hazaj", "رجز": "rajaz", "خفیف": "xafīf", "سریع": "sarī",
    "متدارک": "mutadārik", "متقارب": "mutaqārib", "مجتث": "mujtas", "مضارع": "muzāre",
    "منسرح": "munsarih", "کامل": "kāmil", "مربع": "murabba", "مسدس": "musaddas",
    "مثمن": "musamman", "مضاعف": "muzā'af", "سالم": "sālim", "اثلم": "aslam", "اخرب": "axrab",
    "اشتر": "aštar", "محذوف": "mahzūf", "مخبون": "maxbūn", "مشکول": "maškūl", "مطوی": "matvī",
    "مقبوض": "maqbūz", "مقطوع": "maqtū", "منحور": "manhūr", "مکسوف": "maksūf", "مکفوف": "makfūf",
    "بحر": "bahr", "ہندی": "hindī", "ماترا": "mātrā", "زمزمہ": "zamzama", "دوہا": "dohā",
    "چوپائی": "caupāī", "رباعی": "rubāī", "ماہیا": "māhiyā", "آزاد": "āzād", "نظم": "nazm",
    "اور": "aur", "نئی": "na'ī",
}  # fmt: skip
_POETS = {
    "غالب": "ġālib", "میر": "mīr", "اقبال": "iqbāl", "مومن": "momin", "ابن": "ibne", "انشا": "inšā",
    "جگر": "jigar", "مرادآبادی": "murādābādī", "نظیر": "nazīr", "اکبرآبادی": "akbarābādī",
    "مخدوم": "maxdūm", "محی": "muhī", "الدین": "uddīn",
}  # fmt: skip
_SOUNDS = _FEET | _METERS | _POETS
_TERM = re.compile(r"[^\s()،]+")


@lru_cache(maxsize=1000)
def terms_in(text: str, script: Script) -> str:
    """A word that is none of these terms stays as it is."""
    if script == "arabic":
        return text

    def written(term: re.Match[str]) -> str:
        return sounds_in(_SOUNDS[term[0]], script) if term[0] in _SOUNDS else term[0]

    return _TERM.sub(written, text).replace("،", ",")


def sounds_in(sounds: str, script: Script) -> str:
    """Words that are given by their sounds, with hyphens round any izafat."""
    rules, apostrophe = OTHER_SCRIPTS[script], "'" if script == "roman" else ""
    return re.sub("[^ '/-]+", lambda part: rules.written(part[0]), sounds).replace("'", apostrophe)
