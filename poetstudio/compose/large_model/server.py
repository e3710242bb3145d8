"""The server that a person has named, and its key, which is kept only in the system's keyring."""

import json
import re
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from poetstudio.errors import InputError
from poetstudio.storage import data_folder, write_atomically
from poetstudio.translation import tr

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "poetstudio"
_LONGEST = 500  # characters of an address, a model's name or a key
_BARE_LOCAL = re.compile(r"(?:localhost|127\.0\.0\.1):\d+(?:/|$)")  # as servers print their own


class Server(NamedTuple):
    address: str  # of the API, to which /chat/completions is added
    model: str = ""
    has_key: bool = False

    @classmethod
    def at(cls, address: str, model: str = "") -> "Server":
        """From what a person has typed. An error never repeats it, as it may hold a key."""
        if _BARE_LOCAL.match(address := address.strip()):
            address = f"http://{address}"
        try:
            parts = urlsplit(address)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not (valid and address.isprintable() and " " not in address):
            raise InputError(tr("A server's address is like {}.", "http://localhost:8080/v1"))
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise InputError(tr("Leave any key or password out of the address."))
        if max(len(address), len(model)) > _LONGEST or not model.isprintable():
            raise InputError(tr("An address or a name has at most {} characters.", _LONGEST))
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return cls(f"{parts.scheme}://{parts.netloc}{path}", model.strip())

    @property
    def host(self) -> str:
        return urlsplit(self.address).netloc

    @property
    def is_local(self) -> bool:
        name = urlsplit(self.address).hostname or ""
        try:
            return ip_address(name).is_loopback
        except ValueError:
            return name == "localhost"

    @property
    def notice(self) -> str:
        """To be shown before anything is sent."""
        if self.is_local:
            return tr("When you ask, your poem is sent to {}, on this computer.", self.host)
        return tr(
            "When you ask, your poem leaves this computer and is sent to {}. Whoever runs that"
            " server can read it and keep it.",
            self.host,
        )

    def key(self) -> str:
        from keyring.errors import KeyringError

        if not self.has_key:
            return ""
        try:
            key = _keyring().get_password(_SERVICE, self.address)
        except KeyringError:
            key = None
        if not key:
            raise InputError(tr("The keyring is locked, or has no key for {}.", self.host))
        return key


def named_server() -> Server | None:
    """None until a person names one."""
    try:
        stored = json.loads(_path().read_text("utf-8"))
        server = Server.at(stored["address"], stored["model"])
        return server._replace(has_key=stored["has_key"] is True)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, KeyError, TypeError, AttributeError, InputError) as error:
        raise InputError(tr("{} is damaged. Name your server again.", _path())) from error


def name_server(server: Server, key: str = "") -> Server:
    """Without a `key`, one that was given for the same address stays."""
    old = _earlier()
    kept = bool(old and old.has_key and old.address == server.address)
    if key := key.strip():
        _store_key(server, key)
    server = server._replace(has_key=kept or bool(key))
    _path().parent.mkdir(parents=True, exist_ok=True)
    write_atomically(_path(), json.dumps(server._asdict()).encode())
    if old and old.address != server.address:
        _delete_key(old)
    return server


def forget_server() -> None:
    old = _earlier()
    _path().unlink(missing_ok=True)
    if old:
        _delete_key(old)


def _path() -> Path:
    return data_folder() / "server.json"


def _earlier() -> Server | None:
    try:
        return named_server()
    except InputError:  # a damaged file is about to be replaced
        return None


def _keyring() -> "KeyringBackend":
    """Not one of the library's fallbacks, which may be a plain file."""
    import keyring
    from keyring.core import recommended

    found = keyring.get_keyring()
    for backend in filter(recommended, getattr(found, "backends", [found])):
        return backend  # type: ignore[no-any-return]
    raise InputError(tr("This system has no keyring, and a key is kept nowhere else."))


def _store_key(server: Server, key: str) -> None:
    from keyring.errors import KeyringError

    if not re.fullmatch(f"[!-~]{{1,{_LONGEST}}}", key):
        raise InputError(tr("A key has only Latin letters, digits and signs."))
    if not (server.is_local or server.address.startswith("https:")):
        raise InputError(tr("A key is sent only over https, or to this computer."))
    try:
        _keyring().set_password(_SERVICE, server.address, key)
    except KeyringError:
        raise InputError(tr("The system's keyring did not take the key. Is it locked?")) from None


def _delete_key(server: Server) -> None:
    from keyring.errors import KeyringError

    try:
        if server.has_key and _keyring().get_password(_SERVICE, server.address):
            _keyring().delete_password(_SERVICE, server.address)
    except (KeyringError, InputError):
        raise InputError(tr("The key for {} is still in the keyring.", server.host)) from None
