import json

import pytest
from corpus_support import ganjoor_export, serving

from poetstudio.corpus import download
from poetstudio.corpus.download import choose, get_poets, list_poets
from poetstudio.corpus.research.stats import totals
from poetstudio.corpus.store.poets import poets_of
from poetstudio.errors import InputError

POEM = "poets/hafez/ghazal/sh10.json"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(download, "_WAITS", (0, 0, 0))
    with serving(ganjoor_export()) as running:
        yield running


@pytest.fixture
def get(db, scanner, server):
    return lambda *names: get_poets(db, server.url, choose(list_poets(server.url), names), scanner)


def test_only_the_chosen_poets_are_fetched(get, server, tmp_path):
    assert get("حافظ").poems == 2
    assert not [path for path in server.asked if "khayyam" in path]
    assert not list(tmp_path.rglob("*.json"))
    assert get("hafez", "khayyam").poems == 1


def test_passing_faults_are_tried_again(get, server):
    server.faults[POEM] = [503, "cut", "page"]
    assert get("hafez").poems == 2


def test_a_stopped_download_goes_on(db, get, server):
    server.faults[POEM] = [500] * 4
    with pytest.raises(InputError, match=r"sh10\.json.*500"):
        get("hafez")
    assert totals(db)["poems"] == 0
    server.asked.clear()
    assert get("hafez").poems == 2
    assert set(server.asked) == {"manifest.json", POEM}
    assert poets_of(db) == [("حافظ", 726, 792)]


def test_missing_files_and_poets_are_named(get, server):
    del server.files[POEM]
    report = get("hafez", "saadi")
    assert report.poems == 1
    assert "sh10.json" in str(report.notices[0]) and "سعدی" in str(report.notices[1])


def test_a_listing_cannot_reach_outside_its_poet(get, server):
    listing = json.loads(server.files["poets/khayyam/_cat.json"])
    listing["Poems"] += [{"FullUrl": "/khayyam/../../escaped"}, {"FullUrl": "/hafez/ghazal/sh2"}]
    listing["ChildCats"] = [{"FullUrl": "/khayyam"}]
    server.files["poets/khayyam/_cat.json"] = json.dumps(listing).encode()
    assert get("khayyam").poems == 1
    assert len(server.asked) == 4


def test_a_wrong_name_or_address_is_named(get, server):
    with pytest.raises(InputError, match="no poet «hafiz»"):
        get("hafiz")
    with pytest.raises(InputError, match="no manifest"):
        list_poets(server.url + "elsewhere")
    with pytest.raises(InputError, match="not an address"):
        list_poets("ganjoor")


def test_a_host_that_forbids_only_what_it_lacks_gives_the_rest(get, server):
    server.faults[POEM] = [403] * 4
    report = get("hafez")
    assert (report.poems, server.asked[POEM]) == (1, 1)
    assert "sh10.json" in str(report.notices[0])


def test_a_host_that_forbids_everything_gives_no_half_of_a_poet(db, server, scanner):
    poets = choose(list_poets(server.url), ["hafez"])
    server.faults |= {POEM: [403] * 4, "manifest.json": [403] * 4}
    with pytest.raises(InputError, match="403"):
        get_poets(db, server.url, poets, scanner)
    assert totals(db)["poems"] == 0
