"""Choices as numbers. A choice is spelled in the words of a list that is fixed for the scenario, one action a word."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_letters, punctuation
from typing import NamedTuple

from counterfire.api.session import GameSession
from counterfire.engine import BadInput

STOP = "(stop)"
"""Ends a choice that is also the start of a longer one."""
_MOST_NUMBER = 360
_ID = re.compile(r"[a-z][a-z0-9-]{1,39}")


class Spelling(NamedTuple):
    """A choice that is partly made."""

    candidates: dict[tuple[int, ...], str]
    said: tuple[int, ...] = ()

    @property
    def choice(self) -> str | None:
        """The whole choice, once the words so far fit only one."""
        return next(iter(self.candidates.values())) if self.said and len(self.candidates) == 1 else None

    @property
    def legal(self) -> list[int]:
        return sorted({words[len(self.said)] for words in self.candidates})

    def then(self, action: int) -> "Spelling":
        if action not in self.legal:
            raise BadInput(f"action {action} is not legal now; the legal ones are {self.legal}")
        left = {words: choice for words, choice in self.candidates.items() if words[len(self.said)] == action}
        return Spelling(left, (*self.said, action)).with_forced_words()

    def with_forced_words(self) -> "Spelling":
        """Add the words that all the candidates have next, so that the agent is asked only where they differ."""
        if len(self.candidates) > 1 and len(legal := self.legal) == 1:
            return Spelling(self.candidates, (*self.said, *legal)).with_forced_words()
        return self


class Vocabulary:
    """Verbs, units, hexes, the scenario's other ids, numbers and, for whatever is left, single characters."""

    def __init__(self, session: GameSession) -> None:
        title, state = session.title, session.match.rules.set_up()
        names = [*title.analyst().census(state), *(cell.id for cell in title.board(state).cells)]
        plain = [*map(str, range(_MOST_NUMBER + 1)), *ascii_letters, *punctuation]
        ids = sorted(set(_ids(session.header.content)))
        self.words = tuple(
            dict.fromkeys([STOP, *title.verbs, *(name for name in names if " " not in name), *ids, *plain])
        )
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self.spell = lru_cache(maxsize=20_000)(self._spell)

    def begin(self, choices: Sequence[str]) -> Spelling:
        candidates: dict[tuple[int, ...], str] = {}
        for choice in choices:
            words = self.spell(choice)
            # Spaces have no word, so two choices could be spelled alike.
            while words in candidates:
                words = (*words[:-1], self._numbers["+"], 0)
            candidates[words] = choice
        return Spelling(candidates).with_forced_words()

    def _spell(self, choice: str) -> tuple[int, ...]:
        return (*(number for word in choice.split() for number in self._pieces(word)), self._numbers[STOP])

    def _pieces(self, text: str) -> Iterator[int]:
        """Split a word into known pieces: `infantry-31` is `infantry`, `-` and `31`."""
        while text:
            ends = [len(text), *(found.start() for found in re.finditer(r"\W", text))]
            whole = (text[:end] for end in sorted(ends, reverse=True) if text[:end] in self._numbers)
            piece = next(whole, text[0])
            yield self._numbers.get(piece, self._numbers["?"])
            text = text[len(piece) :]


def _ids(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        yield from _ids([*data, *data.values()])
    elif isinstance(data, list):
        for item in data:
            yield from _ids(item)
    elif isinstance(data, str) and _ID.fullmatch(data):
        yield data
