"""Air Assault's values in the card editor."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType

from counterfire.gamebase.card_set import Borrowing, CardSet, names_of
from counterfire.gamebase.scene import Card, Fact
from counterfire.games.air_assault.scenario import ScenarioFile
from counterfire.games.air_assault.setting import Setting
from counterfire.games.air_assault.state import AirAssaultState, Battalion, Pilot
from counterfire.games.air_assault.values import BANDS, LEVELS, Values
from counterfire.games.air_assault.view import pictures, reference, sector, squadron


class AirAssaultCards(CardSet):
    values: Values
    borrowing = MappingProxyType({"pilots": Borrowing("profile", "profiles")})
    headings = MappingProxyType(
        {
            "weapons": "Weapons and soldiers",
            "assaults": "Air Assault cards",
            "ground_hits": "Ground Forces cup",
            "conditions": "Special Conditions",
            "events": "Mission Events",
            "enemies": "Enemy units",
            "hits": "Hit counters",
            "tiles": "Terrain tiles",
            "bands": "Sector map",
            "advances": "Battalion movement",
            "scouting": "Scouts",
            "rescue": "Search and rescue",
            "figures": "Other figures",
        }
    )

    def cards(self, table: str, id_: str) -> dict[str, Card]:
        if table == "pilots":
            return {level: self._pilot(id_, number) for number, level in enumerate(LEVELS)}
        if table == "events":
            event = self.values.events[id_]
            return {"target_bound": reference.event_card(event, False), "home_bound": reference.event_card(event, True)}
        return {"": card} if (card := self._card(table, id_)) else {}

    def menus(self, table: str, id_: str) -> Mapping[str, Mapping[str, str]]:
        values = self.values
        enemies, weapons = names_of(values.enemies), names_of(values.weapons)
        # A new aircraft's own id is on offer, so that it can be given pilots of its own.
        crews = {kind.crew: kind.crew.upper() for kind in values.aircraft.values() if kind.crew}
        crews |= {own: kind.name for own, kind in values.aircraft.items() if not pictures.nickname(values, own)}
        bands = {str(band): own.name for band, own in values.bands.items()}
        return {
            **dict.fromkeys(("crew", "negates_as", "ignored_by"), crews),
            **dict.fromkeys(("weapons", "carried_as"), weapons),
            **dict.fromkeys(("units", "same_hex", "elsewhere", "ignores"), enemies),
            **dict.fromkeys(("band", "start"), bands),
            "tiles": names_of(values.tiles),
        }

    @cached_property
    def _state(self) -> AirAssaultState:
        """A campaign that has not begun, in which a card looks as it is printed."""
        id_, campaign = next(iter(self.values.campaigns.items()))
        scenario = ScenarioFile(game="air-assault", title="Cards", summary="Cards", campaign=id_)
        return AirAssaultState(Setting(scenario, self.values, campaign, None), "set-up")

    def _pilot(self, id_: str, level: int) -> Card:
        self._state.put(pilot := Pilot(id_, level=level))
        return squadron.pilot_card(self._state, pilot)

    def _card(self, table: str, id_: str) -> Card | None:
        values = self.values
        match table:
            case "aircraft":
                kind = values.aircraft[id_]
                arms = Fact("Weapons", ", ".join(values.weapons[each].name for each in kind.weapons) or "none")
                text, symbol = pictures.nickname(values, id_), pictures.profile(values, id_)
                return Card(kind.name, (*reference.aircraft_facts(kind), arms), "", "", text, symbol, ("aa-plane",))
            case "weapons":
                symbol, text = pictures.weapon(values, id_)
                weapon = values.weapons[id_]
                attack = Fact("Attack", reference.weapon_line(weapon), weapon.source_of("hit"))
                facts = (attack, Fact("Weight", str(weapon.weight)), Fact("Ordnance", str(weapon.ordnance)))
                return Card(weapon.name, facts, "", "", text, symbol, ("aa-weapon",))
            case "enemies":
                symbol, text = pictures.enemy(values, id_)
                unit = values.enemies[id_]
                return Card(unit.name, reference.enemy_facts(unit), "", "", text, symbol, ("aa-foe",))
            case "battalions":
                band = values.battalions[id_].band or values.advances[values.battalions[id_].role].start
                return sector.battalion_card(self._state, Battalion(id_, BANDS.index(band)))
            case "assaults":
                return replace(sector.assault_card(self._state, id_), styles=("aa-prize",))
            case "conditions":
                return reference.condition_card(values.conditions[id_])
        return None
