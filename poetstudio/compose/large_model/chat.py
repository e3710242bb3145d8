"""One request to a server that speaks OpenAI's chat API. Closing the reply hangs up at once."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Generator, Sequence
from typing import Any, Literal, TypedDict

import httpx

from poetstudio.compose.large_model.server import Server
from poetstudio.errors import InputError
from poetstudio.translation import tr

PATIENCE = 300  # seconds for a whole reply; a model on a laptop may take minutes to load
_CONNECTING, _BEAT = 10, 0.1  # seconds
_MOST_BYTES = 8_000_000  # of a reply; each token comes in some 300, and a model may think aloud
_LONGEST_COMPLAINT = 300  # characters


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


def reply(server: Server, messages: Sequence[Message]) -> Generator[str, None, None]:
    """Its text, piece by piece. While it waits, a piece is empty, so the caller can give up."""
    pieces: list[str] = []
    key, deadline = server.key(), time.monotonic() + PATIENCE
    # A thread could not be woken from its read, but a task can be cancelled.
    with asyncio.Runner() as runner:
        task = runner.get_loop().create_task(_fetch(server, key, messages, pieces.append))
        while not task.done():
            if time.monotonic() > deadline:
                raise InputError(tr("{} did not finish in {} seconds.", server.host, PATIENCE))
            runner.run(asyncio.wait([task], timeout=_BEAT))
            text, pieces[:] = "".join(pieces), []
            yield text
        if trouble := task.result():
            raise InputError(trouble)


async def _fetch(
    server: Server, key: str, messages: Sequence[Message], take: Callable[[str], None]
) -> str:
    """What went wrong, if anything. Length and temperature are left unset: servers name the one
    differently, and some models refuse the other."""
    body = {"messages": messages, "stream": True} | (
        {"model": server.model} if server.model else {}
    )
    headers = {"Accept-Encoding": "identity"} | ({"Authorization": f"Bearer {key}"} if key else {})
    try:
        async with (
            # A proxy must not carry off what is meant for this computer. No redirect is followed.
            httpx.AsyncClient(
                timeout=httpx.Timeout(None, connect=_CONNECTING), trust_env=not server.is_local
            ) as client,
            client.stream(
                "POST", f"{server.address}/chat/completions", json=body, headers=headers
            ) as response,
        ):
            return await _read(response, server, key, take)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        cause = str(error) or type(error).__name__
        return tr("{} could not be reached ({}). Is its server running?", server.host, cause)
    except httpx.HTTPError:
        return tr("{} broke off its answer.", server.host)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return tr("{} does not answer as a server of OpenAI's chat API does.", server.host)


async def _read(
    response: httpx.Response, server: Server, key: str, take: Callable[[str], None]
) -> str:
    lines = _lines(response)
    if response.is_success and "event-stream" in response.headers.get("content-type", ""):
        async for line in lines:
            field, _, data = line.partition(":")
            if data.strip() == "[DONE]":
                break
            if field in ("data", "error") and data.strip():
                event = json.loads(data)
                if field == "error" or event.get("error"):
                    return tr("{} gave an error: {}", server.host, _complaint(data, key))
                for choice in event["choices"][:1]:  # the one with the token counts has none
                    take(_content(choice.get("delta")))
        return ""
    text = "\n".join([line async for line in lines])
    if response.is_success:
        take(_content(json.loads(text)["choices"][0]["message"]))
        return ""
    if response.status_code in (401, 403):  # its own words may quote a part of the key
        return tr("{} wants a key, or has refused yours.", server.host)
    if response.is_redirect:
        return tr("{} points to another address, which is not followed.", server.host)
    cause = f"{response.status_code} {_complaint(text, key)}"
    return tr("{} gave an error: {}", server.host, cause)


async def _lines(response: httpx.Response) -> AsyncIterator[str]:
    rest, size = b"", 0
    async for chunk in response.aiter_raw():
        if (size := size + len(chunk)) > _MOST_BYTES:
            raise ValueError(size)
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            yield line.decode("utf-8", "replace")
    yield rest.decode("utf-8", "replace")


def _content(message: Any) -> str:
    content = (message or {}).get("content") or ""
    return content.encode("utf-8", "replace").decode()


def _complaint(text: str, key: str) -> str:
    """The server's own words, made safe to show."""
    try:
        body = json.loads(text)
        error = body.get("error", body)
        text = str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, AttributeError):
        pass
    text = " ".join((text.replace(key, "…") if key else text).split())
    return "".join(filter(str.isprintable, text[:_LONGEST_COMPLAINT]))
