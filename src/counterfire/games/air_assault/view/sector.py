"""The sector map: drawn on the board between missions, and as cards where orders are given."""

from counterfire.gamebase.scene import Button, Card, Fact, Piece, Shape, Sheet, line_through
from counterfire.games.air_assault import names
from counterfire.games.air_assault.rules import evening, morning
from counterfire.games.air_assault.state import CARGO, Battalion, Tour
from counterfire.games.air_assault.values import BANDS
from counterfire.games.air_assault.view import reference
from counterfire.games.air_assault.view.board import BOUNDS
from counterfire.games.air_assault.view.controls import Controls

_SYMBOLS = {"assault": "aa-tank", "support": "aa-truck", "command": "aa-command"}


def _terms(tour: Tour, index: int) -> str:
    if index == len(BANDS):
        return "The campaign is lost if they get here"
    band = tour.values.bands[BANDS[index]]
    terms = [f"−{band.penalty} WP"] * bool(band.penalty) + [f"{band.stress} stress"]
    return ", ".join(terms + [f"−{band.so_lost} SO a day each"] * bool(band.so_lost))


def draw(controls: Controls) -> None:
    tour, scene, (left, top, width, height) = controls.tour, controls.scene, BOUNDS
    depth = height / (len(BANDS) + 1)
    for index in range(len(BANDS) + 1):
        y = top + index * depth
        corners = ((left, y), (left + width, y), (left + width, y + depth + 1), (left, y + depth + 1))
        scene.ground.append(Shape(f"aa-band aa-band-{index}", line_through(corners, close=True)))
        scene.ground.append(Shape("aa-band-name", text=names.band(tour.values, index), at=(left + 24, y + 52)))
        scene.ground.append(Shape("aa-band-terms", text=_terms(tour, index), at=(left + 24, y + 84)))
        there = [each for each in tour.battalions.values() if each.band == index]
        for place, each in enumerate(there):
            card, at = tour.values.battalions[each.id], (left + 350 + place * min(80, 700 / len(there)), y + depth / 2)
            figures, styles = f"{card.vp} VP", ("aa-enemy", *["disabled"] * each.half)
            about = _battalion(tour, each)
            scene.pieces.append(Piece(each.id, at, "", _SYMBOLS[card.role], card.code, figures, about, styles=styles))


def overview(tour: Tour) -> Sheet:
    cards = []
    for index in range(len(BANDS) + 1):
        there = [
            (tour.values.battalions[each.id], each.half) for each in tour.battalions.values() if each.band == index
        ]
        facts = tuple(Fact(f"{card.vp} VP", card.name + " (Half)" * half) for card, half in there)
        cards.append(
            Card(names.band(tour.values, index), facts, text=_terms(tour, index), styles=(f"aa-band-{index}",))
        )
    return Sheet(
        "Sector map",
        tuple(cards),
        "The enemy advances toward your air base. The bands' figures are house values.",
        style="track",
    )


def _battalion(tour: Tour, battalion: Battalion, buttons: tuple[Button, ...] = ()) -> Card:
    card = tour.values.battalions[battalion.id]
    where = Fact("Band", names.band(tour.values, battalion.band), gauge=(battalion.band + 1, len(BANDS) + 1))
    facts = (where, *reference.battalion_facts(tour.values, card), *_party(tour, battalion.id))
    text = "At Half: it fields half of each type of unit." * battalion.half
    styles = ("aa-foe", *["selected"] * bool(_party(tour, battalion.id)))
    return Card(card.name, facts, text=text, symbol=_SYMBOLS[card.role], styles=styles, buttons=buttons)


def _party(tour: Tour, target: str) -> tuple[Fact, ...]:
    sent = [names.aircraft(tour.values, each.id) for each in tour.aircraft.values() if each.task == target]
    return (Fact("Sent", ", ".join(sent + ["a scout"] * (target in tour.scouted))),) * bool(sent)


def _orders(controls: Controls, target: str) -> tuple[Button, ...]:
    return (
        *controls.button("Send it here", f"on {target}", primary=True),
        *controls.button("Add a scout", f"scout {target}"),
        *controls.button("Recall the scout", f"unscout {target}"),
    )


def targets(controls: Controls) -> Sheet:
    """Today's Air Assault card, and then the battalions, the nearest first."""
    tour, cards = controls.tour, []
    if tour.assault:
        card = tour.values.assaults[tour.assault]
        facts = (*reference.assault_facts(tour.values, card), *_party(tour, tour.assault))
        text, buttons = f"Today only: {reference.task(card)}", _orders(controls, tour.assault)
        cards.append(Card(card.name, facts, "AA-11", "", text, "aa-objective", ("aa-prize", "selected"), buttons))
    nearest = sorted(tour.battalions.values(), key=lambda each: -each.band)
    cards += [_battalion(tour, each, _orders(controls, each.id)) for each in nearest]
    if isinstance(controls.question, morning.ChooseTask):
        so = evening.cargo_so(tour, tour.aircraft[controls.question.aircraft])
        controls.add("Fly cargo instead", f"on {CARGO}", note=f"+{so} SO")
    return Sheet("Targets", tuple(cards))
