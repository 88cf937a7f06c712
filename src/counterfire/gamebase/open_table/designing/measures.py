"""The fields that give a thing's shape and place, for those who would rather type than drag."""

from dataclasses import replace

from counterfire.engine import Json
from counterfire.gamebase.designing.vocabulary import Field
from counterfire.gamebase.open_table.features import Shaped

FORM = "form"
"""The key of the menu of shapes, which no file has."""
FORMS = {"box": "Rectangle", "oval": "Oval", "outline": "Free outline"}
_LABELS = ("Inches from the west edge", "Inches from the north edge", "Width", "Depth")


def with_measures(group: Field, entry: Json) -> Field:
    """The schema's rows of bare numbers give way to named fields, which are folded away."""
    path, form = group.path, next((form for form in (*Shaped.forms, "at") if entry.get(form)), "")
    if not form:
        return group
    by_key = {field.path.rpartition(".")[2]: field for field in group.fields}
    fields = [field for key, field in by_key.items() if key not in (*Shaped.forms, "at", "turned")]
    if form in FORMS:
        help_ = "A free outline has corners that you drag one by one."
        fields.append(Field(f"{path}.{FORM}", "Shape", "menu", form, help_, tuple(FORMS.items())))
    if form in ("line", "outline"):
        numbers = [
            Field(f"{path}.{form}.{n}.{axis}", f"Point {n + 1}, inches {way}", "number", at[axis], whole=False)
            for n, at in enumerate(entry[form])
            for axis, way in enumerate(("east", "south"))
        ]
    else:
        numbers = [
            Field(f"{path}.{form}.{n}", _LABELS[n], "number", far, whole=False) for n, far in enumerate(entry[form])
        ]
        numbers += [replace(by_key["turned"], label="Degrees clockwise", help="")] if "turned" in by_key else []
    return replace(group, fields=(*fields, Field(f"{path}.{form}", "Exact place", "group", fields=tuple(numbers))))
