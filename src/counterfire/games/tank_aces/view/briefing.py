"""A scenario's briefing. A mission that a file states is put into words from its figures."""

from collections.abc import Iterator

from counterfire.gamebase.scene import Fact
from counterfire.gamebase.title import Briefing, Seat
from counterfire.gamebase.wording import capital, counted, listing
from counterfire.games.tank_aces import house_limit
from counterfire.games.tank_aces.plan import OTHER_ROLE, ROLES, Aim, Role
from counterfire.games.tank_aces.rules.missions import finale, scrapyard
from counterfire.games.tank_aces.setting import side_in
from counterfire.games.tank_aces.state import Battle
from counterfire.space import plane

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight")


def briefing(battle: Battle) -> Briefing:
    scenario, players = battle.setting.scenario, battle.setting.players
    if battle.setting.plan:
        aims = {seat: _aim_of_side(battle, player.side) for seat, player in players.items()}
        victory = dict((*_victory(battle), *_opening(battle)))
    else:
        mission = scrapyard if scenario.mission == "scrapyard" else finale
        aims, victory = dict.fromkeys(players, mission.AIM), mission.VICTORY
    seats = tuple(Seat(seat, player.name, aims[seat]) for seat, player in players.items())
    facts = tuple(Fact(label, text) for label, text in victory.items())
    if most := battle.setting.most_armour:
        facts += (Fact(house_limit.LABEL, house_limit.in_words(most)),)
    return Briefing(scenario.title, scenario.summary, scenario.briefing, scenario.minutes, seats, facts)


def _who(battle: Battle, role: Role) -> str:
    """A side's name, once the mission tells which side has the role."""
    side = battle.setting.stated.attacking_side
    return f"the {role}" if side == "roll" else battle.setting.side_name(side_in(role, side))


def _aim_of_side(battle: Battle, side: str) -> str:
    attacking_side = battle.setting.stated.attacking_side
    attack, defence = (_aim(battle, role) for role in ROLES)
    if attacking_side == "roll" and attack != defence:
        return f"If you attack: {attack} If you defend: {defence}"
    return attack if side == attacking_side else defence


def _aim(battle: Battle, role: Role) -> str:
    plan = battle.setting.stated
    if own := plan.orders(role).aim:
        return own
    tasks = []
    if plan.aims_of(role):
        most = plan.at_turn_limit == "most-objectives" and not plan.sudden_victory
        tasks.append("end with more objectives than the enemy" if most else f"take {_wanted(battle, role)}")
    kept = plan.aims_of(OTHER_ROLE[role])
    if plan.at_turn_limit == f"{role}-wins" or (kept and not tasks):
        task = f"keep the enemy from taking {_wanted(battle, OTHER_ROLE[role])}" if kept else "hold out"
        tasks.append(f"{task} for {_turns(battle)}")
    return capital(", or ".join(tasks + ["break the enemy's company"] * plan.company_morale) or "hold on") + "."


def _turns(battle: Battle) -> str:
    return counted(battle.setting.turn_limit, "turn")


def _wanted(battle: Battle, role: Role) -> str:
    """As in "the bridge or the ford", or "two of the enemy's objectives"."""
    aims, needed = battle.setting.stated.aims_of(role), battle.setting.stated.orders(role).objectives_needed
    if all(aim.name for aim in aims):
        names = [aim.in_a_sentence for aim in aims]
        if needed in (1, len(names)):
            return listing(names, "or" if needed == 1 else "and")
        return f"{_NUMBERS[needed]} of {listing(names)}"
    whose = "the" if any(aim.taken_by == "either" for aim in aims) else "the enemy's"
    if battle.setting.stated.aims == tuple(aims):
        whose = "the"
    return f"{_NUMBERS[needed]} of {whose} objectives" if aims[1:] else f"{whose} objective"


def _victory(battle: Battle) -> Iterator[tuple[str, str]]:
    plan, near = battle.setting.stated, plane.inches(battle.length("objective"))
    if plan.aims:
        when = "Start your turn" if plan.sudden_victory else "End the battle"
        yield "To take an objective", f"{when} with a tank or troops within {near} of it, and no enemy as near"
    # A list of only some would read as if the others did not count.
    if any(aim.name or aim.from_turn > 1 for aim in plan.aims):
        for number, aim in enumerate(plan.aims, 1):
            yield capital(aim.name) or f"Objective {number}", _terms(battle, aim)
    if plan.company_morale:
        yield "Company morale", "A company that has lost more platoons than it has on the table tests, or loses"
    yield "The turn limit", _at_the_limit(battle)


def _terms(battle: Battle, aim: Aim) -> str:
    taker = "either side" if aim.taken_by == "either" else _who(battle, aim.taken_by)
    return f"For {taker} to take" + f", from turn {aim.from_turn}" * (aim.from_turn > 1)


def _at_the_limit(battle: Battle) -> str:
    plan = battle.setting.stated
    for role in ROLES:
        if plan.at_turn_limit == f"{role}-wins":
            other = OTHER_ROLE[role]
            unless = f", unless the enemy then has {_wanted(battle, other)}" if plan.aims_of(other) else ""
            return f"After {_turns(battle)} it is a win for {_who(battle, role)}{unless}"
    if plan.at_turn_limit == "most-objectives":
        return f"After {_turns(battle)}, the side that has more objectives wins"
    return f"A battle that is undecided after {_turns(battle)} is a draw"


def _opening(battle: Battle) -> Iterator[tuple[str, str]]:
    plan = battle.setting.stated
    if battle.setting.own_mission:
        first = "a roll-off" if plan.moves_first == "roll" else _who(battle, plan.moves_first)
        yield "The start", f"First to deploy: {_who(battle, plan.deploys_first)}. First to move: {first}"
    held = {role: _reserves(battle, role) for role in ROLES if plan.orders(role).has_reserves}
    if len(held) == 2 and len(set(held.values())) == 1:
        yield "Reserves", held["attacker"]
    else:
        yield from ((f"Reserves of {_who(battle, role)}", text) for role, text in held.items())


def _platoon(battle: Battle, role: Role, number: int) -> str:
    """It is named by its first team, unless a roll has yet to say whose it is."""
    (seat,), known = battle.setting.seats(battle.side_in(role)), battle.setting.stated.attacking_side != "roll"
    units = (unit for unit in battle.setting.units.values() if unit.platoon == f"{seat} {number}")
    return f"the {first.type.name} platoon" if known and (first := next(units, None)) else f"platoon {number}"


def _reserves(battle: Battle, role: Role) -> str:
    orders = battle.setting.stated.orders(role)
    named = [_platoon(battle, role, number) for number in sorted(set(orders.reserve_platoons))]
    share = "all" if orders.reserves == "all" else f"at least {orders.reserves.replace('-', ' ')} of"
    held = [f"{share} the platoons"] * (orders.reserves != "none")
    held += [listing(named)] if named else []
    scattered = ", arriving where a die says" * orders.scattered
    return f"{capital(', with '.join(held))}, rolled for from turn {orders.reserves_from_turn}{scattered}"
