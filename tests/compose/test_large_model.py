"""Asking a scripted server for lines, and keeping its key."""

import json

import keyring
import pytest
from chat_support import HANG, chat_server, events
from click.testing import CliRunner
from keyring.backend import KeyringBackend
from verse import HAFEZ

from poetstudio.cli import main
from poetstudio.compose.composer import Composer
from poetstudio.compose.large_model import chat
from poetstudio.compose.large_model.asking import Answer, ask
from poetstudio.compose.large_model.rounds import ROUNDS
from poetstudio.compose.large_model.server import Server, forget_server, name_server, named_server
from poetstudio.compose.options import SuggestionOptions
from poetstudio.errors import InputError
from poetstudio.storage import data_folder

KEY = "sk-only-a-test"
NEAR_MISS = "چون ندیدند حقیقت راه افسانه زدند"
UNRHYMED = HAFEZ[6]
STREAM = {"Content-Type": "text/event-stream"}


class Memory(KeyringBackend):
    priority = 0  # so that no other test's search for a keyring finds it

    def __init__(self, priority):
        self.keys, self.priority = {}, priority

    def get_password(self, service, username):
        return self.keys.get(username)

    def set_password(self, service, username, password):
        self.keys[username] = password

    def delete_password(self, service, username):
        del self.keys[username]


@pytest.fixture
def keys(monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend := Memory(5))
    return backend


@pytest.fixture(scope="module")
def composer(scanner):
    return Composer(scanner)


@pytest.fixture
def line(composer):
    return composer.next_line(HAFEZ[:5])


def answers(script, line, count=5, server=None, **more):
    parts = ask(server or Server.at(script.address), line, count, **more)
    return [part for part in parts if isinstance(part, Answer)]


def test_a_line_that_lacks_a_word_to_use_is_sent_back(composer):
    line = composer.next_line(HAFEZ[:5], SuggestionOptions(words="قرعه"))
    with chat_server(f"{HAFEZ[7]}\n{HAFEZ[5].replace('قرعهٔ', 'قرعه')}") as script:
        assert [answer.text.split()[0] for answer in answers(script, line)] == ["قرعه"]
    first, second, _ = script.asked
    assert "must have these words, spelled so: قرعه" in first["messages"][1]["content"]
    assert "it lacks قرعه" in second["messages"][-1]["content"]


def test_only_lines_that_scan_and_rhyme_are_shown_and_near_misses_are_mended(line):
    reply = (
        f"<think>{HAFEZ[5].replace('دیوانه', 'فرزانه')}\n</think>Here they are:\n"
        f"1. **{HAFEZ[5]}** (The lot fell)\n۲) {NEAR_MISS} / {UNRHYMED}\n{HAFEZ[3]}\n"
        + HAFEZ[5].replace(" من ", " <img src=x> دل ")
    )
    with chat_server(reply) as script:
        assert answers(script, line) == [(HAFEZ[5], False), (HAFEZ[7], True)]
    first, second, _ = script.asked
    assert (first["path"], first["key"], first["stream"]) == ("/v1/chat/completions", None, True)
    assert all(text in first["messages"][1]["content"] for text in (HAFEZ[4], "«زدند»", "مستانه"))
    told = second["messages"][-1]["content"]
    assert f"{NEAR_MISS}\n    it scans" in told
    assert f"{UNRHYMED}\n    it does not keep the rhyme" in told


def test_a_model_that_never_writes_verse_is_asked_a_bounded_number_of_times(line):
    with chat_server("I cannot help with that.") as script:
        assert answers(script, line) == []
    assert len(script.asked) == ROUNDS


def test_a_line_comes_before_the_reply_ends_and_enough_lines_end_it(line):
    with chat_server([HAFEZ[5] + "\n", HANG]) as script:
        assert answers(script, line, count=1) == [(HAFEZ[5], False)]
        assert script.hung_up.wait(30)


def test_giving_up_hangs_up_on_a_silent_server(line):
    with chat_server(HANG) as script:
        asking = ask(Server.at(script.address), line, 1)
        while not script.asked:
            next(asking)
        asking.close()
        assert script.hung_up.wait(30)


def test_a_begun_line_keeps_the_poets_own_typing(composer):
    line = composer.next_line([*HAFEZ[:5], "قُرعهٔ كار"])
    with chat_server(f"{HAFEZ[5]}\nبه نام من فرزانه زدند") as script:
        found = [answer.text for answer in answers(script, line, 2)]
    assert found == [f"قُرعهٔ كار به نام من {word} زدند" for word in ("دیوانه", "فرزانه")]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((401, {}, f'{{"error": {{"message": "bad key {KEY[:6]}"}}}}'), "has refused yours"),
        ((404, {}, '{"error": "model «x» not found"}'), "404 model «x» not found"),
        ((500, {}, f"\x1b[2Jno luck with {KEY}"), r"500 \[2Jno luck with …"),
        ((307, {"Location": "/elsewhere"}, ""), "not followed"),
        ((200, {}, "<html>"), "does not answer as"),
        ((200, STREAM, 'data: {"choices": 3}\n\n'), "does not answer as"),
        ((200, STREAM, events("a") + 'data: {"error": {"message": "full"}}\n\n'), "error: full"),
        ((200, STREAM | {"Content-Length": "9999"}, events("a")), "broke off"),
        (HANG, "did not finish"),
    ],
)
def test_a_failure_is_told_plainly_and_without_the_key(line, keys, monkeypatch, reply, message):
    monkeypatch.setattr(chat, "PATIENCE", 0.5 if reply is HANG else 60)
    with chat_server(reply) as script, pytest.raises(InputError, match=message) as raised:
        answers(script, line, server=name_server(Server.at(script.address), KEY))
    assert KEY[:6] not in str(raised.value)
    assert [request["key"] for request in script.asked] in ([f"Bearer {KEY}"], [])


def test_a_reply_that_is_not_streamed_is_read_too(line):
    body = json.dumps({"choices": [{"message": {"content": HAFEZ[5]}}]})
    with chat_server((200, {"Content-Type": "application/json"}, body)) as script:
        assert answers(script, line, 1) == [(HAFEZ[5], False)]


def test_a_key_lies_only_in_the_keyring_and_goes_with_its_server(keys):
    assert named_server() is None
    first = name_server(Server.at("https://one.invalid/v1/chat/completions", "m"), KEY)
    assert named_server() == first == ("https://one.invalid/v1", "m", True)
    assert KEY not in (data_folder() / "server.json").read_text()
    assert name_server(Server.at("https://one.invalid", "other")).key() == KEY
    assert (name_server(Server.at("https://two.invalid")).key(), keys.keys) == ("", {})
    name_server(first, KEY)
    forget_server()
    assert (named_server(), keys.keys) == (None, {})


@pytest.mark.parametrize(
    ("address", "key", "priority", "message"),
    [
        ("one.invalid:8080", "", 5, "is like"),
        ("http://localhost:port", "", 5, "is like"),
        (f"https://me:{KEY}@one.invalid", "", 5, "Leave any key"),
        ("http://one.invalid", KEY, 5, "only over https"),
        ("https://one.invalid", f"{KEY}\nX: y", 5, "only Latin"),
        ("https://one.invalid", KEY, 0.5, "no keyring"),
    ],
)
def test_an_unsafe_address_key_or_keyring_is_refused(keys, address, key, priority, message):
    keys.priority = priority
    with pytest.raises(InputError, match=message) as raised:
        name_server(Server.at(address), key)
    assert (KEY in str(raised.value), named_server(), keys.keys) == (False, None, {})


def test_the_command_asks_only_when_told_to_and_says_where_the_poem_goes():
    def run(*arguments):
        return CliRunner().invoke(main, arguments, "\n".join(HAFEZ[:5]), catch_exceptions=False)

    assert "Name your large model's server first" in run("continue", "--ask").stderr
    with chat_server(HAFEZ[5]) as script:
        run("server", script.address, "--model", "small")
        assert run("continue", "--count=1").stdout
        assert script.asked == []
        result = run("continue", "--ask", "--thought=قرعه", "--count=1", "--format=jsonl")
    assert json.loads(result.stdout) == {"poem": 0, "text": HAFEZ[5], "mended": False}
    assert "your poem is sent to 127.0.0.1" in result.stderr
    assert script.asked[0]["model"] == "small"
    assert "It must say this: قرعه" in script.asked[0]["messages"][1]["content"]


@pytest.mark.parametrize("typed", ["127.0.0.1:11434", "localhost:1234/v1"])
def test_an_address_on_this_computer_needs_no_scheme(typed):
    assert Server.at(typed).address == f"http://{typed.removesuffix('/v1')}/v1"
