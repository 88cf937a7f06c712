"""The `regular` bot: it weighs each place by the shots that it gives and takes, and heads for what scores."""

from random import Random

from counterfire.engine import Decision
from counterfire.engine.view import View
from counterfire.gamebase.bots import Bot, think_ahead
from counterfire.games.tank_aces.bots import places, positions, preferences, support
from counterfire.games.tank_aces.bots.judgement import harm
from counterfire.games.tank_aces.rules.abilities.engineers import LayStrip
from counterfire.games.tank_aces.rules.aiming import Aiming
from counterfire.games.tank_aces.rules.bombardment import Bombardment
from counterfire.games.tank_aces.rules.odds import volley_odds
from counterfire.games.tank_aces.rules.placing import Placing
from counterfire.games.tank_aces.rules.questions import GO, Menu
from counterfire.games.tank_aces.rules.rolls import SpendEdge
from counterfire.games.tank_aces.rules.routes import Route
from counterfire.games.tank_aces.rules.sight import wholly_behind
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import BAILED, DESTROYED, Battle
from counterfire.space import plane


class RegularBot(Bot[Battle]):
    def choose(self, view: View[Battle], luck: Random) -> list[str]:
        return think_ahead(view, lambda battle, question, seat: answer(battle, question, seat, luck))


def answer(battle: Battle, question: Decision[Battle], seat: str, luck: Random) -> str:
    match question:
        case Route():
            return places.drive(battle, question, luck)
        case Placing() if not question.at:
            deploy = positions.deploy if battle.setting.own_mission else places.deploy
            return deploy(battle, question, luck)
        case LayStrip():
            return places.fortify(battle, question)
        case Aiming():
            return _aim(battle, question)
        case SpendEdge():
            return question.usual_choice(battle)
        case Menu() if choice := preferences.pick(battle, question.but(seat=seat)):
            return choice
    choices = question.choices(battle, seat)
    return choices[int(luck.random() * len(choices))]


def _aim(battle: Battle, order: Aiming) -> str:
    team = battle.teams[order.teams[0]]
    if order.target and _should_smoke(battle, order):
        return "smoke"
    to_blind = support.smoke_target(battle, team) if isinstance(order, Volley) and not order.target else None
    if to_blind and order.allows(battle, choice := f"at {to_blind.id}"):
        return choice
    if order.target and isinstance(order, Volley) and team.tank:
        if not order.turning and _shows_its_side(battle, order):
            return "turn"
        return "pick" if order.allows(battle, "pick") and _is_worth_picking_out(battle, order) else GO
    choices = order.choices(battle, order.seat)
    if order.target:
        return choices[0]
    likely = sorted(choices, key=lambda choice: -harm(battle, team, battle.teams[choice[3:]], False))[:4]
    if isinstance(order, Bombardment) or not team.tank or not likely[1:]:
        return likely[0]

    def worth(choice: str) -> float:
        target = battle.teams[choice[3:]]
        fates = volley_odds(battle, Volley(order.seat, order.teams, target.id).guns(battle))
        prize = 1.3 if target.ace else 1 if target.tank else 0.4
        return float(fates[DESTROYED] + fates[BAILED] * target.operational / 2) * prize

    return max(likely, key=worth)


def _should_smoke(battle: Battle, order: Aiming) -> bool:
    side, target = battle.setting.side_of(order.seat), battle.teams[order.target]
    return order.allows(battle, "smoke") and support.is_worth_blinding(battle, side, target)


def _is_worth_picking_out(battle: Battle, order: Volley) -> bool:
    """It is, if that makes a kill likelier, or costs little and the target is an ace or has the platoon's best gun."""
    plain, picking = order.guns(battle), order.but(picking=True).guns(battle)
    before, after = (volley_odds(battle, laid)[DESTROYED] for laid in (plain, picking))
    best_weapon, (target, *others) = battle.setting.values.best_weapon, map(battle.teams.__getitem__, plain[0].targets)
    power = best_weapon(target.unit.type).anti_tank
    prize = target.ace or any(best_weapon(other.unit.type).anti_tank < power for other in others)
    return after > before or (prize and after >= 0.8 * before)


def _shows_its_side(battle: Battle, order: Volley) -> bool:
    """Whether it would be safer facing its target, which is no move (F-10)."""
    target = battle.teams[order.target]
    team = battle.teams[order.teams[0]].aiming_at(target)
    turned = team.standing(team.at, plane.bearing(team.at, target.at))
    enemies = [enemy for enemy in battle.enemies(team.unit.side) if enemy.operational]
    changed = [enemy for enemy in enemies if wholly_behind(team, enemy) != wholly_behind(turned, enemy)]
    return sum(harm(battle, enemy, team, False) - harm(battle, enemy, turned, False) for enemy in changed) > 0
