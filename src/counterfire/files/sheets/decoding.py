"""From a CSV file's bytes to its text."""

import codecs
import re

from counterfire.engine import BadInput
from counterfire.engine.errors import quoted

NOT_A_SHEET = "is not a CSV, XLSX or ODS file"
_ACCENTED_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


class WrongEncoding(BadInput):
    """The file may be sound, if it is read in another encoding."""


def codec_named(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise BadInput(f"{quoted(name)} is no known encoding; write it as in cp1252, cp1250 or mac-roman") from None
    return codecs.lookup(name).name


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text and, if the file is not Unicode, the encoding that it was read in. Only such a file needs `encoding`."""
    # The server starts sooner if chardet is loaded only here.
    import chardet

    sample = _telling_words(data)
    era = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    found = chardet.detect(sample, encoding_era=era, compat_names=False)["encoding"]
    if not found:
        raise BadInput(NOT_A_SHEET)
    is_unicode = found.startswith(("utf", "ascii"))
    used = found if is_unicode else codec_named(encoding or found)
    try:
        return data.decode(used), "" if is_unicode else used
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise WrongEncoding(f"line {line} is not in the encoding {used}; choose another, or save as UTF-8") from None


def _telling_words(data: bytes) -> bytes:
    """The accented words, which plain text would outweigh when the encoding is guessed. UTF-16 is kept whole."""
    return data if b"\0" in data else b" ".join(dict.fromkeys(_ACCENTED_WORD.findall(data)))
