import re
from itertools import product

import pytest

from poetstudio.errors import InputError
from poetstudio.prosody.fitting.automata import exact
from poetstudio.prosody.meters import catalogue, find_meter
from poetstudio.prosody.reading.lattice import END_LONG, LONG, SHORT


def accepts(meter, pattern):
    automaton, states = exact(meter), {0}
    symbols = [SHORT if beat == "u" else LONG for beat in pattern[:-1]] + [END_LONG]
    for symbol in symbols:
        states = {e.target for e in automaton.edges if e.source in states and e.accepts & symbol}
    return bool(states & automaton.finals.keys())


@pytest.mark.parametrize("lang", ["fa", "ur"])
def test_every_meter_accepts_its_own_pattern_and_names_each_foot(lang):
    meters = catalogue(lang)
    names = [name for meter in meters for name in (meter.id, *meter.aliases)]
    assert len(names) == len(set(names))
    for meter in meters:
        assert accepts(meter, meter.pattern.rstrip("u")), meter
        assert len(meter.feet.split()) == len(meter.foot_patterns), meter


def test_all_of_ganjoors_numbers_are_there():
    names = [name for meter in catalogue("fa") for name in (meter.id, *meter.aliases)]
    assert sum(name.isdigit() for name in names) == 207


@pytest.mark.parametrize(
    ("alias", "meter"), [("1199", "9"), ("24", "rubai"), ("1155", "rubai"), ("1196", "rubai")]
)
def test_a_licensed_variant_is_an_alias(alias, meter):
    assert find_meter("fa", alias).id == meter


def test_an_unknown_meter_is_named():
    with pytest.raises(InputError, match="no meter «9999»"):
        find_meter("fa", "9999")


@pytest.mark.parametrize("lang", ["fa", "ur"])
def test_the_rubai_has_its_twelve_patterns(lang):
    rubai = find_meter(lang, "rubai")
    patterns = ["".join(beats) + "-" for n in range(9, 13) for beats in product("u-", repeat=n)]
    accepted = [pattern for pattern in patterns if accepts(rubai, pattern)]
    assert len(accepted) == 12
    assert all(re.fullmatch("--(uu|-)-(-(uu|-)|u-u)--(uu|-)-", pattern) for pattern in accepted)


def test_the_first_foot_licence_runs_one_way():
    assert accepts(find_meter("fa", "30"), "-u--uu--uu-")
    assert not accepts(find_meter("fa", "6"), "uu---u---u-")


def test_the_hindi_meter_splits_only_its_even_longs():
    hindi = find_meter("ur", "hindi")
    assert accepts(hindi, "-uu" + "-" * 13)
    assert not accepts(hindi, "uu" + "-" * 14)


def test_free_verse_repeats_its_foot():
    ramal = find_meter("fa", "free-ramal")
    assert all(accepts(ramal, "-u--" * feet + "-u-") for feet in range(7))
    assert not accepts(ramal, "-u--uu---u-")
