"""What a sheet would do to a campaign, line by line. Importing the same sheet twice does nothing."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Literal

from counterfire.campaign.changes.sheets import Imported, Link
from counterfire.campaign.players import Player
from counterfire.campaign.results import Result
from counterfire.campaign.sheets.likeness import aligned, content, spelt_alike, with_edits
from counterfire.campaign.sheets.matching import Matching, Twin
from counterfire.campaign.sheets.memory import Habits, KnownRow
from counterfire.campaign.sheets.rows import Fault, SheetGames
from counterfire.campaign.state import Campaign
from counterfire.files.gc_pause import gc_paused

Status = Literal["new", "changed", "repeated", "vanished", "unchanged"]
Action = Literal["add", "update", "skip", "strike"]


@dataclass(frozen=True, slots=True)
class Line:
    """A row of the sheet, or a game whose row has vanished."""

    status: Status
    row: int | None
    result: Result
    """The game as the row gives it."""
    twin: Twin | None = None
    """The game or row that this row reports too, or that a new row resembles."""
    actions: tuple[Action, ...] = ("skip",)
    """What the organiser may do with it. The first is the default."""
    was: Result | None = None
    """The twin's result, if it differs from the row's."""
    edited: Result | None = None
    """What an update would make of the game, if that is not simply the row."""
    key: str = ""
    """The key under which the campaign remembers the row."""

    @property
    def id(self) -> str:
        return f"row-{self.row}" if self.row or not self.twin else f"game-{self.twin.number}"

    @property
    def shown(self) -> Result:
        return self.edited or (aligned(self.result, self.was) if self.was else self.result)

    def action(self, choices: Mapping[str, str]) -> Action:
        return next((action for action in self.actions if action == choices.get(self.id)), self.actions[0])


@dataclass(frozen=True, slots=True)
class Plan:
    campaign: Campaign
    sheet: SheetGames
    lines: list[Line]
    newcomers: dict[int, Player]
    faults: list[Fault]
    known: dict[str, KnownRow]
    gone: tuple[str, ...]

    @property
    def starts_turn(self) -> int | None:
        """The latest turn in the sheet, if the campaign has not come to it."""
        latest = max((line.shown.turn for line in self.lines if line.status in ("new", "changed")), default=0)
        return latest if latest > self.campaign.promotions else None

    @property
    def digest(self) -> str:
        """A hash of the plan, to check that it has not changed since the preview."""
        lines = [(line.id, line.status, line.twin, line.actions) for line in self.lines]
        return sha256(repr(lines).encode()).hexdigest()[:20]

    def name(self, player: int) -> str:
        return (self.newcomers.get(player) or self.campaign.player(player)).name

    def change(
        self, columns: Mapping[str, str], choices: Mapping[str, str] | None = None, habits: Habits | None = None
    ) -> Imported:
        """`choices` are actions, by the ids of their lines."""
        builder = _ImportBuilder(self)
        acts = [(line, line.action(choices or {})) for line in self.lines]
        # Rows that repeat another row go last, as that row's game must have a number first.
        for line, action in sorted(acts, key=lambda act: act[1] != "add" and _follows_a_row(act[0])):
            builder.take(line, action)
        latest = max((result.turn for result in (*builder.rows.values(), *builder.corrected.values())), default=0)
        return Imported(
            players=tuple(self.newcomers.values()),
            rows={**builder.rows},
            columns=dict(columns),
            starts_turn=latest if latest > self.campaign.promotions else None,
            links=builder.links,
            stamps=builder.stamps,
            gone=(*self.gone, *builder.gone),
            corrected=builder.corrected,
            struck=tuple(builder.struck),
            respelt=self._respelt(builder.corrected),
            habits=habits,
        )

    def _respelt(self, corrected: dict[int, Result]) -> dict[int, int]:
        """Find misspelt players: those whom a sheet added, and whose games have all passed to one similar name."""
        campaign = self.campaign
        in_sheet = {player for line in self.lines if line.row for player in line.result.players}
        respelt = {}
        for player in (campaign.sheets.players & campaign.players.keys()) - in_sheet:
            heirs = set()
            for game in campaign.games_of[player]:
                old = campaign.results[game]
                heirs.add(aligned(corrected.get(game, old), old).players[old.players.index(player)])
            if len(heirs) == 1 and (heir := heirs.pop()) != player and spelt_alike(self.name(player), self.name(heir)):
                respelt[player] = heir
        return respelt


def _follows_a_row(line: Line) -> bool:
    return bool(line.twin and line.twin.kind == "row")


class _ImportBuilder:
    """Collects the parts of an `Imported` change, line by line."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._games: dict[int, int] = {}
        self.rows: dict[str, Result] = {}
        self.links: dict[str, Link] = {}
        self.stamps: dict[str, str] = {}
        self.corrected: dict[int, Result] = {}
        self.struck: list[int] = []
        self.gone: list[str] = []

    def take(self, line: Line, action: Action) -> None:
        if line.row is None:
            self.struck += [line.twin.number] if line.twin and action == "strike" else []
        elif action == "add":
            self._add(line, line.row)
        elif line.twin:
            game = self._games.get(line.twin.number) if _follows_a_row(line) else line.twin.number
            if not game:
                return
            self._link(line, line.row, game)
            if action == "update":
                self.corrected[game] = line.shown

    def _add(self, line: Line, row: int) -> None:
        if line.key in self._plan.known:
            self.gone.append(line.key)
        key = line.key if line.key and line.key not in self._plan.known else self._new_key(row)
        self.rows[key] = line.result
        self._games[row] = self._plan.campaign.last_game + len(self.rows)
        self._stamp(key, row)

    def _link(self, line: Line, row: int, game: int) -> None:
        self._games[row] = game
        known = self._plan.known.get(line.key)
        now = content(line.result), self._plan.sheet.stamps.get(row, "")
        if not known or known.gone or (content(known.result), known.stamp) != now:
            key = line.key or self._new_key(row)
            repeat = known.repeat if known else bool(line.key) or line.status == "new" or _follows_a_row(line)
            self.links[key] = Link(game=game, result=line.result, repeat=repeat)
            self._stamp(key, row)

    def _new_key(self, row: int) -> str:
        """The key includes the last game's number, as an undone import's own number is used again."""
        return f"{self._plan.campaign.sheets.imports + 1}.{self._plan.campaign.last_game}.{row}"

    def _stamp(self, key: str, row: int) -> None:
        if stamp := self._plan.sheet.stamps.get(row):
            self.stamps[key] = stamp


@gc_paused()
def plan_import(campaign: Campaign, sheet: SheetGames) -> Plan:
    numbers, newcomers = _match_players(campaign, sheet)
    names = defaultdict(str, {number: player.name for number, player in (campaign.players | newcomers).items()})
    faults, results = list(sheet.faults), {}
    for row, result in sheet.results.items():
        if numbers[result.a.player] == numbers[result.b.player]:
            faults.append(Fault(f"row {row}", f"both names are {names[numbers[result.a.player]]}'s"))
        else:
            results[row] = result.renumbered(numbers.__getitem__)
    matching = Matching(campaign, sheet, results, names.__getitem__)
    # A faulty row is missing from the results, so nothing counts as vanished until the faults are mended.
    vanished = {} if faults else matching.vanished()
    lines = [*_row_lines(campaign, matching), *_vanished_lines(campaign, matching, vanished)]
    gone = tuple(key for key, row in vanished.items() if matching.is_of_this_sheet(row))
    return Plan(campaign, sheet, lines, newcomers, faults, matching.known, gone)


def _match_players(campaign: Campaign, games: SheetGames) -> tuple[dict[int, int], dict[int, Player]]:
    """Map the sheet's player numbers to the campaign's, and list the players who are new."""
    numbers: dict[int, int] = {}
    newcomers: dict[int, Player] = {}
    for on_sheet, player in games.players().items():
        numbers[on_sheet] = campaign.named(player.name) or campaign.last_player + len(newcomers) + 1
        if numbers[on_sheet] > campaign.last_player:
            newcomers[numbers[on_sheet]] = player
    return numbers, newcomers


def _row_lines(campaign: Campaign, matching: Matching) -> Iterator[Line]:
    results, placed = matching.results, matching.games.keys() | matching.seconds.keys()
    twins = matching.resemblances({row: result for row, result in results.items() if row not in placed})
    for row, result in results.items():
        if row in matching.games:
            yield _of_a_game(campaign, matching, row)
        elif first := matching.seconds.get(row):
            game = matching.games.get(first)
            yield _repeat(row, result, Twin("row", first), campaign.results.get(game) if game else results[first])
        elif row in matching.left_out:
            yield Line("unchanged", row, result, twins.get(row), ("skip", "add"), key=matching.left_out[row])
        else:
            yield Line("new", row, result, twins.get(row), ("add", "skip") if row in twins else ("add",))


def _of_a_game(campaign: Campaign, matching: Matching, row: int) -> Line:
    result, twin, key = matching.results[row], Twin("game", matching.games[row]), matching.keys.get(row, "")
    known, game = matching.known.get(key), campaign.results.get(twin.number)
    is_edited = known and content(known.result) != content(result)
    if row in matching.disagreeing or (known and is_edited and known.repeat):
        return replace(_repeat(row, result, twin, game), key=key)
    if not game:
        return Line("unchanged", row, result, twin, ("skip", "add"), key=key)
    if known and is_edited and content(edited := with_edits(game, known.result, result)) != content(game):
        return Line("changed", row, result, twin, ("update", "skip", "add"), game, edited, key)
    return Line("unchanged", row, result, twin, key=key)


def _repeat(row: int, result: Result, twin: Twin, other: Result | None) -> Line:
    if other and content(other) != content(result):
        return Line("repeated", row, result, twin, ("skip", "update", "add"), other)
    return Line("repeated", row, result, twin, ("skip", "add"))


def _vanished_lines(campaign: Campaign, matching: Matching, vanished: dict[str, KnownRow]) -> Iterator[Line]:
    games = {row.game for row in vanished.values() if not row.repeat} - set(matching.games.values())
    for game in sorted(games & campaign.results.keys()):
        yield Line("vanished", None, campaign.results[game], Twin("game", game), ("skip", "strike"))
