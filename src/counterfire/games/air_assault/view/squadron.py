"""The squadron room: buying, the roster, the day's orders, the evening's repairs and adjustments by hand."""

from collections.abc import Iterable
from dataclasses import replace

from counterfire.files.schema import Source
from counterfire.gamebase.controls import Controls, more_and_less
from counterfire.gamebase.scene import Budget, Button, Card, Fact, Offer, Sheet
from counterfire.gamebase.wording import counted
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, muster, pilots
from counterfire.games.air_assault.rules.by_hand import AMOUNTS
from counterfire.games.air_assault.rules.morning import ChooseTask, Pay
from counterfire.games.air_assault.setting import type_of
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Aircraft, Pilot, Sortie
from counterfire.games.air_assault.values import DAMAGE, LEVELS
from counterfire.games.air_assault.view import counters, pictures, reference, scores, sector
from counterfire.games.air_assault.view.controls import card_button, repeating

_SKILLS = (
    "Strike adds to attacks in a pilot's own hex, and Stand-Off to those farther away. Cool sheds stress after a "
    "mission, Evasive cancels hits, and Fast pilots act before the enemy."
)


def buy(controls: Controls[AirAssaultState]) -> None:
    state, scene, year = controls.state, controls.scene, controls.state.setting.campaign.year
    ids = sorted(state.values.aircraft, key=lambda id_: state.values.aircraft[id_].year > year)
    offered = tuple(_for_sale(controls, id_) for id_ in ids)
    scene.sheets = [Sheet(f"Aircraft in {year}", offered, style="aa-roomy"), sector.targets(controls, "The enemy")]
    bought = [Button(names.aircraft(state.values, id_), Offer((f"sell {id_}",))) for id_ in state.aircraft]
    bought += card_button(controls, f"Scouts: {state.scouts}", "sell-scout")
    whole = state.setting.situation.so if state.setting.situation else state.so
    purse = replace(scores.option_points(state, f"left of {whole}"), gauge=(state.so, whole))
    scene.budget, scene.scores = Budget((purse,), tuple(bought)), []
    controls.button("On to the pilots", "done", primary=True)
    note = f"{names.so(state.figures.scout_cost.value)}: more turns over a target"
    scout = repeating(controls, "Buy a scout", "buy-scout", note=note)
    scene.buttons += more_and_less(scout, repeating(controls, "Sell a scout", "sell-scout"))
    scene.hint = "Some days demand a raid by soldiers, so buy a transport. Keep 3 or 4 option points for weapons."


def _for_sale(controls: Controls[AirAssaultState], id_: str) -> Card:
    values, kind = controls.state.values, controls.state.values.aircraft[id_]
    owned = [each for each in controls.state.aircraft if type_of(each) == id_]
    sell = repeating(controls, "Sell one", f"sell {owned[-1] if owned else id_}", f"sell {id_}")
    buttons = more_and_less(repeating(controls, "Buy", f"buy {id_}"), sell)
    arms = ", ".join(names.unbroken(values.weapons[each].name) for each in kind.weapons)
    barred = controls.why_not(f"buy {id_}")
    figures = (fact for fact in reference.aircraft_facts(kind) if fact.label != "Year" and fact.value != "none")
    return Card(
        kind.name + f" × {len(owned)}" * bool(owned),
        (*figures, Fact("Weapons", arms or "none")),
        seat=SEAT,
        text="\n".join(filter(None, (pictures.nickname(values, id_), barred))),
        symbol=pictures.profile(values, id_),
        styles=("aa-plane", *(["selected"] if owned else ["barred"] * bool(barred))),
        buttons=tuple(buttons),
    )


def pilot_card(state: AirAssaultState, pilot: Pilot, buttons: Iterable[Button] = (), more: Iterable[Fact] = ()) -> Card:
    card, skills = state.values.pilots[pilot.id], state.skills(pilot.id)
    text = f"{LEVELS[pilot.level].capitalize()} {card.crew.upper()} pilot"
    picture = (*pictures.portrait(state, pilot.id), *pictures.stars(pilot.level))
    if pilot.killed:
        return Card(card.name, (), "", "", f"{text}, killed", "aa-portrait", ("barred",), tuple(buttons), picture)
    earned = f"{pilot.xp} of {skills.xp}" if skills.xp else str(pilot.xp)
    facts = (
        Fact("Strike", f"{skills.strike:+}"),
        Fact("Stand-Off", f"{skills.stand_off:+}"),
        Fact("Cool", str(skills.cool)),
        Fact("Evasive", str(skills.evasive)),
        Fact("Speed", "Fast" if skills.fast else "Slow", _source_of_skills(state, pilot)),
        counters.stress_fact(state, pilot.id),
        Fact("Experience", earned, gauge=(pilot.xp, skills.xp) if skills.xp else None),
        *more,
    )
    styles = ("aa-crew", f"aa-{'unfit' if pilot.wounded else pilots.fitness(state, pilot.id)}")
    return Card(card.name, facts, "", SEAT, text, "aa-portrait", styles, tuple(buttons), picture)


def _source_of_skills(state: AirAssaultState, pilot: Pilot) -> Source:
    card = state.values.pilots[pilot.id]
    return "house" if LEVELS[pilot.level] in state.values.profiles[card.profile].house else card.source


def pick_pilots(controls: Controls[AirAssaultState]) -> None:
    state, hired, waiting = controls.state, [], []
    for id_, pilot in state.pilots.items():
        levels = repeating(controls, "Raise a level", f"promote {id_}"), repeating(controls, "Lower", f"demote {id_}")
        hired.append(pilot_card(state, pilot, more_and_less(*levels)))
    for other in dict.fromkeys(other for _, other in controls.words("swap")):
        trial, names_ = state.copy(), state.values.pilots
        trial.put(Pilot(other))
        swaps = (card_button(controls, f"For {names_[id_].name}", f"swap {id_} {other}") for id_ in state.pilots)
        waiting.append(pilot_card(trial, Pilot(other), (button for swap in swaps for button in swap)))
    controls.scene.sheets = [Sheet("Your pilots", tuple(hired), _SKILLS, "aa-roomy")]
    controls.scene.sheets += [Sheet("Others you could take", tuple(waiting), style="aa-roomy")] * bool(waiting)
    note = f"levels cost {names.so(muster.training_cost(state))}"
    controls.button("Begin the campaign", "done", note=note, primary=True)
    controls.scene.hint = "Lowering one pilot pays for raising another. Further levels cost option points."


def _aircraft_card(controls: Controls[AirAssaultState], aircraft: Aircraft) -> Card:
    state, id_ = controls.state, aircraft.id
    buttons = [Button("Assign", Offer(_sending(state, id_)))] if f"send {id_}" in controls.choices else []
    buttons += card_button(controls, "Recall", f"recall {id_}")
    for _, pilot in (words for words in controls.words("crew") if words[0] == id_):
        buttons += card_button(controls, f"Give to {state.values.pilots[pilot].name}", f"crew {id_} {pilot}")
    for part in DAMAGE:
        buttons += card_button(controls, f"Repair {names.part(part)}", f"repair {id_} {part}")
        damage = repeating(controls, f"+ {names.part(part)}", f"damage {id_} {part}")
        buttons += more_and_less(damage, repeating(controls, f"− {names.part(part)}", f"mend {id_} {part}"))
    price = f"Replacing it costs {names.vp(state.figures.aircraft_vp.value)}."
    buttons += card_button(controls, "Replace", f"replace {id_}", warning=price)
    card, idle = counters.hangar_card(state, aircraft), not aircraft.task and aircraft.status != "lost"
    grounded = (
        controls.why_not(f"send {id_}") if idle and state.stage == "morning" and "done" in controls.choices else ""
    )
    styles = (*card.styles, *["selected"] * bool(aircraft.task))
    return replace(card, text=grounded or card.text, styles=styles, buttons=tuple(buttons))


def _sending(state: AirAssaultState, id_: str) -> tuple[str, ...]:
    """Where there is one place to go, the aircraft goes there without being asked."""
    tasks = ChooseTask(id_).choices(state, SEAT)
    return (f"send {id_}", *(tasks if len(tasks) == 1 else ()))


def _pilot_orders(controls: Controls[AirAssaultState], id_: str) -> list[Button]:
    price = f"Replacing a pilot costs {names.vp(controls.state.figures.pilot_vp.value)}, and is for good."
    stress = (repeating(controls, f"{amount} stress", f"stress {id_} {amount}") for amount in AMOUNTS)
    return [
        *card_button(controls, "Treat the wound", f"treat {id_}"),
        *card_button(controls, "Replace", f"relieve {id_}", warning=price),
        *(button for button in stress if not button.barred),
    ]


def room(controls: Controls[AirAssaultState]) -> list[Sheet]:
    state = controls.state
    hangar = tuple(_aircraft_card(controls, aircraft) for aircraft in state.aircraft.values())
    roster = tuple(pilot_card(state, pilot, _pilot_orders(controls, pilot.id)) for pilot in state.pilots.values())
    return [Sheet(title, cards, style="aa-roomy") for title, cards in (("Hangar", hangar), ("Pilots", roster)) if cards]


def _entry(sortie: Sortie) -> str:
    return names.OUTCOMES[sortie.outcome] + f", {names.change(sortie.vp, 'vp')}" * bool(sortie.vp)


def diary(state: AirAssaultState) -> list[Sheet]:
    days = [
        Card(
            f"Day {day}",
            tuple(
                Fact(names.target(state.values, each.target), _entry(each)) for each in state.diary if each.day == day
            ),
        )
        for day in dict.fromkeys(each.day for each in state.diary)
    ]
    return [Sheet("Campaign diary", tuple(days))] * bool(days)


def front(state: AirAssaultState) -> Sheet:
    """The day, how the war stands, and the day's Special Condition."""
    campaign, situation, values = state.setting.campaign, state.setting.situation, state.values
    assert situation
    nearest = max(state.battalions.values(), key=lambda each: each.band, default=None)
    text = f"{situation.name}. You face {counted(len(state.battalions), 'battalion')}."
    if nearest:
        text += f" The nearest have reached the {names.band(values, nearest.band)}."
    if asked := evening.quota(state)[1]:
        text += f" Today you must destroy battalions worth {names.vp(asked)}."
    cards = []
    if state.stage == "morning" and state.discards and (today := values.conditions.get(state.discards[-1])):
        cards.append(reference.condition_card(today))
    if state.assault:
        card = sector.assault_card(state, state.assault)
        cards.append(replace(card, title=f"Air Assault: {card.title}", facts=()))
    title = f"{campaign.name}, day {state.day} of {situation.days}"
    return Sheet(title, tuple(cards), text, "beside aa-today")


def _stressed(state: AirAssaultState) -> bool:
    return any(pilot.stress for pilot in pilots.living(state))


def pay(controls: Controls[AirAssaultState], step: Pay) -> None:
    state, card = controls.state, controls.state.values.conditions[step.condition]
    controls.scene.sheets = [front(state), *room(controls), sector.targets(controls)]
    useless = card.terms == "may-pay" and card.effect.kind == "stress" and not _stressed(state)
    controls.button("Pay", "pay", note=names.so(card.cost), folded=useless)
    controls.button("Carry on" if useless else "Decline", "decline", primary=useless)
    controls.scene.hint = "No pilot has any stress, so there is nothing to pay for." * useless


def assign(controls: Controls[AirAssaultState]) -> None:
    state, scene = controls.state, controls.scene
    scene.sheets = [front(state), *room(controls), sector.targets(controls), *diary(state)]
    for (id_,) in controls.words("send"):
        controls.offer(id_, *_sending(state, id_), style="ready")
    tasks = {aircraft.task for aircraft in state.aircraft.values()} - {""}
    warning = "" if tasks else "Nobody is flying today."
    if state.assault and state.assault not in tasks:
        card = state.values.assaults[state.assault]
        warning = f"Nobody is flying {card.name}, which will cost {names.vp(card.vp)}."
    controls.button("Fly the day", "done", primary=bool(tasks), warning=warning)
    scene.hint = (
        "Click an aircraft at your air base, and then its target. Two or three together can finish a battalion."
    )


def refit(controls: Controls[AirAssaultState]) -> None:
    state, figures = controls.state, controls.state.figures
    controls.scene.sheets = [front(state), *room(controls), *diary(state)]
    owed = evening.so_lost(state)
    warning = f"The battalions near your base cost {names.so(owed)}, and you cannot pay." * (owed > state.so)
    controls.button("End the day", "done", primary=True, warning=warning)
    note = f"{names.so(figures.leave_cost.value)}: −{figures.leave_stress.value} stress for all"
    controls.button("Rest the pilots", "rest", note=note, folded=not _stressed(state))
    controls.scene.hint = (
        f"Each repair costs {names.so(figures.repair_cost.value)}. Keep some back: if you cannot pay for the "
        f"battalions behind your lines ({owed} as they stand) the campaign is lost."
    )


def adjust(controls: Controls[AirAssaultState]) -> None:
    controls.scene.sheets = room(controls)
    for figure in ("so", "vp"):
        for amount in AMOUNTS:
            controls.scene.buttons.append(repeating(controls, names.change(int(amount), figure), f"{figure} {amount}"))
