"""What each unit could do in this movement phase. After an order, only the units that it touched are asked again."""

from counterfire.engine import Refusal
from counterfire.games.airstrike.battle import MOVEMENT, OFF_MAP, Battle, Unit
from counterfire.games.airstrike.rules import errands, planes, routes, squads
from counterfire.games.airstrike.rules.moving import ChooseDestination
from counterfire.space.hexes import Hex


def why_not_move(battle: Battle, unit: Unit) -> Refusal | None:
    if unit.plane:
        return planes.why_not_fly(battle, unit)
    if refusal := routes.why_immobile(battle, unit):
        return refusal
    if routes.empty_neighbour(battle, unit) or ChooseDestination((unit.id,)).choices(battle, unit.side):
        return None
    return Refusal(f"{unit.name} has nowhere to go.", "O-38")


def current_roster(battle: Battle, side: str) -> "Roster":
    roster, occasion = battle.roster, (side, battle.player_turn, battle.phase, battle.map)
    if roster is None or roster.occasion != occasion:
        roster = Roster(side, occasion)
        roster.call(battle, battle.force(side))
    elif battle.changed:
        roster = roster.brought_up_to_date(battle)
    battle.roster, battle.changed = roster, ()
    return roster


class Roster:
    """Copies of a battle share one, so it never changes once a battle holds it."""

    __slots__ = ("moves", "must_fly", "occasion", "other_choices", "others", "side", "ways_out")

    def __init__(self, side: str, occasion: object) -> None:
        self.side, self.occasion = side, occasion
        self.moves: dict[str, str] = {}
        """For each unit in order, the choice that moves it, or nothing."""
        self.must_fly: frozenset[str] = frozenset()
        self.ways_out: dict[str, Hex] = {}
        """The empty hex that shows that a unit can move. OFF_MAP is for one with none, which is asked every time."""
        self.others: dict[str, tuple[list[str], list[str]]] = {}
        """The regroupings and the errands of each unit that has any."""
        self.other_choices: list[str] = []

    def call(self, battle: Battle, force: list[Unit]) -> None:
        for unit in force:
            self._ask_to_move(battle, unit)
            self._ask_what_else(battle, unit)
        self._list_others(battle)

    def brought_up_to_date(self, battle: Battle) -> "Roster":
        twin = Roster.__new__(Roster)
        twin.side, twin.occasion, twin.must_fly = self.side, self.occasion, self.must_fly
        twin.moves, twin.ways_out = self.moves.copy(), self.ways_out.copy()
        twin.others, twin.other_choices = self.others, self.other_choices
        twin._catch_up(battle)
        if twin.others is not self.others:
            twin._list_others(battle)
        return twin

    def _catch_up(self, battle: Battle) -> None:
        """A unit's choices depend on itself, on its way out, and on what else is in its hex."""
        names, hexes = {}, {OFF_MAP}
        for unit in battle.changed:
            names[unit.id] = True
            if unit.hex in battle.stacks:
                hexes.add(unit.hex)
        if not hexes.isdisjoint(self.ways_out.values()):
            names |= {name: True for name, hex_ in self.ways_out.items() if hex_ in hexes}
        for name in names:
            self._ask_again(battle, name)
        for hex_ in hexes:
            for name in battle.stacks.get(hex_, ()):
                for each in (name, *battle.units[name].load):
                    if each not in names and each in self.moves:
                        self._ask_what_else(battle, battle.units[each])

    def _ask_again(self, battle: Battle, name: str) -> None:
        self.ways_out.pop(name, None)
        if name in self.must_fly:
            self.must_fly -= {name}
        if (unit := battle.units.get(name)) and unit.side == self.side:
            self._ask_to_move(battle, unit)
            self._ask_what_else(battle, unit)
        else:
            self.moves.pop(name, None)
            self._note_others(name, [], [])

    def _ask_to_move(self, battle: Battle, unit: Unit) -> None:
        # Sifting out the plain cases first spares wording a refusal for each.
        if unit.moved:
            can_move = False
        elif unit.plane:
            can_move = not planes.why_not_fly(battle, unit)
            self.must_fly |= {unit.id} if can_move else set()
        elif not (battle.phase == MOVEMENT or len(unit.type.move) > 1) or routes.why_immobile(battle, unit):
            can_move = False
        else:
            way_out = self.ways_out[unit.id] = routes.empty_neighbour(battle, unit) or OFF_MAP
            can_move = bool(way_out) or not why_not_move(battle, unit)
        self.moves[unit.id] = f"move {unit.id}" if can_move else ""

    def _ask_what_else(self, battle: Battle, unit: Unit) -> None:
        regroupings = squads.regroupings(battle, unit) if unit.type.infantry else []
        if (chores := errands.choices(battle, unit)) or regroupings or unit.id in self.others:
            self._note_others(unit.id, regroupings, chores)

    def _note_others(self, name: str, regroupings: list[str], chores: list[str]) -> None:
        if (regroupings, chores) != self.others.get(name, ([], [])):
            self.others = self.others | {name: (regroupings, chores)}

    def _list_others(self, battle: Battle) -> None:
        lists = [self.others[name] for name in filter(self.others.__contains__, battle.units)]
        self.other_choices = [choice for kind in (0, 1) for each in lists for choice in each[kind]]
