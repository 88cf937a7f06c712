"""Matches each row of a sheet to a game of the campaign. The surest evidence is tried first."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from hashlib import sha256
from typing import Literal, NamedTuple, TypeVar

from counterfire.campaign.results import Fighter, Result
from counterfire.campaign.sheets import likeness
from counterfire.campaign.sheets.answers import second_answers
from counterfire.campaign.sheets.likeness import Called, content, near, pair_off
from counterfire.campaign.sheets.memory import KnownRow
from counterfire.campaign.sheets.rows import SheetGames
from counterfire.campaign.state import Campaign
from counterfire.campaign.terms import TURNS, name_key

T = TypeVar("T")

_MOST_RESEMBLED = 50


class Twin(NamedTuple):
    """The other report of a row's game."""

    kind: Literal["game", "row"]
    number: int


class Matching:
    """Its tables are keyed by row. `results` are the sheet's, with the campaign's numbers for their players."""

    def __init__(self, campaign: Campaign, sheet: SheetGames, results: dict[int, Result], called: Called) -> None:
        self._campaign, self._sheet, self._called = campaign, sheet, called
        self.results = results
        self.known = {key: row._replace(result=self._today(row.result)) for key, row in campaign.sheets.rows.items()}
        self.keys: dict[int, str] = {}
        """For each row that an earlier import brought, its key."""
        self.games: dict[int, int] = {}
        """For each row whose game the campaign has or once had, that game's number."""
        self.seconds: dict[int, int] = {}
        """For each second report of another row's game, that other row."""
        self.disagreeing: set[int] = set()
        """Rows that are only close to a game that was entered by hand."""
        self.left_out: dict[int, str] = {}
        """Rows that an earlier import left out, each with its fingerprint."""
        self._claimed: set[int] = set()
        self._batches: set[int] = set()
        """The imports that came from this very sheet."""
        self._match()

    def vanished(self) -> dict[str, KnownRow]:
        """The remembered rows that this sheet lacks. There are none if the sheet was never imported before."""
        return {key: row for key, row in self._absent().items() if not row.gone} if self._batches else {}

    def is_of_this_sheet(self, row: KnownRow) -> bool:
        return row.batch in self._batches

    def resemblances(self, rows: Mapping[int, Result]) -> dict[int, Twin]:
        """For each row that may be a repeat, the game or row that it resembles."""
        met: dict[frozenset[int], list[tuple[Result, Twin]]] = defaultdict(list)
        for game, result in self._campaign.results.items():
            met[frozenset(result.players)].append((result, Twin("game", game)))
        found = {}
        for row, result in rows.items():
            earlier = met[frozenset(result.players)]
            if twin := next((twin for other, twin in earlier[:-_MOST_RESEMBLED:-1] if result.resembles(other)), None):
                found[row] = twin
            earlier.append((result, Twin("row", row)))
        return found

    def _match(self) -> None:
        stamps, reporters = self._sheet.stamps, {row: result.a.player for row, result in self.results.items()}
        self._recognise(self._equal(self._absent_by(lambda known: known.stamp), stamps.get))
        self._recognise(self._by_stamp())
        self._recognise(self._equal(self._absent_by(lambda known: known.result.a.player), reporters.get))
        self._recognise(self._equal(self._absent_by(lambda known: None)))
        self._find_left_out()
        for row, game in self._equal(((None, content(result)), game) for game, result in self._unclaimed()):
            self._claim(row, game)
        self._recognise(self._by_likeness())
        self._pair_answers()
        for row, game in pair_off(near(self._unmatched(), self._unclaimed(), likeness.disagreement)).items():
            self._claim(row, game)
            self.disagreeing.add(row)
            if game in self._campaign.results:
                self._settle_turn(row, self._campaign.results[game])
        self._find_edited_left_out()

    def _today(self, result: Result) -> Result:
        return self._campaign.scored(result).renumbered(self._campaign.now_called)

    def _unmatched(self) -> dict[int, Result]:
        placed = self.games.keys() | self.seconds.keys() | self.left_out.keys()
        return {row: result for row, result in self.results.items() if row not in placed}

    def _absent(self) -> dict[str, KnownRow]:
        present = set(self.keys.values())
        return {key: row for key, row in self.known.items() if key not in present and self._is_free(row)}

    def _absent_by(self, mark: Callable[[KnownRow], Hashable]) -> Iterator[tuple[Hashable, str]]:
        for key, known in sorted(self._absent().items(), key=lambda entry: entry[1].gone):
            yield (mark(known), content(known.result)), key

    def _is_free(self, row: KnownRow) -> bool:
        return row.repeat or row.game not in self._claimed

    def _unclaimed(self) -> list[tuple[int, Result]]:
        """Every version, past and present, of the games that no row has been matched to."""
        versions = (*self._campaign.results.items(), *self._campaign.superseded)
        return [(game, self._today(result)) for game, result in versions if game not in self._claimed]

    def _equal(
        self, signs: Iterable[tuple[Hashable, T]], mark: Callable[[int], Hashable] = lambda row: None
    ) -> list[tuple[int, T]]:
        """Pair each unmatched row with an item of the same mark and content. A row with no turn matches any turn."""
        waiting: dict[Hashable, deque[T]] = defaultdict(deque)
        for sign, thing in signs:
            waiting[sign].append(thing)
        found, taken = [], set()
        for row, result in self._unmatched().items() if waiting else ():
            turns = TURNS if row in self._sheet.turnless else ()
            for reading in [result.model_copy(update={"turn": turn}) for turn in turns] or [result]:
                queue = waiting[mark(row), content(reading)]
                while queue and queue[0] in taken:
                    queue.popleft()
                if queue:
                    found.append((row, queue[0]))
                    taken.add(queue[0])
                    self.results[row] = reading
                    break
        return found

    def _recognise(self, pairs: Iterable[tuple[int, str]]) -> None:
        for row, key in pairs:
            known, result = self.known[key], self.results[row]
            if self._is_free(known) and (not known.repeat or self._has_same_players(known, result)):
                self.keys[row], self.games[row] = key, known.game
                self._settle_turn(row, known.result)
                self._claimed |= set() if known.repeat else {known.game}
                self._batches.add(known.batch)

    def _settle_turn(self, row: int, game: Result) -> None:
        if row in self._sheet.turnless:
            self.results[row] = self.results[row].model_copy(update={"turn": game.turn})

    def _has_same_players(self, known: KnownRow, result: Result) -> bool:
        names = zip(known.result.players, likeness.aligned(result, known.result).players, strict=True)
        return all(likeness.spelt_alike(self._called(old), self._called(new)) for old, new in names)

    def _claim(self, row: int, game: int) -> None:
        self.games[row] = game
        self._claimed.add(game)

    def _edit_size(self, old: Result, new: Result) -> int | None:
        return likeness.edit_size(old, new, self._called)

    def _by_stamp(self) -> Iterable[tuple[int, str]]:
        """Match rows by timestamp. Answers can share one, above all if it has no seconds, so the likest are paired."""
        stamped = defaultdict(list)
        for key, known in self._absent().items():
            stamped[known.stamp].append(key)
        pairs = [
            (self._edit_size(self.known[key].result, result) or 99, row, key)
            for row, result in self._unmatched().items()
            if row in self._sheet.stamps
            for key in stamped[self._sheet.stamps[row]][:_MOST_RESEMBLED]
        ]
        return pair_off(sorted(pairs)).items()

    def _by_likeness(self) -> Iterable[tuple[int, str]]:
        """Match rows to remembered rows that they may be edits of.

        A club may start a new sheet each week, and a rematch there is no edit. So an earlier import with no row left in
        this sheet counts only if half of its rows have a close match here.
        """
        absent = {key: row for key, row in self._absent().items() if not row.gone}
        pairs = pair_off(
            (size, row, key)
            for size, row, key in near(
                self._unmatched(), ((key, absent[key].result) for key in absent), self._edit_size
            )
            if size <= (likeness.RELATED if self.is_of_this_sheet(absent[key]) else likeness.CLOSE)
        )
        sizes = Counter(row.batch for row in absent.values())
        found = Counter(absent[key].batch for key in pairs.values())
        batches = self._batches | {batch for batch in found if 2 * found[batch] + bool(self._batches) > sizes[batch]}
        return [(row, key) for row, key in pairs.items() if absent[key].batch in batches]

    def _pair_answers(self) -> None:
        answered = {self.games[row] for row, key in self.keys.items() if self.known[key].repeat}
        single = {row: self.results[row] for row, game in self.games.items() if game not in answered}
        answers = dict(sorted((single | self._unmatched()).items()))
        self.seconds = second_answers(answers, self._sheet.is_form, single)
        for second, first in self.seconds.items():
            self._settle_turn(second, self.results[first])

    def _find_left_out(self) -> None:
        if left_out := self._campaign.sheets.left_out:
            rows = self._unmatched()
            self.left_out = {
                row: key for row, key in _fingerprints(self._sheet).items() if key in left_out and row in rows
            }

    def _find_edited_left_out(self) -> None:
        """Find left-out rows whose fingerprint an edit has changed. They still resemble a game, as they did then."""
        batches = self._campaign.sheets.left_out
        present = set(self.left_out.values())
        missing = [key for key, batch in batches.items() if batch in self._batches and key not in present]
        for key, row in zip(missing, self.resemblances(self._unmatched()) if missing else (), strict=False):
            self.left_out[row] = key


def _fingerprints(sheet: SheetGames) -> dict[int, str]:
    """A hash of each row, numbered if rows are equal. Campaigns store these, so the formula must not change."""

    def part(fighter: Fighter) -> str:
        figures = likeness.figures_of(fighter) if fighter.facts else fighter.experience
        return f"{fighter.side}|{name_key(sheet.names[fighter.player])}|{figures}"

    seen: Counter[str] = Counter()
    fingerprints = {}
    for row, result in sheet.results.items():
        fighters = sorted((part(result.a), part(result.b)))
        text = "|".join((str(result.date), str(result.turn), result.route, result.outcome, *fighters))
        digest = sha256(text.encode()).hexdigest()[:20]
        seen[digest] += 1
        fingerprints[row] = f"{digest}-{seen[digest]}"
    return fingerprints
