"""The fonts that every PDF viewer has are Western European. Other letters are spelled in those, and never lost."""

from unicodedata import category, normalize

from anyascii import anyascii

RESPELLED = "Names in other alphabets are spelled here in Latin letters, since the fonts on these pages lack them."


def printable(words: str) -> str:
    return "".join(map(_printable, normalize("NFC", words)))


def needs_respelling(words: str) -> bool:
    return any(letter.isalpha() and not _in_the_fonts(letter) for letter in set(normalize("NFC", words)))


def _printable(letter: str) -> str:
    if letter.isspace():
        return letter if letter == "\n" else " "
    if category(letter) in ("Cc", "Cf"):
        return ""
    return letter if _in_the_fonts(letter) else anyascii(letter) or "?" * (category(letter) != "Mn")


def _in_the_fonts(letter: str) -> bool:
    return bool(letter.encode("cp1252", "ignore"))
