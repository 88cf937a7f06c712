"""The key by which the host is known, and the tokens that hand it to a browser on the host's computer."""

import hmac
import re
from contextlib import suppress
from pathlib import Path
from secrets import choice

from counterfire.files import disk
from counterfire.service.link_secrets import hashed, new_secret

COOKIE = "host-key"
# No letter here is easily taken for another. Twenty of them are 98 bits.
_LETTERS = "abcdefghjkmnpqrstvwxyz23456789"
_LENGTH = 20


class HostKey:
    """The key is kept in a file of its own, so that a backup neither holds it nor changes it."""

    def __init__(self, folder: Path) -> None:
        self._path, self._key = folder / "host-key.txt", ""
        with suppress(OSError):
            self._key = _plain(self._path.read_text(encoding="utf-8", errors="replace"))
        if len(self._key) != _LENGTH:
            self.change()
        self._renew_tokens()

    def __str__(self) -> str:
        return "-".join(self._key[start : start + 5] for start in range(0, _LENGTH, 5))

    @property
    def cookie(self) -> str:
        """Its cookie's name. A browser shares cookies between ports, so each server needs a name of its own."""
        return f"{COOKIE}-{hashed(self._key)[:8]}"

    def fits(self, given: str) -> bool:
        return hmac.compare_digest(_plain(given), self._key)

    def single_token(self) -> str:
        """A token that works once, for the browser's command line, which the computer's other users can read."""
        self._unused.add(hashed(token := new_secret()))
        return token

    def accepts(self, token: str) -> bool:
        with suppress(KeyError):
            self._unused.remove(hashed(token))
            return True
        return hashed(token) == hashed(self.token)

    def change(self) -> None:
        key = "".join(choice(_LETTERS) for _ in range(_LENGTH))
        disk.write_whole(self._path, f"{key}\n".encode(), private=True)
        self._key = key
        self._renew_tokens()

    def _renew_tokens(self) -> None:
        self.token = new_secret()
        """The token in the link that the server prints. It lasts only for this run."""
        self._unused = set[str]()


def _plain(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower())
