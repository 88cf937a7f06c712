"""People's text, without the unseen characters that could drive a terminal or turn a line round."""

import re
import unicodedata

JOINERS = re.compile("[\u180e\u200c\u200d\U000e0020-\U000e007f]+")
"""Unseen, but part of the spelling in Persian, Mongolian and Indian scripts, and of many emoji."""

_LOOSE_JOINERS = re.compile(rf"(?<!\S){JOINERS.pattern}")


def is_text(character: str) -> bool:
    return character.isprintable() or bool(JOINERS.match(character))


def tidy(text: str) -> str:
    """One line, with single spaces and nothing unprintable. A joiner must follow a character."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join(_LOOSE_JOINERS.sub("", "".join(filter(is_text, spaced))).split())
