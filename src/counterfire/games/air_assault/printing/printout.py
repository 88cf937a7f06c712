"""The whole printout. A mission has the cards that it needs, and a campaign all that its year allows."""

from collections.abc import Iterator

from counterfire.gamebase.printing import sections
from counterfire.gamebase.printing.blocks import Block, Heading, Paragraph
from counterfire.gamebase.printing.cards import Deck
from counterfire.gamebase.printing.pages import Printout, Section
from counterfire.gamebase.title import Title
from counterfire.gamebase.wording import counted, tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.printing import cards
from counterfire.games.air_assault.printing.log import squadron_log
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, AirAssaultState
from counterfire.games.air_assault.view import reference

_RULES = {
    "Target-bound": "T-12 T-13 T-14 T-16 T-17 T-18 T-19 T-20 T-21",
    "A loiter turn": "T-24 T-25 T-26 T-27 T-28 T-29 T-30 T-31 T-32 T-33",
    "Attacks": "T-34 T-35 T-36 T-39 T-40 T-41 T-42 T-43 T-45 T-47",
    "Soldiers": "AA-16 AA-17 AA-25 AA-27 AA-28 AA-30 AA-31 AA-32 AA-35",
    "Home-bound": "T-48 T-49 T-50 T-51 T-52 T-53",
}
_DAYS = {"The days": "T-3 T-4 T-5 T-6 T-8 T-9 T-10 AA-4 AA-10 AA-11 T-54 T-55 T-56 T-57 T-58 T-59"}
_TABLES = ("Mission Events", "Sector map", "Scouts", "Ridge evasion", "Search and rescue")
_LEVELS = (
    "(F) marks a level at which the pilot is Fast. Then come Strike, Stand-Off, Cool and Evasive, the most stress at "
    "which he is Okay and Shaken, and the experience for his next level."
)


def printout(title: Title[AirAssaultState], state: AirAssaultState) -> Printout:
    campaign = bool(state.setting.situation)
    wanted = (*_TABLES, *["Special Conditions"] * campaign)
    tables = sections.tables(table for table in reference.tables(state.values) if table.title in wanted)
    rules = [*sections.rules(title, _RULES | (_DAYS if campaign else {})), *tables, sections.HOUSE_VALUES]
    decks = _decks(state)
    flown = list({card.title: card.picture for card in decks["Aircraft"].cards}.values())[:2]
    flown += [card.picture for card in decks["Targets"].cards[-1:]]
    dealt: list[Block] = []
    for name, deck in decks.items():
        dealt += [Heading(name), deck] if deck.cards else []
        dealt += [Paragraph(_LEVELS, note=True)] * (campaign and name == "Pilots")
    parts = [
        sections.briefing(title, title.briefing(state), {SEAT: _squadron(state)}, pictures=flown),
        squadron_log(state),
        Section("Cards", dealt, cards=True),
        Section("Reference", rules, columns=3, size=8.5, one_sheet=not campaign),
    ]
    return Printout(state.setting.scenario.title, title.name, parts)


def _squadron(state: AirAssaultState) -> Iterator[Block]:
    values, setting = state.values, state.setting
    if situation := setting.situation:
        yield Paragraph(f"{situation.so} to begin with, and {situation.daily_so} each evening.", "Option points:")
        yield Paragraph(f"Draw them until they are worth {names.vp(setting.campaign.battalion_vp)}.", "Battalions:")
        if situation.quotas:
            quotas = ", ".join(map(str, situation.quotas))
            yield Paragraph(f"{quotas}. Missing one costs {names.vp(situation.quota_vp)}.", "Daily quotas:")
    else:
        for aircraft in state.aircraft.values():
            flown = f"Flown by {values.pilots[aircraft.pilot].name}. " if aircraft.pilot else ""
            load = tally(values.weapons[id_].name for id_ in aircraft.load) or "nothing"
            yield Paragraph(f"{flown}It carries {load}.", f"{names.aircraft(values, aircraft.id)}:")
        scouts = f" It has {counted(state.scouts, 'scout')}." * bool(state.scouts)
        yield Paragraph(f"It has {names.so(state.so)} for ordnance and fuel.{scouts}")
        for battalion in state.battalions.values():
            yield Paragraph(f"{names.band(values, battalion.band)}.", "The target's band:")
    yield Paragraph(", ".join(values.tiles[tile].name for tile in setting.campaign.tiles) + ".", "Terrain tiles:")
    yield Paragraph("Take the tiles, the counters and the hit cups from the game's box.")


def _decks(state: AirAssaultState) -> dict[str, Deck]:
    values, setting = state.values, state.setting
    if setting.situation:
        types = [id_ for id_, kind in values.aircraft.items() if kind.year <= setting.campaign.year]
        crews = {values.aircraft[id_].crew for id_ in types}
        flown = [cards.aircraft(state, id_) for id_ in types]
        pilots = [id_ for id_, card in values.pilots.items() if card.crew in crews]
        battalions, assaults = list(values.battalions), list(values.assaults)
    else:
        types, pilots = [type_of(id_) for id_ in state.aircraft], list(state.pilots)
        flown = [cards.aircraft(state, type_of(own.id), own.load) for own in state.aircraft.values()]
        battalions, assaults = list(state.battalions), [state.assault] * bool(state.assault)
    weapons = [id_ for id_ in values.weapons if any(id_ in setting.carried[own] for own in types)]
    forces = [values.battalions[id_].units for id_ in battalions]
    forces += [units for id_ in assaults for units in (values.assaults[id_].same_hex, values.assaults[id_].elsewhere)]
    enemies = [id_ for id_, own in values.enemies.items() if own.pop_ups or any(units.get(id_) for units in forces)]
    targets = [*(cards.assault(values, id_) for id_ in assaults), *(cards.battalion(values, id_) for id_ in battalions)]
    return {
        "Aircraft": Deck(flown),
        "Pilots": Deck([cards.pilot(state, id_) for id_ in pilots], picture_height=44),
        "Targets": Deck(targets, picture_height=36),
        "Weapons and soldiers": Deck([cards.weapon(values, id_) for id_ in weapons], 5, 26),
        "Enemy units": Deck([cards.enemy(values, id_) for id_ in enemies], 5, 30),
    }
