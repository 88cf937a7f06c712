"""The arming screen and the debriefing."""

from collections import Counter
from dataclasses import replace

from counterfire.engine.view import View
from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Card, Fact, Forecast, Offer, Sheet
from counterfire.gamebase.wording import tally
from counterfire.games.air_assault import names
from counterfire.games.air_assault.bots import armoury
from counterfire.games.air_assault.rules import arming, home_bound, loads
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import AirAssaultState, Aircraft
from counterfire.games.air_assault.values import LEVELS
from counterfire.games.air_assault.view import advice, counters, ending, pictures, reference, sector, squadron, warnings
from counterfire.games.air_assault.view.controls import repeating

_ONE_ROW = 3


def arm(controls: Controls[AirAssaultState]) -> None:
    state, scene = controls.state, controls.scene
    stations = {each.id: _station(controls, each) for each in state.sent}
    usable = [id_ for id_ in state.values.weapons if any(id_ in loads.listed(state, each) for each in state.sent)]
    usable.sort(key=lambda id_: state.values.weapons[id_].kind != "soldier")
    scene.sheets = [
        Sheet("Flight line", tuple(stations.values()), style="aa-line" + " aa-pinned" * (len(stations) <= _ONE_ROW)),
        Sheet("Armoury", tuple(_counter(controls, id_, stations) for id_ in usable), style="small aa-armoury"),
        Sheet("Target", (sector.target_card(state, state.mission.target),)),
    ]
    bill = f"costs {names.so(loads.price(state, loads.ordnance(state), state.mission.fueled))}"
    if barred := controls.why_not("launch"):
        scene.buttons.append(Button("Take off", Offer(("launch",)), barred))
    boxed, warning = state.setting.boxed, warnings.launch(state)
    if not controls.why_not("launch table"):
        offer = Offer(("launch table",), warning=warning)
        scene.buttons.append(Button("Fly it on the table", offer, bill, primary=boxed, folded=not boxed))
    label = "Fly it on the screen" if boxed else "Take off"
    controls.button(label, "launch", note=bill, primary=not boxed, warning=warning, folded=boxed)
    if suggested := tuple(armoury.suggest(state)):
        scene.buttons.append(Button("Suggested loads", Offer(suggested)))
    penalty, cost = state.values.bands[state.mission.band].penalty, state.figures.fueling_cost.value
    controls.button("Fueling Priority", "fuel", note=f"{names.so(cost)}: each carries {penalty} more")
    controls.button("Cancel Fueling Priority", "unfuel")
    controls.button("Abort", "abort", warning="Its aircraft stay at home today.")
    ready = "They are armed already, so you can take off at once. " * (not state.setting.situation)
    rate = f"Every {state.figures.ordnance_per_so.value} ordnance points cost 1 option point."
    scene.topic = "arm"
    scene.hint = f"{ready}Drag a weapon onto an aircraft, or press the pilot's name under it. {rate}"


def forecast(seen: View[AirAssaultState], choice: str) -> Forecast | None:
    """A whole load, or an order in battle, in words: the log tells neither until it is done."""
    values, (verb, *words) = seen.state.values, choice.split()
    if verb != "arm":
        return advice.in_battle(seen.state, choice)
    load = tally(values.weapons[id_].name for id_ in arming.counters_named(words[1:]))
    return Forecast(f"Load {names.aircraft(values, words[0])} with {load or 'nothing'}.", ())


def _station(controls: Controls[AirAssaultState], aircraft: Aircraft) -> Card:
    state, weapons, kind = controls.state, controls.state.values.weapons, aircraft.type
    card = counters.flight_card(state, aircraft)
    carried = loads.weight(state, aircraft.load)
    most = loads.limit(state, aircraft)
    fuel = loads.capacity(state, aircraft) - most
    trip = f", plus {fuel} of fuel" * (fuel > 0)
    facts = [Fact("Weight", f"{carried} of {most}{trip}", gauge=(carried, max(1, most)))]
    if kind.transport:
        troops = loads.soldiers_weight(state, aircraft)
        facts.append(Fact("Soldiers", f"{troops} of {kind.transport}", gauge=(troops, kind.transport)))
    facts += [fact for fact in card.facts if fact.label in ("Pilot", "Stress", "Damage")]
    buttons = [
        repeating(controls, f"Unload {weapons[id_].name}", f"unload {aircraft.id} {id_}", note=f"× {count}")
        for id_, count in sorted(Counter(aircraft.load).items())
    ]
    whole = {"Unload all": ()} if aircraft.load else {"Same as last time": aircraft.last_load}
    if aircraft.load or aircraft.last_load:
        buttons += [Button(label, Offer((arming.whole_load(aircraft.id, load),))) for label, load in whole.items()]
    return replace(card, facts=tuple(facts), buttons=tuple(buttons))


def _counter(controls: Controls[AirAssaultState], id_: str, stations: dict[str, Card]) -> Card:
    """A weapon, with a button for each aircraft whose card lists it."""
    state, weapon = controls.state, controls.state.values.weapons[id_]
    buttons = tuple(
        replace(
            repeating(controls, f"+ {counters.call_sign(state, each)}", f"load {each.id} {id_}"),
            onto=stations[each.id].title,
        )
        for each in state.sent
        if id_ in loads.listed(state, each)
    )
    symbol, what = pictures.weapon(state.values, id_)
    text = ": ".join(filter(None, (what, reference.weapon_line(weapon))))
    facts = [Fact("Weight", str(weapon.weight)), Fact("Ordnance", str(weapon.ordnance), weapon.source)]
    if all(button.barred for button in buttons):
        room = max(loads.room(state, each) for each in state.sent)
        why = controls.why_not(buttons[0].offer.choices[0]) if room >= weapon.weight else "No room for it."
        facts.append(Fact("No more", why))
    return Card(weapon.name, tuple(facts), text=text, symbol=symbol, styles=("aa-weapon",), buttons=buttons)


def debriefing(state: AirAssaultState) -> list[Sheet]:
    mission = state.mission
    result, destroyed = ending.result_facts(state)
    facts = (
        result,
        Fact("Victory points", f"{state.vp - mission.vp_before:+}"),
        destroyed,
        Fact("Still active", tally(enemy.type.name for enemy in state.active) or "nothing"),
    )
    wrecks = Counter(type_of(enemy.id) for enemy in state.enemies.values() if enemy.destroyed)
    picture = pictures.column(pictures.main_units(state.values, wrecks)) if wrecks else ()
    title, styles = names.target(state.values, mission.target), ("aa-prize" if state.card else "aa-foe", "aa-whole")
    cards = [Card(title, facts, symbol="aa-column" * bool(wrecks), styles=styles, picture=picture)]
    cards += [counters.hangar_card(state, each.but(task="")) for each in state.sent]
    crews = []
    for before in mission.before:
        pilot = state.pilots[before.id]
        promoted = f", promoted to {LEVELS[pilot.level].capitalize()}" * (pilot.level > before.level)
        change = Fact("Today", f"{pilot.stress - before.stress:+} stress{promoted}")
        crews.append(squadron.pilot_card(state, pilot, more=[change]))
    report = Sheet("Debriefing", tuple(cards), ending.in_full(state, home_bound.verdict(state)), "beside")
    return [report, *[Sheet("Crews", tuple(crews))] * bool(crews)]
