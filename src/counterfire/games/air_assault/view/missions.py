"""The arming screen and the debriefing."""

from counterfire.gamebase.controls import Controls, more_and_less
from counterfire.gamebase.scene import Button, Card, Fact, Offer, Sheet
from counterfire.games.air_assault import names
from counterfire.games.air_assault.bots import armoury
from counterfire.games.air_assault.rules import arming, home_bound, loads
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft
from counterfire.games.air_assault.values import LEVELS
from counterfire.games.air_assault.view import counters, reference, squadron, warnings
from counterfire.games.air_assault.view.controls import repeating


def arm(controls: Controls[AirAssaultState]) -> None:
    state, scene = controls.state, controls.scene
    scene.sheets = [_station(controls, aircraft) for aircraft in state.sent]
    points = loads.ordnance(state)
    bill = f"{points} ordnance points: {loads.price(state, points, state.mission.fueled)} of your {state.so} SO"
    if barred := controls.why_not("launch"):
        scene.buttons.append(Button("Take off", Offer(("launch",)), barred))
    controls.button("Take off", "launch", note=bill, primary=True, warning=warnings.launch(state))
    if suggested := tuple(armoury.suggest(state)):
        scene.buttons.append(Button("Suggested loads", Offer(suggested)))
    penalty, cost = state.values.bands[state.mission.band].penalty, state.figures.fueling_cost.value
    controls.button("Fueling Priority", "fuel", note=f"{cost} SO: +{penalty} WP each")
    controls.button("Cancel Fueling Priority", "unfuel")
    controls.button("Abort", "abort", warning="Its aircraft stay at home today (T-11).")
    ready = "Your aircraft are already armed, so you can take off at once. " * (not state.setting.situation)
    scene.hint = f"{ready}Every {state.figures.ordnance_per_so.value} ordnance points (OP), or part of that, cost 1 SO."


def _station(controls: Controls[AirAssaultState], aircraft: Aircraft) -> Sheet:
    state, weapons = controls.state, controls.state.values.weapons
    kind, carried, most = aircraft.type, loads.weight(state, aircraft.load), loads.limit(state, aircraft)
    facts = [Fact("Weight", f"{carried} of {most} WP", gauge=(carried, max(1, most)))]
    if kind.transport:
        troops = loads.soldiers_weight(state, aircraft)
        facts.append(Fact("Transport", f"{troops} of {kind.transport}", gauge=(troops, kind.transport)))
    facts.append(Fact("Ordnance", f"{sum(weapons[id_].ordnance for id_ in aircraft.load)} OP"))
    facts.append(Fact("Loaded", names.tally(weapons[id_].name for id_ in aircraft.load) or "nothing"))
    facts += [
        fact for fact in counters.flight_card(state, aircraft).facts if fact.label in ("Pilot", "Stress", "Damage")
    ]
    whole = {"Same as last time": aircraft.last_load} if aircraft.last_load else {}
    whole |= {"Unload all": ()} if aircraft.load else {}
    buttons = tuple(Button(label, Offer((arming.whole_load(aircraft.id, load),))) for label, load in whole.items())
    summary = Card(kind.name, tuple(facts), "T-12", SEAT, "", counters.silhouette(kind), ("broad",), buttons)
    usable = sorted(loads.listed(state, aircraft), key=lambda i: weapons[i].kind != "soldier")
    others = ", ".join(weapon.name for id_, weapon in weapons.items() if id_ not in usable)
    cards = (summary, *(_counter(controls, aircraft, id_) for id_ in usable))
    return Sheet(
        counters.flight_card(state, aircraft).title, cards, f"It cannot carry: {others}." * bool(others), style="small"
    )


def _counter(controls: Controls[AirAssaultState], aircraft: Aircraft, id_: str) -> Card:
    weapon, count = controls.state.values.weapons[id_], aircraft.load.count(id_)
    barred = controls.why_not(f"load {aircraft.id} {id_}")
    load = repeating(controls, "Load", f"load {aircraft.id} {id_}")
    buttons = more_and_less(load, repeating(controls, "Unload", f"unload {aircraft.id} {id_}"))
    facts = (Fact(f"{weapon.weight} WP", f"{weapon.ordnance} OP", weapon.source),)
    text = reference.weapon_line(weapon) + (f"\nNo more: {barred}" if count else f"\n⊘ {barred}") * bool(barred)
    styles = ("selected",) if count else ("barred",) * bool(barred)
    title = weapon.name + f" × {count}" * bool(count)
    return Card(title, facts, "", SEAT * bool(count), text, "", styles, tuple(buttons))


def debriefing(state: AirAssaultState) -> list[Sheet]:
    mission = state.mission
    kills = names.tally(enemy.type.name for enemy in state.enemies.values() if enemy.destroyed)
    facts = (
        Fact("Result", names.OUTCOMES[mission.outcome]),
        Fact("VP", f"{state.vp - mission.vp_before:+}"),
        Fact("Destroyed", kills or "nothing"),
        Fact("Still active", names.tally(enemy.type.name for enemy in state.active) or "nothing"),
    )
    symbol, style = ("aa-objective", "aa-prize") if state.card else ("aa-tank", "aa-foe")
    cards = [Card(names.target(state.values, mission.target), facts, symbol=symbol, styles=(style, "broad"))]
    for each in state.sent:
        damage = "lost" if each.status == "lost" else names.tally(map(names.part, each.damage)) or "none"
        title, symbol = names.aircraft(state.values, each.id), counters.silhouette(each.type)
        cards.append(Card(title, (Fact("Damage", damage),), seat=SEAT, symbol=symbol))
    crews = []
    for before in mission.before:
        pilot = state.pilots[before.id]
        promoted = f", promoted to {LEVELS[pilot.level].capitalize()}" * (pilot.level > before.level)
        change = Fact("Today", f"{pilot.stress - before.stress:+} stress{promoted}")
        crews.append(squadron.pilot_card(state, pilot, more=[change]))
    return [Sheet("Debriefing", tuple(cards), home_bound.verdict(state)), *[Sheet("Crews", tuple(crews))] * bool(crews)]
