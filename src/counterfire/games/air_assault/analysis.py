"""Air Assault as the lab counts it. The squadron and its enemy have no price in common, so each unit counts as one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from counterfire.engine import BadInput, Event, Json
from counterfire.files.schema import validate
from counterfire.gamebase.analyst import Analyst, Fighter, Kind, Loss, UnitCensus, check_kind, resized
from counterfire.gamebase.dials import Dial
from counterfire.games.air_assault import dials
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, AirAssaultState
from counterfire.games.air_assault.values import Values
from counterfire.games.air_assault.view.board import centre


class AirAssaultAnalyst(Analyst[AirAssaultState]):
    grain = 0

    def census(self, state: AirAssaultState) -> UnitCensus:
        flying = [aircraft for aircraft in state.aircraft.values() if aircraft.status != "lost"]
        own = {aircraft.id: _own(state, aircraft.id, aircraft.hex) for aircraft in flying}
        own |= {soldier.id: _own(state, soldier.id, soldier.hex) for soldier in state.soldiers.values()}
        return own | {f"enemy {enemy.id}": _enemy(state, enemy.id, enemy.hex) for enemy in state.active}

    def losses(self, state: AirAssaultState, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> Iterator[Loss]:
        """A crash goes to the last enemy that fired at the aircraft."""
        fired: dict[str, list[Fighter]] = {}
        for kind, _, facts, *_ in events:
            if kind in ("attack", "firefight") and facts.get("destroyed") and type_of(facts.get("enemy", "")):
                firer = facts.get("soldier") or facts["aircraft"]
                by = _own(state, firer, 0)._replace(id=firer)
                yield Loss(_enemy(state, facts["enemy"], facts.get("hex", 0)), [by])
            elif kind in ("removed", "reported"):
                yield from (Loss(_enemy(state, id_, 0)) for id_ in facts.get("enemies", [facts.get("enemy")]))
            elif kind == "enemy-fire":
                fired[facts["aircraft"]] = [_firer(state, facts["enemy"])]
            elif kind in ("crash", "drone-lost"):
                yield Loss(_own(state, facts["aircraft"], facts["at"][0]), fired.get(facts["aircraft"], ()))
            elif kind in ("passenger-lost", "left-behind", "friendly-fire"):
                yield Loss(_own(state, facts["soldier"], 0))
            elif kind == "ground-fire" and facts["fate"] == "eliminated":
                yield Loss(_own(state, facts["soldier"], facts["hex"]), [_firer(state, facts["enemy"])])

    def turns(self, state: AirAssaultState, events: Sequence[Event], censuses: Sequence[UnitCensus]) -> int:
        return sum(event.kind == "turn" for event in events)

    def forces(self, state: AirAssaultState) -> Counter[Kind]:
        ready = state.setting.scenario.mission.aircraft if state.setting.scenario.mission else ()
        return Counter(Kind(SEAT, aircraft.type, state.values.aircraft[aircraft.type].name) for aircraft in ready)

    def dials(self, state: AirAssaultState, content: Json) -> Iterator[Dial]:
        yield from dials.of_the_terms(state.setting)
        for kind, count in self.forces(state).items():
            yield self.unit_dial(kind, count, dials.SQUADRON, "Added aircraft come unarmed, and share the SO.")

    def resize(self, content: Json, options: Mapping[str, object], seat: str, kind: str, count: int) -> None:
        """Added aircraft come unarmed, with pilots who are free."""
        values, mission = validate(Values, content["values"]), content["scenario"].get("mission")
        check_kind(kind, values.aircraft)
        if not mission:
            raise BadInput("in a campaign the player buys the squadron, so it has no size to change")
        busy, crew = {aircraft.get("pilot") for aircraft in mission["aircraft"]}, values.aircraft[kind].crew
        free = [name for name, pilot in values.pilots.items() if pilot.crew == crew and name not in busy]
        extra = [{"type": kind, "pilot": pilot} for pilot in free] or [{"type": kind}]
        mission["aircraft"] = resized(mission["aircraft"], lambda aircraft: aircraft["type"] == kind, count, extra)


def _own(state: AirAssaultState, name: str, hex_: int) -> Fighter:
    kind = state.values.aircraft.get(type_of(name)) or state.values.weapons[type_of(name)]
    return Fighter(SEAT, kind.name, centre(hex_) if hex_ else None)


def _firer(state: AirAssaultState, name: str) -> Fighter:
    return _enemy(state, name, 0)._replace(id=name)


def _enemy(state: AirAssaultState, name: str, hex_: int) -> Fighter:
    return Fighter("", state.values.enemies[type_of(name)].name, centre(hex_) if hex_ else None)
