"""Two rows that are one game, because each of its players answered the form."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta

from counterfire.campaign.results import Result
from counterfire.campaign.sheets.likeness import disagreement

_MOST_COMPARED = 20


def second_answers(results: Mapping[int, Result], is_form: bool, placed: Collection[int] = ()) -> dict[int, int]:
    """Map the row of each second answer to the row of the first. A row in `placed` has a game, so it is a first.

    On a form, the first player named is the one who answers. In other sheets the order means nothing, so two rows are
    one game only if their facts are identical.
    """
    paired: dict[int, int] = {}
    firsts: set[int] = set()
    for _, row, other in sorted(_mirrored(results, is_form)):
        second, first = (other, row) if row in placed else (row, other)
        if second not in placed and not any(each in paired or each in firsts for each in (row, other)):
            paired[second] = first
            firsts.add(first)
    return paired


def _mirrored(results: Mapping[int, Result], is_form: bool) -> list[tuple[int, int, int]]:
    earlier: dict[tuple[int, int], list[int]] = defaultdict(list)
    found = []
    leeway = timedelta(days=is_form)
    for row, result in results.items():
        for other in earlier[result.b.player, result.a.player][-_MOST_COMPARED:]:
            apart = disagreement(results[other], result) if abs(results[other].date - result.date) <= leeway else None
            if apart is not None and (is_form or (not apart and result.a.facts)):
                found.append((apart, row, other))
        earlier[result.players].append(row)
    return found
