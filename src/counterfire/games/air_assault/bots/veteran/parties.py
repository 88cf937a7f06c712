"""Sharing aircraft out among targets, when a party is worth more or less than the sum of its members."""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

Party = frozenset[str]
Value = Callable[[str, Party], float]
"""What it is worth to send a party against a target."""

_LARGEST = 6
"""The most aircraft that join a party in one step."""
_PASSES = 4


def share_out(punches: Mapping[str, Mapping[str, float]], aircraft: list[str], value: Value) -> dict[str, Party]:
    """Sends the party that earns most for its size, and so on. Then moves and swaps aircraft while that helps.

    `punches` gives, for each target, each aircraft's share of what is needed there.
    """
    parties = dict.fromkeys(punches, Party())
    sizes = {id_: 0.01 + sum(punches[target][id_] for target in parties) for id_ in aircraft}

    def offers(target: str, free: list[str]) -> Iterator[tuple[float, str, list[str]]]:
        apt, party = sorted(free, key=lambda id_: -punches[target][id_] / sizes[id_]), parties[target]
        runs = (apt[:count] for count in range(2, min(len(apt), _LARGEST) + 1))
        for joining in [*([id_] for id_ in apt), *runs]:
            if (gain := value(target, party | set(joining)) - value(target, party)) > 0:
                yield gain / sum(sizes[id_] for id_ in joining), target, joining

    free = aircraft
    while found := [offer for target in parties for offer in offers(target, free)]:
        _, target, joining = max(found, key=lambda offer: offer[0])
        parties[target] |= set(joining)
        free = [id_ for id_ in free if id_ not in joining]
    for _ in range(_PASSES):
        if not _improve(parties, aircraft, value):
            break
    return {target: party for target, party in parties.items() if party}


def _improve(parties: dict[str, Party], aircraft: list[str], value: Value) -> bool:
    def task(id_: str) -> str:
        return next((target for target, party in parties.items() if id_ in party), "")

    def change(moving: set[str], *between: str) -> bool:
        """Each of these aircraft goes from one of the two tasks to the other, if that is a gain."""
        changed = {target: parties[target] ^ moving for target in between if target}
        gain = sum(value(target, party) - value(target, parties[target]) for target, party in changed.items())
        if better := len(set(between)) > 1 and gain > 1e-6:
            parties.update(changed)
        return better

    moved = [change({id_}, task(id_), target) for id_ in aircraft for target in ("", *parties)]
    swapped = [change({one, other}, task(one), task(other)) for one, other in combinations(aircraft, 2)]
    return any(moved + swapped)
