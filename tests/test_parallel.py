import os
import subprocess
import sys

import pytest

from poetstudio.parallel import on_every_core


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)


@pytest.mark.parametrize(("count", "alone"), [(0, 0), (3, 5), (5, 5), (200, 0), (200, 7)])
def test_results_come_in_order(count, alone):
    assert list(on_every_core(str, range(count), alone)) == list(map(str, range(count)))


def test_a_helpers_error_is_raised():
    with pytest.raises(ValueError, match="five"):
        list(on_every_core(int, ["five"]))


def test_helpers_end_when_the_command_is_killed():
    script = (
        "import itertools, os, time\n"
        "os.sched_getaffinity = lambda _: {0, 1}\n"
        "from poetstudio.parallel import on_every_core\n"
        "for _ in on_every_core(time.sleep, itertools.repeat(0.01)): print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as command:
        assert command.stdout.readline()
        command.kill()
        # The pipe stays open for as long as a helper lives.
        assert not command.communicate(timeout=30)[0].strip()
