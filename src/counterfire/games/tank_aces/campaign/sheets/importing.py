"""What a sheet would add to a campaign. Importing the same sheet twice adds nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from hashlib import sha256

from counterfire.games.tank_aces.campaign.changes import Imported
from counterfire.games.tank_aces.campaign.players import Player
from counterfire.games.tank_aces.campaign.results import Fighter, Result
from counterfire.games.tank_aces.campaign.sheets.rows import Fault, SheetGames
from counterfire.games.tank_aces.campaign.state import Campaign
from counterfire.games.tank_aces.campaign.terms import name_key


@dataclass(frozen=True, slots=True)
class NewRow:
    number: int
    fingerprint: str
    result: Result
    resembles: str
    """A game or an earlier row that this may be a second report of."""


@dataclass(frozen=True, slots=True)
class Plan:
    rows: list[NewRow]
    already_in: int
    newcomers: dict[int, Player]
    faults: list[Fault]
    starts_turn: int | None
    """The latest turn in the sheet, if the campaign has not come to it."""

    def change(self, columns: Mapping[str, str], left_out: Collection[int] = ()) -> Imported:
        rows = {row.fingerprint: None if row.number in left_out else row.result for row in self.rows}
        players = tuple(self.newcomers.values())
        return Imported(players=players, rows=rows, columns=dict(columns), starts_turn=self.starts_turn)


def plan_import(campaign: Campaign, games: SheetGames) -> Plan:
    numbers, newcomers = _match_players(campaign, games)
    faults, results = list(games.faults), {}
    for row, result in games.results.items():
        a, b = (fighter.model_copy(update={"player": numbers[fighter.player]}) for fighter in (result.a, result.b))
        if a.player == b.player:
            faults.append(Fault(f"row {row}", f"both names are {campaign.player(a.player).name}'s"))
        results[row] = result.model_copy(update={"a": a, "b": b})
    fingerprints = _fingerprints(games)
    new = _not_yet_in(campaign, results, fingerprints)
    latest = max((result.turn for result in new.values()), default=0)
    rows = [NewRow(row, fingerprints[row], new[row], like) for row, like in _likenesses(campaign, new).items()]
    return Plan(rows, len(results) - len(new), newcomers, faults, latest if latest > campaign.promotions else None)


def _match_players(campaign: Campaign, games: SheetGames) -> tuple[dict[int, int], dict[int, Player]]:
    """From the sheet's numbers to the campaign's, and the players that the campaign does not have."""
    numbers: dict[int, int] = {}
    newcomers: dict[int, Player] = {}
    for on_sheet, player in games.players().items():
        numbers[on_sheet] = campaign.named(player.name) or campaign.last_player + len(newcomers) + 1
        if numbers[on_sheet] > campaign.last_player:
            newcomers[numbers[on_sheet]] = player
    return numbers, newcomers


def _content(result: Result, called: Callable[[int], str] = str) -> str:
    """The same whichever player is written first. Stored fingerprints depend on it, so it must not change."""

    def part(fighter: Fighter) -> str:
        facts = fighter.facts
        counts = (facts.tanks_left, facts.kills, facts.ace_survived, facts.ace_kills) if facts else fighter.experience
        return f"{fighter.side}|{called(fighter.player)}|{counts}"

    fighters = sorted((part(result.a), part(result.b)))
    return "|".join((str(result.date), str(result.turn), result.route, result.outcome, *fighters))


def _fingerprints(games: SheetGames) -> dict[int, str]:
    """Two rows that are alike are two games, so each is counted."""
    seen: Counter[str] = Counter()
    fingerprints = {}
    for row, result in games.results.items():
        digest = sha256(_content(result, lambda player: name_key(games.names[player])).encode()).hexdigest()[:20]
        seen[digest] += 1
        fingerprints[row] = f"{digest}-{seen[digest]}"
    return fingerprints


def _not_yet_in(campaign: Campaign, results: dict[int, Result], fingerprints: dict[int, str]) -> dict[int, Result]:
    """A row is in if it was imported, though corrected or struck out since, or if the same game was entered."""
    claimed = {campaign.sheets.rows.get(fingerprint) for fingerprint in fingerprints.values()}
    entered = Counter(_content(result) for game, result in campaign.results.items() if game not in claimed)
    new = {}
    for row, result in results.items():
        if fingerprints[row] not in campaign.sheets.rows:
            entered[content := _content(result)] -= 1
            if entered[content] < 0:
                new[row] = result
    return new


def _likenesses(campaign: Campaign, new: dict[int, Result]) -> dict[int, str]:
    met: dict[frozenset[int], list[tuple[str, Result]]] = defaultdict(list)
    for game, result in campaign.results.items():
        met[frozenset(result.players)].append((f"game {game}", result))
    likenesses = {}
    for row, result in new.items():
        earlier = met[frozenset(result.players)]
        likenesses[row] = next((name for name, other in earlier[:-50:-1] if result.resembles(other)), "")
        earlier.append((f"row {row}", result))
    return likenesses
