"""From a scenario and its values to the opening position. Every reference between entries is checked here."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from counterfire.engine import Json
from counterfire.engine.errors import unknown
from counterfire.files.disk import read_toml
from counterfire.files.parts import Parts
from counterfire.files.schema import Problems, Schema, validate
from counterfire.gamebase.title import Option, OptionValue
from counterfire.games.air_assault.flight_line import FlightLine
from counterfire.games.air_assault.scenario import ScenarioFile
from counterfire.games.air_assault.setting import BUILT_IN, CARGO, Setting
from counterfire.games.air_assault.state import AirAssaultState, Mission
from counterfire.games.air_assault.values import Values

DATA = Path(__file__).parent / "data"
_FILES = ("aircraft", "weapons", "cards", "enemies", "hits", "pilots", "campaigns", "tables")
_WAYS = {"screen": "On the screen", "table": "On my table, with the box"}
_MISSIONS = Option("missions", "Missions are flown", tuple(_WAYS), "H-2", names=_WAYS)


class Content(Schema):
    scenario: ScenarioFile
    values: Values


@cache
def standard_values() -> Values:
    return validate(Values, {key: part for name in _FILES for key, part in read_toml(DATA / f"{name}.toml").items()})


def options(content: Json) -> tuple[Option, ...]:
    scenario, values = validate(ScenarioFile, content.get("scenario")), content.get("values")

    def option(key: str, label: str, default: str | None, collection: str, rule: str) -> Option:
        listed = values.get(collection) if isinstance(values, dict) else None
        cards = listed if isinstance(listed, dict) else {}
        ids = [default] * bool(default) + list(cards)
        names = {id_: str(card.get("name", "")) for id_, card in cards.items() if isinstance(card, dict)}
        return Option(key, label, tuple(dict.fromkeys(map(str, ids))) or ("",), rule, names=names)

    if not (mission := scenario.mission):
        campaign = option("campaign", "Campaign", scenario.campaign, "campaigns", "T-1")
        return campaign, option("situation", "Situation", scenario.situation, "situations", "T-2"), _MISSIONS
    if not mission.any_target:
        return ()
    card = option("card", "Air Assault card", None, "assaults", "T-67")
    if mission.target in card.values:
        return (option("card", card.label, mission.target, "assaults", "T-67"),)
    return (option("battalion", "Battalion", mission.target, "battalions", "T-68"),)


def variant(content: Json, chosen: Mapping[str, OptionValue]) -> str:
    """A campaign is known by its two cards, and by where it is flown."""
    offered = options(content)
    if _MISSIONS not in offered:
        return ""
    cards = [card.name_of(chosen.get(card.key, card.values[0])) for card in offered if card is not _MISSIONS]
    return ", ".join([*cards, "with your box" if chosen.get("missions") == "table" else "on the screen"])


def content(scenario: Json, parts: Parts) -> Json:
    return {"scenario": validate(ScenarioFile, scenario).as_json()}


class _References(Problems):
    def known(self, place: str, what: str, ids: Iterable[str | None], among: Iterable[str]) -> None:
        for id_ in ids:
            if id_ is not None and id_ not in among:
                self.add(place, unknown(what, id_, among))


def _setting(content: Json, chosen: Mapping[str, OptionValue]) -> Setting:
    parsed = validate(Content, {"scenario": content.get("scenario"), "values": content.get("values")})
    scenario, values, problems = parsed.scenario, parsed.values, _References()
    _check_equipment(values, problems)
    _check_cards(values, problems)
    _check_cups(values, problems)
    campaign = str(chosen.get("campaign", scenario.campaign))
    problems.known("campaign", "campaign", [campaign], values.campaigns)
    if scenario.mission:
        target = str(chosen.get("card") or chosen.get("battalion") or scenario.mission.target)
        problems.known("mission.target", "target", [target], [*values.battalions, *values.assaults])
        problems.refuse()
        return Setting(scenario, values, values.campaigns[campaign], None, target)
    situation = str(chosen.get("situation") or scenario.situation or next(iter(values.situations)))
    problems.known("situation", "situation", [situation], values.situations)
    problems.refuse()
    boxed = chosen.get("missions") == "table"
    setting = Setting(scenario, values, values.campaigns[campaign], values.situations[situation], boxed=boxed)
    on_sale = (kind.cost for kind in values.aircraft.values() if kind.copies and kind.year <= setting.campaign.year)
    if min(on_sale, default=999) > values.situations[situation].so:
        problems.add(f"situations.{situation}.so", f"buys no aircraft in {setting.campaign.year}")
    problems.refuse()
    return setting


def _check_equipment(values: Values, problems: _References) -> None:
    crews = list(dict.fromkeys(card.crew for card in values.pilots.values()))
    for id_, kind in values.aircraft.items():
        problems.known(f"aircraft.{id_}.weapons", "weapon", kind.weapons, values.weapons)
        problems.known(f"aircraft.{id_}.crew", "type of pilot", [kind.crew], crews)
        if kind.min_speed > kind.max_speed:
            problems.add(f"aircraft.{id_}.min_speed", "is above its max_speed")
    for id_, weapon in values.weapons.items():
        problems.known(f"weapons.{id_}.carried_as", "weapon", [weapon.carried_as], values.weapons)
        problems.known(f"weapons.{id_}.ignores", "enemy", weapon.ignores, values.enemies)
        if id_ in BUILT_IN or id_ in values.enemies or id_ in values.aircraft:
            problems.add(f"weapons.{id_}", "this id is taken by a built-in cannon, an enemy or an aircraft")


def _check_cards(values: Values, problems: _References) -> None:
    for id_, battalion in values.battalions.items():
        problems.known(f"battalions.{id_}.units", "enemy", battalion.units, values.enemies)
        if id_ == CARGO:
            problems.add(f"battalions.{id_}", "this id is taken by cargo flights")
    for id_, card in values.assaults.items():
        problems.known(f"assaults.{id_}", "enemy", [*card.same_hex, *card.elsewhere], values.enemies)
        if id_ in (CARGO, *values.battalions, *values.conditions):
            problems.add(f"assaults.{id_}", "this id is taken by a battalion, a condition or cargo flights")
    for id_, pilot in values.pilots.items():
        problems.known(f"pilots.{id_}.profile", "profile", [pilot.profile], values.profiles)
    for id_, campaign in values.campaigns.items():
        problems.known(f"campaigns.{id_}.tiles", "tile", campaign.tiles, values.tiles)


def _check_cups(values: Values, problems: _References) -> None:
    cups = {
        "hits (light)": sum(face.copies for face in values.hits.values() if face.side == "light"),
        "hits (heavy)": sum(face.copies for face in values.hits.values() if face.side == "heavy"),
        "ground_hits": sum(counter.copies for counter in values.ground_hits.values()),
        "events": sum(card.copies for card in values.events.values()),
    }
    for place, copies in cups.items():
        if not copies:
            problems.add(place, "needs at least one copy to draw")
    for name in ("ordnance_per_so", "transport_per_so", "scout_cost"):
        if not getattr(values.figures, name).value:
            problems.add(f"figures.{name}.value", "should be at least 1")
    problems.known("enemies", "enemy", ["aaa"], values.enemies)


def opening(content: Json, chosen: Mapping[str, OptionValue]) -> AirAssaultState:
    setting = _setting(content, chosen)
    state = AirAssaultState(setting, "set-up")
    if setting.situation:
        state.so = setting.situation.so
    elif setting.scenario.mission:
        FlightLine(state, setting.scenario.mission).problems.refuse()
        state.mission = Mission()
    return state
