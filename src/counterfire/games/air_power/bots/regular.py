"""The `regular` bot. It reads its own view alone."""

from random import Random

from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.games.air_power.bots import assaults, orders, worth
from counterfire.games.air_power.ground import apart
from counterfire.games.air_power.rules import artillery, smoke
from counterfire.games.air_power.rules.activation import Act, Activation
from counterfire.games.air_power.rules.air_attack import ChooseMission, visible
from counterfire.games.air_power.rules.charge import PlanAssault
from counterfire.games.air_power.rules.deployment import Deploy
from counterfire.games.air_power.rules.flak import known_flak
from counterfire.games.air_power.rules.groups import FormGroup
from counterfire.games.air_power.rules.pulses import ChooseChain, GiveOrders
from counterfire.games.air_power.rules.reconnaissance import ChooseSearch
from counterfire.games.air_power.state import Battle
from counterfire.space import plane
from counterfire.space.plane import INCH, Point

_WORTH_A_STAFF_ORDER = 0.3
_WORTH_A_SORTIE = 0.12


class RegularBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, answer)


def answer(battle: Battle, question: Decision[Battle], side: str) -> str:
    match question:
        case ChooseChain():
            return _chain(battle, question)
        case GiveOrders():
            return _order(battle, question)
        case FormGroup():
            return orders.form_group(battle, question)
        case PlanAssault():
            return assaults.answer(battle, question)
        case smoke.CallSmoke(at=None):
            return f"over {plane.write_point(_best_screen(battle, side)[1])}"
        case Act():
            return orders.act(battle, question)
        case ChooseMission():
            return _mission(battle, question)
        case ChooseSearch(placed=False):
            return max(question.choices(battle, side), key=lambda choice: _to_be_found(battle, side, choice))
        case artillery.CallArtillery(target=""):
            return f"target {_best_shelling(battle, side)[1]}"
    return _first(battle, question, side)


def _first(battle: Battle, question: Decision[Battle], side: str) -> str:
    """At other questions the first choice will do: set up as it stands, take the next unit, or fire its flak."""
    if isinstance(question, Activation | Deploy):
        return next(choice for choice in question.candidates(battle) if question.allows(battle, choice))
    choices = question.choices(battle, side)
    return "add wild" if "add wild" in choices else choices[0]


def _concealed(battle: Battle, side: str) -> int:
    return len(battle.armies[battle.setting.enemy(side)].hiding) + 2 * sum(
        b.side != side for b in battle.blinds.values()
    )


def _chain(battle: Battle, question: ChooseChain) -> str:
    """Aircraft go early if they have targets, and late if not. The 6s are kept for last, as they are also Wild Dice."""
    side, tray = question.side, battle.armies[question.side].tray
    if question.allows(battle, "scout") and _concealed(battle, side) > 1 + len(battle.enemies(side)):
        return "scout"
    eager = 1.5 if battle.enemies(side) else -1.5
    faces = sorted(tray.chains, key=lambda face: (face == 6, -tray.dice.count(face) - eager * tray.air.count(face)))
    legal = question.choices(battle, side)
    return next((choice for face in faces if (choice := f"chain {face}") in legal), legal[0])


def _order(battle: Battle, question: GiveOrders) -> str:
    side, hand, army = question.side, battle.hand, battle.armies[question.side]
    last = not army.tray.chains
    if question.allows(battle, "fly") and _worth_flying(battle, side, 0):
        return "fly"
    if question.allows(battle, "fly special") and _worth_flying(battle, side, 0 if last else 2 * _WORTH_A_SORTIE):
        return "fly special"
    plan = orders.best_order(battle, side)
    if plan.worth > 0.05 and question.allows(battle, f"order {plan.leader}"):
        return f"order {plan.leader}"
    wishes = {
        "smoke": army.staff > 1 and question.allows(battle, "smoke") and _best_screen(battle, side)[0] > 0.25,
        "artillery": army.staff > 1 and question.allows(battle, "artillery") and _best_shelling(battle, side)[0] > 0.25,
        "add wild": not hand.dice and last and plan.worth > 0.05,
        "add staff": not hand.dice and last and plan.worth > _WORTH_A_STAFF_ORDER,
        **{f"restock {dice}": True for dice in range(hand.dice, 0, -1)},
        "restock wild": last,
        "end turn": not battle.armies[battle.setting.enemy(side)].tray.chains,
    }
    return next((choice for choice, wish in wishes.items() if wish and question.allows(battle, choice)), "end")


def _worth_flying(battle: Battle, side: str, least: float) -> bool:
    """An aircraft that is activated must fly a mission, so one with nothing worth doing is left at home."""
    return _best_strike(battle, side)[0] > least or (not least and _would_scout(battle, side))


def _would_scout(battle: Battle, side: str) -> bool:
    return _concealed(battle, side) > 1 and ChooseMission(side).allows(battle, "recon staff")


def _best_screen(battle: Battle, side: str) -> tuple[float, Point]:
    """Smoke goes on the enemy whose fire does most more harm than the fire at it would. It would foil aircraft too."""
    own, screens = battle.force(side), []
    seen = () if battle.armies[side].tray.air else artillery.observed(battle, side)
    for enemy in filter(None, map(battle.units.get, seen)):
        threat = worth.best_shot(battle, enemy.but(fired=False), own)[0]
        answer = max(worth.best_shot(battle, unit.but(fired=False), [enemy])[0] for unit in own)
        screens.append((threat - answer, enemy.at))
    return max(screens, default=(0, (0, 0)))


def _best_strike(battle: Battle, side: str) -> tuple[float, str]:
    targets = filter(None, map(battle.piece, visible(battle, side)))
    return max(((worth.strike_worth(battle, side, piece), piece.id) for piece in targets), default=(0, ""))


def _best_shelling(battle: Battle, side: str) -> tuple[float, str]:
    choices = artillery.CallArtillery(side).choices(battle, side)
    shots = (artillery.shelling(battle, side, choice.removeprefix("target ")) for choice in choices)
    left = {unit.id: unit.cohesion_left for unit in battle.enemies(side)}
    return max((worth.harm(shot.attack, left.get(shot.target, 1)), shot.target) for shot in shots)


def _mission(battle: Battle, question: ChooseMission) -> str:
    value, target = _best_strike(battle, question.side)
    if value < _WORTH_A_SORTIE and _would_scout(battle, question.side):
        return "recon staff"
    return f"target {target}" if target else "abort"


def _to_be_found(battle: Battle, side: str, choice: str) -> float:
    """What a search here is worth: the Blinds and likely hiding places in range, less the flak in view."""
    at = plane.read_point(choice.removeprefix("over "))
    assert at
    reach, enemy = battle.values.air.recon_range * INCH, battle.setting.sides[battle.setting.enemy(side)]
    blinds = sum(blind.side != side and apart(blind.at, at) <= reach for blind in battle.blinds.values())
    cover = (feature.middle for feature in battle.ground.features.values() if feature.terrain.cover != "none")
    hides = sum(
        apart(place, at) <= reach and battle.ground.from_edge(enemy.edge, place) <= enemy.hide * INCH for place in cover
    )
    return blinds + 0.3 * hides * len(battle.armies[enemy.id].hiding) - 0.6 * len(known_flak(battle, side, at))
