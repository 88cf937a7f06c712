"""The Shooting Step: who fires next, and at what. Teams fire one at a time, so no shot is wasted on a dead target."""

from counterfire.gamebase.bots.adviser import Idea
from counterfire.games.tank_aces.bots import support
from counterfire.games.tank_aces.bots.veteran.field import has_a_gun
from counterfire.games.tank_aces.bots.veteran.gunnery import harm_of, recovers
from counterfire.games.tank_aces.bots.veteran.prizes import a_point
from counterfire.games.tank_aces.bots.veteran.tasks import is_finale, worth
from counterfire.games.tank_aces.bots.veteran.weights import Weights
from counterfire.games.tank_aces.rules import assault, bombardment, command, guns, sight, volley
from counterfire.games.tank_aces.rules.aiming import Aiming
from counterfire.games.tank_aces.rules.allocation import next_in_line, priorities
from counterfire.games.tank_aces.rules.bombardment import Bombardment
from counterfire.games.tank_aces.rules.checks import PASS, chances
from counterfire.games.tank_aces.rules.guns import Gun
from counterfire.games.tank_aces.rules.markers import can_hold, holders, is_on
from counterfire.games.tank_aces.rules.odds import verdicts
from counterfire.games.tank_aces.rules.questions import END, GO, Menu
from counterfire.games.tank_aces.rules.volley import Volley
from counterfire.games.tank_aces.state import BAILED, DESTROYED, OBJECTIVE, POST, Battle, Team
from counterfire.space import plane
from counterfire.space.plane import INCH

_MOST_TARGETS = 6
_WORTH_A_SHOT = 0.012
"""For less than this, troops stay Gone to Ground."""
_BETTER_THAN_SHELLING = 0.2
_MENACE = 0.5
"""How much more an enemy is worth if he has one of our tanks in his sights."""


def next_shot(battle: Battle, menu: Menu, weights: Weights) -> Idea:
    seat, offered = menu.seat, menu.options(battle)
    ready = [team for team in battle.force(seat) if not guns.why_silent(battle, team)]
    if smoke := _smoke(battle, ready):
        return smoke
    for team in sorted(ready, key=lambda team: _turn_to_fire(battle, team)):
        gain, aim = _best_volley(battle, team, weights) if not _waits_to_charge(battle, team) else (0, [])
        if gain < _BETTER_THAN_SHELLING and not bombardment.why_no_bombardment(battle, team):
            shelling = _shelling(battle, Bombardment(seat, (team.id,)), weights)
            return shelling._replace(choices=[f"bombard {team.id}", *shelling.choices])
        if gain > (0 if team.tank else _WORTH_A_SHOT):
            return Idea([f"fire {team.id}", *aim], reason="Of its shots, this one should cost the enemy most.")
    if "relocate" in offered:
        return Idea(["relocate"], reason="The ace has no shot worth taking, and may find a better place.")
    return Idea([END], reason="Nobody has a shot worth taking.")


def _turn_to_fire(battle: Battle, team: Team) -> tuple[bool, bool, float]:
    """An ace's kill may inspire the rest. The farthest have the fewest targets, and the others fit in with them."""
    nearest = plane.nearest(team.at, [foe.at for foe in battle.enemies(team.unit.side)]) or team.at
    return not team.ace, not team.tank, -plane.distance(team.at, nearest)


def _smoke(battle: Battle, ready: list[Team]) -> Idea | None:
    for team in ready:
        if target := support.smoke_target(battle, team):
            order = Volley(team.unit.seat, (team.id,))
            if order.allows(battle, aim := f"at {target.id}") and order.but(target=target.id).allows(battle, "smoke"):
                reason = "None of your guns is likely to harm that enemy, and smoke spoils its aim."
                return Idea([f"fire {team.id}", aim, "smoke", GO], reason=reason)
    return None


def _waits_to_charge(battle: Battle, team: Team) -> bool:
    """A halted tank that fires bars its platoon from assaulting the troops on a prize (F-83)."""
    if not battle.setting.platoons or not team.tank or guns.has_moved(battle, team):
        return False
    enemies, mates = battle.enemies(team.unit.side), command.platoon(battle, team)
    duelling = any(foe.tank and team.within(battle.length("long-range"), foe) for foe in enemies)
    if (duelling and not is_finale(battle)) or assault.why_no_assault(battle, team):
        return False
    near = (foe for foe in enemies if not foe.tank and any(own.within(battle.length("charge"), foe) for own in mates))
    return any(_stake(battle, foe) for foe in near)


def _stake(battle: Battle, foe: Team) -> float:
    """His share in holding or contesting an objective or a post."""
    if not foe.operational or not can_hold(battle, foe):
        return 0
    for marker in battle.markers:
        if marker.kind in (OBJECTIVE, POST) and is_on(battle, foe, marker):
            guards = sum(own.operational and is_on(battle, own, marker) for own in battle.friends(foe.unit.side))
            takes = marker.kind == OBJECTIVE and marker.owner != foe.unit.side
            return (6 if takes and holders(battle, marker, foe.unit.side) else 1) / guards
    return 0


def _best_volley(battle: Battle, team: Team, weights: Weights) -> tuple[float, list[str]]:
    if volley.why_no_volley(battle, team):
        return 0, []
    order, worths = Volley(team.unit.seat, (team.id,)), dict[str, tuple[float, float]]()
    near = sorted(order.targets(battle), key=lambda foe: (not has_a_gun(foe), plane.distance(team.at, foe.at)))
    armed = has_a_gun(team)
    firsts = {(foe.platoon if battle.setting.platoons else foe.id, foe.unit.type.name): foe for foe in reversed(near)}
    best: tuple[float, Volley | None] = 0, None
    for foe in [foe for foe in reversed(firsts.values()) if armed or not foe.armoured][:_MOST_TARGETS]:
        plain = order.but(target=foe.id)
        if not (laid := plain.guns(battle)):
            continue
        for name in {name for gun in laid for name in gun.targets} - worths.keys():
            target = battle.teams[name]
            point = a_point(battle, weights) * (team.ace and target.ace and is_finale(battle))
            worths[name] = _worth(battle, target, weights) + point, _stake(battle, target)
        if (gain := sum(_gain(battle, gun, worths, weights) for gun in laid)) > best[0]:
            best = gain, plain
    gain, chosen = best
    return (gain, [f"at {chosen.target}", *_extra_choices(battle, chosen, weights), GO]) if chosen else (0, [])


def _worth(battle: Battle, foe: Team, weights: Weights) -> float:
    threatens = has_a_gun(foe) and any(
        own.tank and foe.within(battle.length("long-range"), own) and sight.sight(battle, foe, own) != sight.BLOCKED
        for own in battle.enemies(foe.unit.side)
    )
    return worth(battle, foe, weights) * (1 + _MENACE * (threatens and foe.operational))


def _gain(battle: Battle, gun: Gun, worths: dict[str, tuple[float, float]], weights: Weights) -> float:
    """Its hits fall as the rules share them out, and each does what it can to what the last one left."""
    scored = [(results.count(PASS), float(chance)) for results, chance in chances(gun.to_hit).items()]
    ranks, left, gain = priorities(battle, gun), dict.fromkeys(gun.targets, 1.0), 0.0
    allocated: tuple[tuple[int, str], ...] = ()
    for count in range(1, gun.to_hit.dice + 1):
        name = next_in_line([gun.arms.anti_tank], 0, ranks, allocated)[0]
        target, (value, stake) = battle.teams[name], worths[name]
        fates = verdicts(gun.hit(battle, target))
        kills, bails = float(fates[DESTROYED]), float(fates[BAILED])
        each = harm_of((kills, bails * (1 - recovers(battle, target))), target, weights.bail) * value
        each += (kills + bails) * stake
        gain += sum(chance for hits, chance in scored if hits >= count) * left[name] * each
        allocated, left[name] = (*allocated, (0, name)), left[name] * (1 - kills - bails / 2)
    return gain


def _extra_choices(battle: Battle, order: Volley, weights: Weights) -> list[str]:
    """Troops fire as a platoon. A tank turns its front to the enemy if that is safer, and picks out a dearer model."""
    team, target = battle.teams[order.teams[0]], battle.teams[order.target]
    if not team.tank:
        return ["all"] * (not has_a_gun(team) and order.allows(battle, "all"))
    threats = [foe for foe in battle.enemies(team.unit.side) if has_a_gun(foe)]
    turned = plane.bearing(team.at, target.at)
    turns = _exposure(team, turned, threats) < _exposure(team, team.facing, threats) and not order.turning
    mates = command.joined(battle, target)
    dearest = all(worth(battle, target, weights) >= worth(battle, mate, weights) for mate in mates)
    soft = all(target.unit.type.front <= mate.unit.type.front + 1 for mate in mates)
    return ["turn"] * turns + ["pick"] * (dearest and soft and order.allows(battle, "pick"))


def _exposure(team: Team, facing: int, threats: list[Team]) -> float:
    """Guns count for more as they are nearer, and nearer to its flank."""
    return sum(
        min(100, plane.angle_between(facing, plane.bearing(team.at, foe.at))) ** 2
        / max(10 * INCH, plane.distance(team.at, foe.at)) ** 2
        for foe in threats
    )


def _shelling(battle: Battle, order: Bombardment, weights: Weights) -> Idea:
    def under(choice: str) -> float:
        area = order.but(target=choice.removeprefix("at ")).area(battle)
        caught = (foe for foe in battle.enemies(battle.setting.side_of(order.seat)) if area.overlaps(foe.hull))
        return sum(worth(battle, foe, weights) * (0.3 if foe.armoured else 1) + _stake(battle, foe) for foe in caught)

    aim = max(order.choices(battle, order.seat), key=under)
    whole = order.but(target=aim.removeprefix("at ")).allows(battle, "all")
    return Idea([aim, *["all"] * whole, GO], reason="The template covers most there.")


def finish_aiming(battle: Battle, order: Aiming, weights: Weights) -> Idea:
    """For an order that a person has begun."""
    if order.target:
        return Idea([GO], reason="The shot is ready.")
    if isinstance(order, Bombardment):
        return _shelling(battle, order, weights)
    _, aim = _best_volley(battle, battle.teams[order.teams[0]], weights)
    reason = "Of its shots, this one should cost the enemy most."
    return Idea(aim, reason=reason) if aim else Idea(order.choices(battle, order.seat)[:1], reason="No shot is better.")
