"""The things that a person can do to a draft."""

from copy import deepcopy
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from counterfire.api.drafts import Draft
from counterfire.engine import BadInput
from counterfire.files.schema import Schema, problems_in
from counterfire.gamebase.designing.vocabulary import Stroke
from counterfire.gamebase.designing.work import GONE, SCENARIO
from counterfire.workshop.bench import Bench

MOST_POINTS = 2000

Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
Word = Annotated[str, Field(max_length=200)]


class Edit(Schema):
    do: Literal["look", "fill-in", "add", "remove", "raise", "duplicate", "use", "drag", "take", "undo", "redo"]
    path: Word = ""
    value: JsonValue = None
    """What is filled in or added. With "take", it is the scenario file's whole data."""
    tool: Word = ""
    nib: Word = ""
    handle: Word = ""
    points: tuple[tuple[Coordinate, Coordinate], ...] = Field((), max_length=MOST_POINTS)
    seed: int = 0


def carry_out(bench: Bench, edit: Edit) -> tuple[Draft, str | None]:
    """The draft after the edit, and the path of whatever it made or moved."""
    if edit.do in ("look", "undo", "redo"):
        return {"look": lambda: bench.draft, "undo": bench.draft.undone, "redo": bench.draft.redone}[edit.do](), None
    made = _change(bench, edit)
    try:
        texts = bench.texts()
    except BadInput as error:
        first = problems_in(error)[0]
        key = first.place.rpartition(".")[2].partition("[")[0].replace("_", " ")
        raise BadInput(f"That was not done: {key}{': ' * bool(key)}{first.message}.") from None
    return bench.draft if texts == bench.draft.texts else bench.draft.edited(texts), made


def _change(bench: Bench, edit: Edit) -> str | None:
    designer, work, path = bench.designer, bench.work, edit.path
    if edit.do == "use":
        return _use(bench, edit)
    if edit.do == "take" and isinstance(edit.value, dict):
        work.files[SCENARIO] = edit.value
    elif edit.do == "fill-in":
        _write_out_defaults(bench, path.rpartition(".")[0])
        return designer.fill_in(path, edit.value)
    elif edit.do == "add":
        return _add(bench, path, edit.value)
    elif edit.do == "drag" and len(edit.points) == 2 and any(thing.path == path for thing in designer.things()):
        return designer.drag(path, edit.handle, *edit.points) or path
    elif "." in path:
        return _change_entry(bench, edit)
    else:
        raise BadInput(GONE)
    return None


def _use(bench: Bench, edit: Edit) -> str | None:
    tools = {tool.id: tool for page in bench.designer.pages() for shelf in page.shelves for tool in shelf.tools}
    if edit.tool not in tools or not (edit.points or tools[edit.tool].way == "press"):
        raise BadInput("That tool cannot be used now.")
    nibs = [nib.id for nib in tools[edit.tool].nibs] or [""]
    return bench.designer.use(Stroke(edit.tool, edit.points, edit.nib if edit.nib in nibs else nibs[0], edit.seed))


def _change_entry(bench: Bench, edit: Edit) -> str | None:
    above, _, step = edit.path.rpartition(".")
    _write_out_defaults(bench, above)
    if bench.work.get(edit.path) is None:
        raise BadInput(GONE)
    if edit.do == "remove":
        bench.designer.remove(edit.path)
    elif not isinstance(entries := bench.work.get(above), list):
        raise BadInput("That is not in a list.")
    elif edit.do == "duplicate":
        return bench.designer.duplicate(edit.path)
    elif edit.do == "raise":
        entries.insert(max(0, int(step) - 1), entries.pop(int(step)))
    return None


def _add(bench: Bench, path: str, chosen: JsonValue) -> str:
    """To a list, an entry. To a table of counts, the chosen key. And a table that is absent is made."""
    forms, work, node = bench.forms, bench.work, bench.forms.node(path)
    _write_out_defaults(bench, path)
    if node.shown is None and node.nullable:
        _write_out_defaults(bench, path.rpartition(".")[0])
        work.put(path, forms.least(path, node))
        return path
    if node.type == "array":
        return bench.designer.add(path, forms.least(f"{path}.0", node.child("0")) if chosen is None else chosen)
    if node.type != "object" or not isinstance(chosen, str) or chosen not in dict(forms.field(path).choices):
        raise BadInput("Nothing can be added to that.")
    work.put(f"{path}.{chosen}", forms.least(f"{path}.{chosen}", node.child(chosen)))
    return path


def _write_out_defaults(bench: Bench, path: str) -> None:
    """A list or table that is left to its default is written out before a part of it is changed."""
    if "." in path and bench.work.get(path) is None:
        _write_out_defaults(bench, path.rpartition(".")[0])
        if bench.work.get(path) is None and (default := bench.forms.node(path).shown):
            bench.work.put(path, deepcopy(default))
