"""The sector map, on which battalions advance toward the air base, and the cards of the day's targets."""

from dataclasses import replace

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Card, Fact, Piece, Point, Scene, Shape, Sheet
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, morning
from counterfire.games.air_assault.setting import CARGO, type_of
from counterfire.games.air_assault.state import SEAT, AirAssaultState, Battalion
from counterfire.games.air_assault.values import BANDS
from counterfire.games.air_assault.view import counters, pictures, reference
from counterfire.games.air_assault.view.board import BOUNDS, WHOLE
from counterfire.games.air_assault.view.controls import card_button

_DEPTH = BOUNDS[3] / (len(BANDS) + 1)


def _middle(band: int) -> float:
    return round(BOUNDS[1] + (band + 0.42) * _DEPTH)


def _lanes(count: int) -> list[int]:
    gap = min(125, 720 / max(1, count))
    return [round(610 + gap * (index - (count - 1) / 2)) for index in range(count)]


def places(state: AirAssaultState) -> dict[str, Point]:
    """Each target keeps to a lane of its own, and the aircraft are parked at the air base."""
    bands = {each.id: each.band for each in state.battalions.values()}
    bands |= {state.assault: BANDS.index(state.values.assaults[state.assault].band)} if state.assault else {}
    parked = {each.id: len(BANDS) for each in state.aircraft.values() if each.status != "lost"}
    return {
        id_: (x, _middle(band))
        for row in (bands, parked)
        for x, (id_, band) in zip(_lanes(len(row)), row.items(), strict=True)
    }


def _terms(state: AirAssaultState, index: int) -> list[str]:
    if index == len(BANDS):
        return ["Lose it, lose the war"]
    band = state.values.bands[BANDS[index]]
    return [names.band_terms(band), *["Each enemy here costs", f"{names.so(band.so_lost)} a day"] * bool(band.so_lost)]


def draw(state: AirAssaultState, scene: Scene) -> None:
    at, values = places(state), state.values
    scene.close_up = WHOLE
    scene.ground.append(Shape("", symbol="aa-sector"))
    for index in range(len(BANDS) + 1):
        top = BOUNDS[1] + index * _DEPTH
        start, end = top - 2000 * (not index), top + _DEPTH + 2000 * (index == len(BANDS))
        scene.ground.append(Shape(f"aa-band aa-band-{index}", f"M-2000 {start:.0f}H3000V{end:.0f}H-2000z"))
        # Printed words stay in their own band, however small the map is.
        scene.ground.append(Shape("aa-band-title printed solid", text=names.band(values, index), at=(-10, top + 23)))
        for line, text in enumerate(_terms(state, index)):
            scene.ground.append(Shape("aa-band-cost printed solid", text=text, at=(-10, top + 57 + 28 * line)))
    for each in state.battalions.values():
        card = values.battalions[each.id]
        styles = ("aa-enemy", "aa-large", *["disabled"] * each.half)
        symbol, about = pictures.main_units(values, card.units)[0], battalion_card(state, each)
        scene.pieces.append(Piece(each.id, at[each.id], "", symbol, "", "", about, None, "Half" * each.half, styles))
    if id_ := state.assault:
        about = assault_card(state, id_)
        scene.pieces.append(Piece(id_, at[id_], "", "aa-objective", "", "", about, styles=("aa-prize", "aa-large")))
    scene.under += [_name(piece.card.title, piece.at) for piece in scene.pieces]
    _draw_squadron(state, scene, at)


def _name(text: str, at: Point) -> Shape:
    return Shape("aa-map-name tag", text=text, at=at)


def _draw_squadron(state: AirAssaultState, scene: Scene, at: dict[str, Point]) -> None:
    for each in (each for each in state.aircraft.values() if each.id in at):
        symbol, about = pictures.from_above(state.values, type_of(each.id)), counters.hangar_card(state, each)
        styles = ("round", "aa-aircraft", "aa-large")
        badge = "cargo" * (each.task == CARGO)
        scene.pieces.append(Piece(each.id, at[each.id], SEAT, symbol, "", "", about, None, badge, styles))
        scene.under.append(_name(about.title, (at[each.id][0], at[each.id][1] + 4)))
        if each.task in at and each.status == "base":
            (x, y), (to_x, to_y) = at[each.id], at[each.task]
            scene.under.insert(0, Shape("aa-sortie", f"M{x} {y}Q{x} {(y + to_y) / 2:g} {to_x} {to_y}"))


def battalion_card(state: AirAssaultState, battalion: Battalion) -> Card:
    card = state.values.battalions[battalion.id]
    worth, units, points, _, note = reference.battalion_facts(state.values, card)
    where = Fact("Where", names.band(state.values, battalion.band) + ", for good" * card.fixed)
    party = _party(state, battalion.id)
    facts = (where, worth, units, points, *[note] * (card.note.kind != "nothing"), *party)
    text = "At Half: it fields half of each type of unit." * battalion.half
    picture = pictures.column(pictures.main_units(state.values, card.units))
    styles = ("aa-foe", *["selected"] * bool(party))
    return Card(card.name, facts, text=text, symbol="aa-column", styles=styles, picture=picture)


def assault_card(state: AirAssaultState, id_: str) -> Card:
    card = state.values.assaults[id_]
    facts = (*reference.assault_facts(state.values, card), *_party(state, id_))
    picture = pictures.landing(state.values, card)
    text = f"Today only: {reference.task(card)}"
    return Card(card.name, facts, "AA-11", "", text, "aa-column", ("aa-prize", "broad"), picture=picture)


def target_card(state: AirAssaultState, id_: str) -> Card:
    return assault_card(state, id_) if id_ in state.values.assaults else battalion_card(state, state.battalions[id_])


def _party(state: AirAssaultState, target: str) -> tuple[Fact, ...]:
    sent = [names.aircraft(state.values, each.id) for each in state.aircraft.values() if each.task == target]
    return (Fact("Sent", ", ".join(sent + ["a scout"] * (target in state.scouted))),) * bool(sent)


def _orders(controls: Controls[AirAssaultState], target: str) -> tuple[Button, ...]:
    return (
        *card_button(controls, "Send it here", f"on {target}"),
        *card_button(controls, "Fly this next", f"fly {target}"),
        *card_button(controls, "Add a scout", f"scout {target}"),
        *card_button(controls, "Recall the scout", f"unscout {target}"),
    )


def targets(controls: Controls[AirAssaultState], title: str = "Targets") -> Sheet:
    """Today's Air Assault card, and then the battalions, the nearest first."""
    state = controls.state
    nearest = sorted(state.battalions, key=lambda id_: -state.battalions[id_].band)
    ids = [state.assault] * bool(state.assault) + nearest
    cards = (replace(target_card(state, id_), buttons=_orders(controls, id_)) for id_ in ids)
    return Sheet(title, tuple(cards), style="beside aa-targets")


def choose_task(controls: Controls[AirAssaultState], step: morning.ChooseTask) -> None:
    controls.scene.sheets = [targets(controls)]
    controls.offer(step.aircraft, style="selected")
    for (id_,) in controls.words("on"):
        controls.offer(id_, f"on {id_}", style="target")
    so = evening.cargo_so(controls.state, controls.state.aircraft[step.aircraft])
    controls.button("Fly cargo instead", f"on {CARGO}", note=f"earns {names.so(so)}")
    controls.scene.hint = "Click a target on the map, or its card's button. Far targets cost more stress and weight."
