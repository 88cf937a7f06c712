"""The squadron room: buying, the roster, the day's orders, the evening's repairs and adjustments by hand."""

from collections.abc import Iterable

from counterfire.gamebase.controls import more_and_less
from counterfire.gamebase.scene import Button, Card, Fact, Sheet
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, loads, muster, pilots
from counterfire.games.air_assault.rules.by_hand import AMOUNTS
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, Aircraft, Pilot, Tour
from counterfire.games.air_assault.values import DAMAGE, LEVELS
from counterfire.games.air_assault.view import counters, reference, sector
from counterfire.games.air_assault.view.controls import Controls


def buy(controls: Controls) -> None:
    tour, cards = controls.tour, []
    for id_, kind in sorted(tour.values.aircraft.items(), key=lambda item: item[1].year > tour.setting.campaign.year):
        owned = [each for each in tour.aircraft if type_of(each) == id_]
        sell = controls.repeating("Sell one", f"sell {owned[-1] if owned else id_}", f"sell {id_}")
        buttons = more_and_less(controls.repeating("Buy", f"buy {id_}", primary=True), sell)
        arms = ", ".join(tour.values.weapons[each].name for each in kind.weapons)
        barred = controls.why_not(f"buy {id_}")
        styles = ("selected",) if owned else ("barred",) * bool(barred)
        title = kind.name + f" × {len(owned)}" * bool(owned)
        facts = (*reference.aircraft_facts(kind), Fact("Weapons", arms or "none"))
        cards.append(Card(title, facts, "", SEAT, barred, counters.silhouette(kind), styles, tuple(buttons)))
    controls.scene.sheets = [sector.overview(tour), Sheet("Aircraft", tuple(cards))]
    controls.scene.elsewhere |= {choice for choice in controls.choices if choice.startswith("sell ")}
    controls.add("On to the pilots", "done", primary=True)
    scout = controls.repeating(
        "Buy a scout", "buy-scout", note=f"{tour.figures.scout_cost.value} SO: more loiter turns"
    )
    controls.scene.buttons += more_and_less(scout, controls.repeating("Sell a scout", "sell-scout"))
    controls.scene.hint = "Buy a transport for Air Assault cards, and keep 3 or 4 SO for the first day's ordnance."


def pilot_card(tour: Tour, pilot: Pilot, buttons: Iterable[Button] = (), more: Iterable[Fact] = ()) -> Card:
    card, skills = tour.values.pilots[pilot.id], tour.skills(pilot.id)
    title, text = card.name, f"{LEVELS[pilot.level].capitalize()} {card.crew.upper()} pilot"
    if pilot.killed:
        return Card(title, text=f"{text}, killed", styles=("barred",), buttons=tuple(buttons))
    facts = (
        Fact("Skills", reference.skills_line(skills), card.source),
        counters.stress_fact(tour, pilot.id),
        Fact("XP", f"{pilot.xp} of {skills.xp}" if skills.xp else str(pilot.xp)),
        *more,
    )
    state = "unfit" if pilot.wounded else pilots.fitness(tour, pilot.id)
    return Card(title, facts, "", SEAT, text, "aa-pilot", (f"aa-{state}",), tuple(buttons))


def pick_pilots(controls: Controls) -> None:
    tour, hired, waiting = controls.tour, [], []
    for id_, pilot in tour.pilots.items():
        levels = controls.repeating("Raise a level", f"promote {id_}"), controls.repeating("Lower", f"demote {id_}")
        hired.append(pilot_card(tour, pilot, more_and_less(*levels)))
    for other in dict.fromkeys(other for _, other in controls.words("swap")):
        trial, names_ = tour.copy(), tour.values.pilots
        trial.put(Pilot(other))
        swaps = (controls.button(f"For {names_[id_].name}", f"swap {id_} {other}") for id_ in tour.pilots)
        waiting.append(pilot_card(trial, Pilot(other), (button for swap in swaps for button in swap)))
    controls.scene.sheets = [Sheet("Your pilots", tuple(hired), "One for each aircraft, and a spare for each type.")]
    controls.scene.sheets += [Sheet("Others you could take", tuple(waiting))] * bool(waiting)
    controls.add("Begin the campaign", "done", note=f"levels cost {muster.training_cost(tour)} SO", primary=True)
    controls.scene.hint = "Lowering one pilot pays for raising another. Further levels cost SO."


def _aircraft_card(controls: Controls, aircraft: Aircraft) -> Card:
    tour, id_, kind = controls.tour, aircraft.id, controls.tour.kind(aircraft)
    buttons = controls.button("Assign", f"send {id_}", primary=True) + controls.button("Recall", f"recall {id_}")
    for _, pilot in (words for words in controls.words("crew") if words[0] == id_):
        buttons += controls.button(f"Give to {tour.values.pilots[pilot].name}", f"crew {id_} {pilot}")
    for part in DAMAGE:
        buttons += controls.button(f"Repair {names.part(part)}", f"repair {id_} {part}")
        damage = controls.repeating(f"+ {names.part(part)}", f"damage {id_} {part}")
        buttons += more_and_less(damage, controls.repeating(f"− {names.part(part)}", f"mend {id_} {part}"))
    price = f"Replacing it costs {tour.figures.aircraft_vp.value} VP (T-56)."
    buttons += controls.button("Replace", f"replace {id_}", warning=price)
    title, symbol = names.aircraft(tour.values, id_), counters.silhouette(kind)
    if aircraft.status == "lost":
        return Card(title, text="Lost", symbol=symbol, styles=("barred",), buttons=tuple(buttons))
    structure = aircraft.damaged("structure")
    facts = [
        Fact("Load", f"{loads.capacity(tour, aircraft)} WP" + f", Transport {kind.transport}" * bool(kind.transport)),
        Fact("Structure", f"{structure} of {kind.structure}", gauge=(structure, kind.structure + 1)),
        Fact("Damage", names.tally(map(names.part, aircraft.damage)) or "none"),
    ]
    facts += [Fact("Today", names.target(tour.values, aircraft.task))] if aircraft.task else []
    facts += [Fact("Pilot", tour.values.pilots[aircraft.pilot].name)] if aircraft.pilot else []
    grounded = controls.why_not(f"send {id_}") if tour.stage == "morning" and "done" in controls.choices else ""
    styles = ("selected",) * bool(aircraft.task)
    return Card(title, tuple(facts), "", SEAT, grounded * (not aircraft.task), symbol, styles, tuple(buttons))


def _pilot_orders(controls: Controls, id_: str) -> list[Button]:
    price = f"Replacing a pilot costs {controls.tour.figures.pilot_vp.value} VP (T-56)."
    stress = (controls.repeating(f"{amount} stress", f"stress {id_} {amount}") for amount in AMOUNTS)
    return [
        *controls.button("Treat the wound", f"treat {id_}"),
        *controls.button("Replace", f"relieve {id_}", warning=price),
        *(button for button in stress if not button.barred),
    ]


def room(controls: Controls) -> list[Sheet]:
    tour = controls.tour
    hangar = tuple(_aircraft_card(controls, aircraft) for aircraft in tour.aircraft.values())
    roster = tuple(pilot_card(tour, pilot, _pilot_orders(controls, pilot.id)) for pilot in tour.pilots.values())
    return [Sheet(title, cards) for title, cards in (("Hangar", hangar), ("Pilots", roster)) if cards]


def diary(tour: Tour) -> list[Sheet]:
    days = [
        Card(
            f"Day {day}",
            tuple(
                Fact(f"{each.vp:+} VP", f"{names.target(tour.values, each.target)}: {names.OUTCOMES[each.outcome]}")
                for each in tour.diary
                if each.day == day
            ),
        )
        for day in dict.fromkeys(each.day for each in tour.diary)
    ]
    return [Sheet("Campaign diary", tuple(days))] * bool(days)


def assign(controls: Controls) -> None:
    tour, (hangar, *roster) = controls.tour, room(controls)
    controls.scene.sheets = [sector.overview(tour), hangar, sector.targets(controls), *roster, *diary(tour)]
    tasks = {aircraft.task for aircraft in tour.aircraft.values()} - {""}
    warning = "" if tasks else "Nobody is flying today."
    if tour.assault and tour.assault not in tasks:
        card = tour.values.assaults[tour.assault]
        warning = f"Nobody is flying {card.name}, which will cost {card.vp} VP (AA-11)."
    controls.add("Fly the day", "done", primary=True, warning=warning)
    controls.scene.hint = (
        "Press Assign on an aircraft, then pick its target. Two or three together can finish a battalion."
    )


def refit(controls: Controls) -> None:
    tour, figures = controls.tour, controls.tour.figures
    controls.scene.sheets = [*room(controls), sector.overview(tour), *diary(tour)]
    owed = evening.so_lost(tour)
    warning = f"The battalions near your base cost {owed} SO, and you cannot pay (T-60)." * (owed > tour.so)
    controls.add("End the day", "done", primary=True, warning=warning)
    note = f"{figures.leave_cost.value} SO: −{figures.leave_stress.value} stress for all"
    controls.add("Priority R&R", "rest", note=note)
    controls.scene.hint = (
        f"Each repair costs {figures.repair_cost.value} SO. Keep some back: battalions move next, and if you cannot "
        f"pay for those behind your lines ({owed} SO as they stand) the campaign is lost."
    )


def adjust(controls: Controls) -> None:
    controls.scene.sheets = room(controls)
    for figure in ("so", "vp"):
        for amount in AMOUNTS:
            controls.scene.buttons.append(controls.repeating(f"{amount} {figure.upper()}", f"{figure} {amount}"))
