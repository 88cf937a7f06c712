"""The sector map: drawn on the board between missions, and as cards where orders are given."""

from counterfire.gamebase.controls import Controls
from counterfire.gamebase.scene import Button, Card, Fact, Piece, Scene, Shape, Sheet, line_through
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, morning
from counterfire.games.air_assault.setting import CARGO
from counterfire.games.air_assault.state import AirAssaultState, Battalion
from counterfire.games.air_assault.values import BANDS
from counterfire.games.air_assault.view import reference
from counterfire.games.air_assault.view.board import BOUNDS
from counterfire.games.air_assault.view.controls import card_button

_SYMBOLS = {"assault": "aa-tank", "support": "aa-truck", "command": "aa-command"}


def _terms(state: AirAssaultState, index: int) -> str:
    if index == len(BANDS):
        return "The campaign is lost if they get here"
    band = state.values.bands[BANDS[index]]
    terms = [f"−{band.penalty} WP"] * bool(band.penalty) + [f"{band.stress} stress"]
    return ", ".join(terms + [f"−{band.so_lost} SO a day each"] * bool(band.so_lost))


def draw(state: AirAssaultState, scene: Scene) -> None:
    left, top, width, height = BOUNDS
    depth = height / (len(BANDS) + 1)
    for index in range(len(BANDS) + 1):
        y = top + index * depth
        corners = ((left, y), (left + width, y), (left + width, y + depth + 1), (left, y + depth + 1))
        scene.ground.append(Shape(f"aa-band aa-band-{index}", line_through(corners, close=True)))
        scene.ground.append(Shape("aa-band-name", text=names.band(state.values, index), at=(left + 24, y + 52)))
        scene.ground.append(Shape("aa-band-terms", text=_terms(state, index), at=(left + 24, y + 84)))
        there = [each for each in state.battalions.values() if each.band == index]
        for place, each in enumerate(there):
            card, at = state.values.battalions[each.id], (left + 350 + place * min(80, 700 / len(there)), y + depth / 2)
            figures, styles = f"{card.vp} VP", ("aa-enemy", *["disabled"] * each.half)
            about = _battalion(state, each)
            scene.pieces.append(Piece(each.id, at, "", _SYMBOLS[card.role], card.code, figures, about, styles=styles))


def overview(state: AirAssaultState) -> Sheet:
    cards = []
    for index in range(len(BANDS) + 1):
        there = [
            (state.values.battalions[each.id], each.half) for each in state.battalions.values() if each.band == index
        ]
        facts = tuple(Fact(f"{card.vp} VP", card.name + " (Half)" * half) for card, half in there)
        cards.append(
            Card(names.band(state.values, index), facts, text=_terms(state, index), styles=(f"aa-band-{index}",))
        )
    return Sheet(
        "Sector map",
        tuple(cards),
        "The enemy advances toward your air base. The bands' figures are house values.",
        style="track",
    )


def _battalion(state: AirAssaultState, battalion: Battalion, buttons: tuple[Button, ...] = ()) -> Card:
    card = state.values.battalions[battalion.id]
    where = Fact("Band", names.band(state.values, battalion.band), gauge=(battalion.band + 1, len(BANDS) + 1))
    facts = (where, *reference.battalion_facts(state.values, card), *_party(state, battalion.id))
    text = "At Half: it fields half of each type of unit." * battalion.half
    styles = ("aa-foe", *["selected"] * bool(_party(state, battalion.id)))
    return Card(card.name, facts, text=text, symbol=_SYMBOLS[card.role], styles=styles, buttons=buttons)


def _party(state: AirAssaultState, target: str) -> tuple[Fact, ...]:
    sent = [names.aircraft(state.values, each.id) for each in state.aircraft.values() if each.task == target]
    return (Fact("Sent", ", ".join(sent + ["a scout"] * (target in state.scouted))),) * bool(sent)


def _orders(controls: Controls[AirAssaultState], target: str) -> tuple[Button, ...]:
    return (
        *card_button(controls, "Send it here", f"on {target}", primary=True),
        *card_button(controls, "Add a scout", f"scout {target}"),
        *card_button(controls, "Recall the scout", f"unscout {target}"),
    )


def targets(controls: Controls[AirAssaultState]) -> Sheet:
    """Today's Air Assault card, and then the battalions, the nearest first."""
    state, cards = controls.state, []
    if state.assault:
        card = state.values.assaults[state.assault]
        facts = (*reference.assault_facts(state.values, card), *_party(state, state.assault))
        text, buttons = f"Today only: {reference.task(card)}", _orders(controls, state.assault)
        cards.append(Card(card.name, facts, "AA-11", "", text, "aa-objective", ("aa-prize", "selected"), buttons))
    nearest = sorted(state.battalions.values(), key=lambda each: -each.band)
    cards += [_battalion(state, each, _orders(controls, each.id)) for each in nearest]
    return Sheet("Targets", tuple(cards))


def choose_task(controls: Controls[AirAssaultState], step: morning.ChooseTask) -> None:
    controls.scene.sheets = [targets(controls)]
    so = evening.cargo_so(controls.state, controls.state.aircraft[step.aircraft])
    controls.button("Fly cargo instead", f"on {CARGO}", note=f"+{so} SO")
