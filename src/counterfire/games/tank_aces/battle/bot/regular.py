"""The `regular` bot: it weighs each place by the shots that it gives and takes, and heads for what scores."""

from random import Random

from counterfire.bots import Bot, think_ahead
from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.games.tank_aces.battle.bot.judgement import Outlook, harm
from counterfire.games.tank_aces.battle.rules import driving, movement, routes
from counterfire.games.tank_aces.battle.rules.bombardment import Bombardment
from counterfire.games.tank_aces.battle.rules.menus import END, GO
from counterfire.games.tank_aces.battle.rules.odds import volley_odds
from counterfire.games.tank_aces.battle.rules.placing import PLOT, Placing
from counterfire.games.tank_aces.battle.rules.routes import Route
from counterfire.games.tank_aces.battle.rules.trials import EDGE_FITS, SpendEdge
from counterfire.games.tank_aces.battle.rules.volley import Volley
from counterfire.games.tank_aces.battle.state import ASSAULT, BAILED, DESTROYED, LEADER, MOVEMENT, Battle, Team
from counterfire.space import plane

_WISHES = (
    "swap",
    "exchange",
    "ambush",
    "pull",
    "hold",
    "fog",
    "minefield",
    "discard",
    "dig",
    "move",
    "fire",
    "bombard",
)
_LATER_WISHES = ("relocate", "assault", "storm", "counterattack", END)
_RISKS = {"difficult": 0.06, "unreliable": 0.06}


class RegularBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, lambda battle, question, seat: _answer(battle, question, seat, luck))


def _answer(battle: Battle, question: Decision[Battle], seat: str, luck: Random) -> str:
    match question:
        case Route():
            return GO if question.legs else _route(battle, question, luck)
        case Placing() if not question.at:
            return _place(battle, question, luck)
        case Volley() | Bombardment():
            return _aim(battle, question)
        case SpendEdge():
            return _edge(battle, question)
    choices = question.choices(battle, seat)
    wanted = (choice for verb in _WISHES + _LATER_WISHES for choice in _in_order(battle, choices, verb))
    return (
        next((choice for choice in wanted if _wise(battle, seat, choice)), "")
        or choices[int(luck.random() * len(choices))]
    )


def _in_order(battle: Battle, choices: list[str], verb: str) -> list[str]:
    """Commanders move first, so that their platoons can follow, and the ace shoots first, to inspire."""
    marks = {choice: team.marks for choice in choices if (team := battle.teams.get(choice.rpartition(" ")[2]))}
    found = [choice for choice in choices if choice.partition(" ")[0] == verb]
    return sorted(found, key=lambda choice: (LEADER if verb == "move" else "ace") not in marks.get(choice, ()))


def _wise(battle: Battle, seat: str, choice: str) -> bool:
    verb, _, rest = choice.partition(" ")
    team, enemies = battle.teams.get(rest) or battle.ace(seat), battle.enemies(battle.setting.side_of(seat))
    if not team:
        return True
    if verb in ("storm", "relocate"):
        return any(harm(battle, enemy, team, False) > 0.1 for enemy in enemies)
    if verb == "fire" and not team.tank:
        return any(harm(battle, team, enemy, False) for enemy in enemies)
    if verb == "dig":
        outlook = Outlook(battle, team, False)
        return team.unit.type.kind == "gun" or plane.distance(team.at, outlook.goal) <= 2 * outlook.close_enough
    if verb == "ambush":
        reach = team.unit.type.gun.range * plane.INCH // 2
        areas = [
            (west - reach, north - reach, east + reach, south + reach)
            for west, north, east, south in battle.areas[seat]
        ]
        return battle.played > 1 and any(plane.box_holds(area, enemy.hull.box) for area in areas for enemy in enemies)
    return verb != "move" or team.tank or "dug-in" not in team.marks or battle.step == ASSAULT


def _route(battle: Battle, route: Route, luck: Random) -> str:
    team = battle.teams[route.teams[0]]
    outlook = Outlook(battle, team, may_shoot=battle.step == MOVEMENT)
    full, rough = (movement.allowance(battle, team, route.pace, rough) - 2 for rough in (False, True))
    heading, spin = plane.bearing(team.at, outlook.goal), int(luck.random() * 30)
    places = [plane.step(team.at, heading, min(far, plane.distance(team.at, outlook.goal))) for far in (full, rough)]
    for turn in range(0, 360, 36 if team.tank else 90):
        places += [
            plane.step(team.at, heading + spin + turn + 18 * n, far) for n, far in enumerate((full, rough * 0.7))
        ]
    on_table = [place for place in places if plane.box_holds(battle.setting.ground.box, (*place, *place))]
    rated = sorted(((outlook.worth(_facing_the_enemy(battle, team, at), True), at) for at in on_table), reverse=True)
    best, choice = outlook.worth(team, False), GO
    for worth, place in rated:
        order = f"to {plane.write_point(place)}"
        if worth > best and not route.refusal(battle, route.seat, order):
            hazards = driving.hazards(battle, team, movement.Move(team.id, (team.at, place), 0), route.pace)
            if (worth := worth - sum(_RISKS.get(hazard.going, 0.15) for hazard in hazards)) > best:
                best, choice = worth, order
    return choice


def _facing_the_enemy(battle: Battle, team: Team, at: plane.Point) -> Team:
    return team.standing(at, plane.bearing(at, routes.threat(battle, team.unit.side, at)))


def _place(battle: Battle, placing: Placing, luck: Random) -> str:
    team, centre = battle.teams[placing.teams[0]], battle.setting.ground.centre
    outlook = Outlook(battle, team._replace(at=plane.middle(placing.zone.boxes[0])), may_shoot=True)

    def worth(at: plane.Point) -> float:
        pull = 0 if placing.way == PLOT else abs(plane.distance(at, centre) - 14 * plane.INCH) / (150 * plane.INCH)
        return outlook.worth(_facing_the_enemy(battle, team, at), False) - pull

    places = sorted(placing.zone.scattered(int(luck.random() * 500), 24), key=worth, reverse=True)
    orders = (f"to {plane.write_point(place)}" for place in places)
    legal = (order for order in orders if not placing.refusal(battle, placing.seat, order))
    return next(legal, "") or placing.choices(battle, placing.seat)[0]


def _aim(battle: Battle, order: Volley | Bombardment) -> str:
    choices, team = order.choices(battle, order.seat), battle.teams[order.teams[0]]
    if order.target:
        return choices[0] if isinstance(order, Bombardment) or not team.tank else GO
    likely = sorted(choices, key=lambda choice: -harm(battle, team, battle.teams[choice[3:]], False))[:4]
    if isinstance(order, Bombardment) or not team.tank or not likely[1:]:
        return likely[0]

    def worth(choice: str) -> float:
        target = battle.teams[choice[3:]]
        fates = volley_odds(battle, Volley(order.seat, order.teams, target.id).guns(battle))
        return float(fates[DESTROYED] + fates[BAILED] * target.operational / 2) * (
            1.3 if target.ace else 1 if target.tank else 0.4
        )

    return max(likely, key=worth)


def _edge(battle: Battle, question: SpendEdge) -> str:
    """By its standing order it is asked only when a roll has gone against it. The General is kept for last."""
    *spends, keep = question.choices(battle, question.seat)
    return min(spends, key=lambda choice: choice.split()[1] not in EDGE_FITS, default=keep)
