"""The report of a battle that was fought with the box: what it may say, and what it does (H-2)."""

from collections import Counter
from typing import NamedTuple

from counterfire.engine import Refusal, Value, immutable
from counterfire.gamebase.wording import counted, tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import attacks, hits, loads, pilots, shots, soldiers
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import OBJECTIVE, AirAssaultState, Aircraft, Enemy
from counterfire.games.air_assault.values import DAMAGE

HOME, OPEN = "home", "open"
ENEMY_LINES = {"same-hex": "guards", "card": "destroyed", "extra": "extras"}
_CRASHES = {"crashed": "T-47", "dry": "T-31", "killed": "T-45"}
_SPOILT = {"guard": "AA-17", "friendly": "AA-35"}
_MOST = 30


class Tally(NamedTuple):
    """A line of the report that holds a number."""

    most: int
    why_no_more: Refusal
    start: int = 0


@immutable
class Report(Value):
    """Only the lines that were changed are kept."""

    counts: tuple[tuple[str, int], ...] = ()
    fates: tuple[tuple[str, str], ...] = ()

    def count(self, line: str, start: int = 0) -> int:
        return dict(self.counts).get(line, start)

    def fate(self, id_: str) -> str:
        return dict(self.fates).get(id_, OPEN if id_ == OBJECTIVE else HOME)

    def with_count(self, line: str, count: int) -> "Report":
        return self.but(counts=tuple((dict(self.counts) | {line: count}).items()))

    def with_fate(self, id_: str, fate: str) -> "Report":
        return self.but(fates=tuple((dict(self.fates) | {id_: fate}).items()))


def enemies_by_line(state: AirAssaultState) -> dict[str, list[Enemy]]:
    """Of those that are alike, the ones in the objective's hex are taken to have fallen first."""
    lines: dict[str, list[Enemy]] = {}
    for enemy in sorted(state.active, key=lambda each: each.hex != state.mission.objective_hex):
        lines.setdefault(f"{ENEMY_LINES[enemy.origin]} {type_of(enemy.id)}", []).append(enemy)
    return lines


def tallies(state: AirAssaultState) -> dict[str, Tally]:
    found = {line: _kills(state, alike) for line, alike in enemies_by_line(state).items()}
    plenty = Tally(_MOST, Refusal(f"A report takes at most {_MOST} of these.", "H-2"))
    for aircraft in state.airborne:
        id_, spare = aircraft.id, aircraft.type.structure - aircraft.damaged("structure")
        found |= {f"damage {id_} {part}": plenty for part in DAMAGE}
        crashes = f"The {aircraft.type.name} survives {counted(aircraft.type.structure, 'Structure hit')}."
        found[f"damage {id_} structure"] = Tally(spare, Refusal(f"{crashes} With more, mark it as crashed.", "T-47"))
        for weapon, count in Counter(aircraft.load).items():
            kept = count * (state.values.weapons[weapon].kind != "weapon")
            found[f"left {id_} {weapon}"] = Tally(count, Refusal(f"It arrived with only {count}.", "T-13"), kept)
        if pilot := aircraft.pilot:
            fatal = Refusal("A pilot dies of a second wound, so mark him as killed.", "T-45")
            found |= {f"stress {pilot}": plenty, f"wound {pilot}": Tally(1 - state.pilots[pilot].wounded, fatal)}
    return found


def _kills(state: AirAssaultState, alike: list[Enemy]) -> Tally:
    unit = alike[0].type
    arms = [state.weapon(each, id_) for each in state.airborne for id_ in shots.armament(state, each)]
    if all(shots.why_immune(weapon, unit) for weapon in (*arms, *(each.type for each in state.soldiers.values()))):
        return Tally(0, Refusal(f"Nothing on this mission can attack the {unit.name}.", "T-37"))
    return Tally(len(alike), Refusal(f"The set-up has only {len(alike)} of these.", "T-20"))


def fates(state: AirAssaultState) -> dict[str, tuple[str, ...]]:
    """What may have become of each aircraft, each soldier and the objective, which may be aboard a transport."""
    found = {each.id: (HOME, "crashed", "dry", *["killed"] * bool(each.pilot)) for each in state.airborne}
    found |= dict.fromkeys(state.soldiers, (HOME, "killed", "left", "friendly"))
    if state.card:
        found[OBJECTIVE] = (OPEN, *(each.id for each in state.airborne if each.type.transport), "left", *_SPOILT)
    return found


def why_not_fate(state: AirAssaultState, id_: str, fate: str) -> Refusal | None:
    if fate == "friendly" and not any(state.values.weapons[w].hex_attack for each in state.airborne for w in each.load):
        return Refusal("Only a weapon that attacks a whole hex causes friendly fire, and none was carried.", "AA-35")
    card, completed = state.card, id_ == OBJECTIVE and fate not in (OPEN, *_SPOILT)
    if card and completed and not any(soldiers.can_complete(card, each.type) for each in state.soldiers.values()):
        return Refusal(f"No soldier on this mission can {card.goal} the {card.objective}.", "AA-13")
    return None


def settle(state: AirAssaultState, report: Report) -> Refusal | None:
    """Brings the position to the end of the battle. After a refusal it is half done, so try it on a copy first."""
    counts = {line: report.count(line, tally.start) for line, tally in tallies(state).items()}
    fallen = [enemy for line, alike in enemies_by_line(state).items() for enemy in alike[: counts[line]]]
    for enemy in fallen:
        state.put(enemy.but(destroyed=True))
    state.log("reported", "H-2", enemies=[enemy.id for enemy in fallen])
    if state.card and (refusal := _settle_objective(state, report.fate(OBJECTIVE))):
        return refusal
    returning = _settle_soldiers(state, report)
    for aircraft in state.airborne:
        if aircraft.pilot and report.fate(aircraft.id) != "killed":
            _settle_pilot(state, aircraft.pilot, counts)
        if (fate := report.fate(aircraft.id)) != HOME:
            hits.crash(state, aircraft.id, _CRASHES[fate], killed=fate == "killed")
        elif refusal := _settle_aircraft(state, aircraft, counts):
            return refusal
    return _bring_home(state, returning)


def _settle_objective(state: AirAssaultState, fate: str) -> Refusal | None:
    if fate == "guard" and not any(each.guard and each.destroyed for each in state.enemies.values()):
        return Refusal("An aircraft is said to have destroyed a guard, but no guard is marked as destroyed.", "AA-17")
    if fate in _SPOILT:
        hits.fail_assault(state, _SPOILT[fate])
    elif fate != OPEN:
        there = (each for each in state.active if each.hex == state.mission.objective_hex)
        # Any other helicopter may have flown off (T-39).
        if left := tally(each.type.name for each in there if each.guard or each.type.kind != "helicopter"):
            return Refusal(f"The objective is not complete until its hex is clear. Still there: {left}.", "AA-16")
        state.mission = state.mission.but(secured=True, carrier=fate if fate in state.aircraft else "")
    return None


def _settle_soldiers(state: AirAssaultState, report: Report) -> dict[str, str]:
    """The survivors are put on the ground. Gives those who are to be picked up, with the aircraft that brought them."""
    returning = {id_: each.aboard for id_, each in state.soldiers.items() if report.fate(id_) == HOME}
    for soldier in list(state.soldiers.values()):
        if report.fate(soldier.id) == "friendly":
            attacks.lose_friend(state, soldier.id)
        elif report.fate(soldier.id) == "killed":
            del state.soldiers[soldier.id]
            state.log("reported-soldier", "AA-33", soldier=soldier.id)
        else:
            state.put(soldier.but(aboard="", hex=state.mission.objective_hex or 1))
    return returning


def _settle_pilot(state: AirAssaultState, pilot: str, counts: dict[str, int]) -> None:
    if counts[f"wound {pilot}"]:
        state.log("reported-wound", "T-45", pilot=pilot, amount=state.figures.wound_stress.value)
        pilots.wound(state, pilot)
    pilots.add_stress(state, pilot, counts[f"stress {pilot}"], "H-2")


def _settle_aircraft(state: AirAssaultState, aircraft: Aircraft, counts: dict[str, int]) -> Refusal | None:
    parts = [part for part in DAMAGE for _ in range(counts[f"damage {aircraft.id} {part}"])]
    load = tuple(id_ for id_ in dict.fromkeys(aircraft.load) for _ in range(counts[f"left {aircraft.id} {id_}"]))
    state.put(aircraft := aircraft.but(damage=(*aircraft.damage, *parts), load=load))
    state.log("reported-aircraft", "H-2", aircraft=aircraft.id, parts=parts, load=load)
    if loads.weight(state, load) > (most := loads.limit(state, aircraft)):
        name = names.aircraft(state.values, aircraft.id)
        return Refusal(f"With that Pylon damage, {name} brings back at most {names.weight(most)}.", "T-45")
    return None


def _bring_home(state: AirAssaultState, returning: dict[str, str]) -> Refusal | None:
    """Those whose own aircraft is still flying board first."""
    for id_ in sorted(returning, key=lambda id_: state.aircraft[returning[id_]].status == "lost"):
        soldier, lifts = state.soldiers[id_], [state.aircraft[returning[id_]], *state.airborne]
        room = (each for each in lifts if each.status != "lost" and not loads.why_not_board(state, each, soldier.type))
        if not (lift := next(room, None)):
            why = f"No aircraft that came back has room for the {soldier.type.name}"
            return Refusal(f"{why}, so mark them as killed or left behind.", "AA-25")
        state.put(soldier.but(aboard=lift.id, hex=0))
    return None
