"""Bytes on disk: bounded reads, whole writes, and errors in plain words."""

import json
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from secrets import token_hex

from counterfire.engine import BadInput, Json
from counterfire.files.extent import TOO_DEEP, check_extent

fcntl = import_module("fcntl") if os.name == "posix" else None

MEGABYTE = 1024 * 1024
MAX_TOML_BYTES = MEGABYTE
MAX_TOML_VALUES = 20_000

_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{50}}")
"""The parser's time grows with the square of a key's parts. A row of a map can look like a key, of up to 49."""
_CURLY = "[\u2018-\u201f«»]"
_CURLY_ROUND_A_VALUE = re.compile(rf"[=,\[{{]\s*+{_CURLY}|{_CURLY}\s*+(?:$|[=,\]}}#])")
_QUOTED = re.compile(r'"[^"]*+"(?=\s*+(?:$|[,=.#\]}]))|(?<!\S)# .*')


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise BadInput("is not a name that a file can have") from None
    check_size(len(data), limit)
    return data


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(f"is larger than the limit of {limit // MEGABYTE} MB")


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows tools write."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text; if this is the right file, save it as UTF-8") from None


def read_toml(path: Path) -> Json:
    return parse_toml(read_bytes(path, MAX_TOML_BYTES))


def parse_toml(data: bytes) -> Json:
    check_size(len(data), MAX_TOML_BYTES)
    text = decode(data)
    if _LONG_KEY.search(text):
        raise BadInput(TOO_DEEP)
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(f"is not valid TOML: {_explained(text, error)}") from None
    check_extent(parsed, MAX_TOML_VALUES)
    return parsed


def _explained(text: str, error: ValueError) -> str:
    """The parser's own message points elsewhere for what came with pasted text, and for a number that begins with 0."""
    place, lines = re.search(r"at line (\d+)", str(error)), text.split("\n")
    number = int(place[1]) if place else len(lines)
    # A long text whose closing quotes are curly runs on, so the parser stops some way after them.
    closings = (n for n, line in enumerate(lines[:number], 1) if re.search("[“”]{3}", line))
    unquoted = _QUOTED.sub("", lines[number - 1])
    if curly := next(closings, number if _CURLY_ROUND_A_VALUE.search(unquoted) else 0):
        return f'line {curly} has curly quotes (“ ”), as a word processor types; change them to straight ones (")'
    if "\u00a0" in unquoted:
        return f"line {number} has a no-break space, as text that is copied from a web page may; type its spaces again"
    if unquoted.startswith("```"):
        return f"line {number} has the marks ``` that a chat puts round a file; delete such lines"
    bare = re.search(r"[=,\[] ?(0[0-9]{1,5})\b", unquoted)
    return f'{error}; put {bare[1]} in quotation marks, as "{bare[1]}"' if bare else str(error)


def write_whole(path: Path, data: bytes | Iterable[bytes], private: bool = False) -> None:
    """Write beside the file and then swap, so that neither a failure nor a power cut loses what was there."""
    scratch = path.parent / f".{token_hex(8)}.tmp"
    with _writing(path):
        try:
            scratch.touch(0o600 if private else 0o666)
            with scratch.open("wb") as file:
                if not private:
                    with suppress(OSError):
                        scratch.chmod(path.stat().st_mode & 0o777 | 0o200)
                file.writelines([data] if isinstance(data, bytes) else data)
            put_in_place(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)


def append(path: Path, data: bytes) -> None:
    with _writing(path), path.open("ab") as file:
        file.write(data)
        file.flush()
        _flush(file.fileno())
        flush_folder(path.parent)


def put_in_place(finished: Path, path: Path) -> None:
    """Rename a file once all of it is on the disk."""
    with finished.open("r+b") as file:
        _flush(file.fileno())
    finished.replace(path)
    flush_folder(path.parent)


def flush_folder(folder: Path) -> None:
    """So that a new name in it lasts. Windows and some file systems have no such thing."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def make_private(path: Path) -> None:
    """For its owner alone, where the file system knows of owners."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)


def _flush(descriptor: int) -> None:
    # On macOS a plain fsync stops at the drive's cache. Not every file system there can do better.
    if fcntl and (full := getattr(fcntl, "F_FULLFSYNC", None)):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full)
            return
    os.fsync(descriptor)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from None
