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
        roster = battle.roster = Roster(side, occasion)
        roster.call(battle)
    elif battle.changed:
        roster.catch_up(battle)
    battle.changed.clear()
    return roster


class Roster:
    __slots__ = ("moves", "must_fly", "occasion", "other_choices", "others", "side", "ways_out")

    def __init__(self, side: str, occasion: object) -> None:
        self.side, self.occasion = side, occasion
        self.moves: dict[str, str] = {}
        """For each unit in order, the choice that moves it, or nothing."""
        self.must_fly: frozenset[str] = frozenset()
        self.ways_out: dict[str, Hex] = {}
        """The empty hex that shows that a unit can move. OFF_MAP is for one with none, which is asked every time."""
        self.others: dict[str, tuple[list[str], list[str]]] = {}
        """The regroupings and the errands of each unit that has any. It is replaced, never changed."""
        self.other_choices: list[str] = []

    def copy(self) -> "Roster":
        twin = Roster(self.side, self.occasion)
        twin.moves, twin.must_fly, twin.ways_out = self.moves.copy(), self.must_fly, self.ways_out.copy()
        twin.others, twin.other_choices = self.others, self.other_choices
        return twin

    def call(self, battle: Battle) -> None:
        for unit in battle.force(self.side):
            self._ask_to_move(battle, unit)
            self._ask_what_else(battle, unit)
        self._list_others(battle)

    def catch_up(self, battle: Battle) -> None:
        """A unit's choices depend on itself, on its way out, and on what else is in its hex."""
        changed, others, hexes = battle.changed, self.others, {OFF_MAP}
        for name, was_in in changed.items():
            hexes.add(was_in)
            hexes.add(self._ask_again(battle, name))
        if not hexes.isdisjoint(self.ways_out.values()):
            for name in [name for name, hex_ in self.ways_out.items() if hex_ in hexes and name not in changed]:
                self._ask_to_move(battle, battle.units[name])
        for hex_ in hexes:
            for name in battle.stacks.get(hex_, ()):
                if name not in changed and name in self.moves:
                    self._ask_what_else(battle, battle.units[name])
                for passenger in battle.units[name].load:
                    if passenger in self.moves:
                        self._ask_what_else(battle, battle.units[passenger])
        if self.others is not others:
            self._list_others(battle)

    def _ask_again(self, battle: Battle, name: str) -> Hex:
        """Returns its hex."""
        self.ways_out.pop(name, None)
        if name in self.must_fly:
            self.must_fly -= {name}
        if (unit := battle.units.get(name)) and unit.side == self.side:
            self._ask_to_move(battle, unit)
            self._ask_what_else(battle, unit)
        else:
            self.moves.pop(name, None)
            self._note_others(name, [], [])
        return unit.hex if unit else OFF_MAP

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
