"""Terrain and zones, as files give them. Distances are in inches, from the table's north-west corner."""

from itertools import pairwise
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from counterfire.files.schema import Id, Schema
from counterfire.files.spelling import EntryOf
from counterfire.space import plane
from counterfire.space.plane import INCH, Point, Region

NEAREST, FARTHEST, LARGEST = -12, 156, 120
"""The limits of a place and of a size."""
MOST_CORNERS, MOST_LINE_POINTS = 60, 40

Inches = Annotated[float, Field(ge=NEAREST, le=FARTHEST)]
Spot = tuple[Inches, Inches]
Size = Annotated[float, Field(ge=0.5, le=LARGEST)]

# Half of an oval's outline, made a little uneven to look like a wood.
_OVAL = ((0, 1), (0.55, 0.84), (0.9, 0.42), (1, -0.1), (0.78, -0.66), (0.26, -0.97))


def point(spot: tuple[float, float]) -> Point:
    return round(spot[0] * INCH), round(spot[1] * INCH)


class Area(Schema):
    """A part of the table has one shape: an outline, a box or an oval."""

    forms: ClassVar[tuple[str, ...]] = ("outline", "box", "oval")

    outline: tuple[Spot, ...] = Field(
        (), max_length=MOST_CORNERS, description="The corners of a shape that is neither a box nor an oval."
    )
    box: tuple[Inches, Inches, Size, Size] | None = Field(
        None, description="A rectangle, as its centre's inches east and south, its width and its depth."
    )
    oval: tuple[Inches, Inches, Size, Size] | None = Field(
        None, description="A rounded patch, as its centre's inches east and south, its width and its depth."
    )
    turned: int = Field(0, ge=-360, le=360, description="Degrees clockwise, for a box or an oval.")

    @model_validator(mode="after")
    def _one_sound_shape(self) -> Self:
        if sum(bool(getattr(self, form)) for form in self.forms) != 1:
            raise ValueError(f"needs exactly one of {', '.join(self.forms[:-1])} and {self.forms[-1]}")
        if self.outline and (len(self.outline) < 3 or self.region().crosses_itself()):
            raise ValueError("an outline needs three points or more, and must not cross itself")
        return self

    def region(self) -> Region:
        if not (shape := self.box or self.oval):
            return Region([*map(point, self.outline)])
        centre, (wide, deep) = point(shape[:2]), point(shape[2:])
        if self.box:
            return plane.rectangle(centre, self.turned, deep, wide)
        rim = [(sign * right, sign * ahead) for sign in (1, -1) for right, ahead in _OVAL]
        return Region([plane.step(centre, self.turned, ahead * deep / 2, right * wide / 2) for right, ahead in rim])


class _Terrain(Schema):
    """The keys that come before an area's, in a file and in a form."""

    terrain: Annotated[Id, EntryOf("terrain")] = Field(description="Its kind, such as hill or road.")
    line: tuple[Spot, ...] = Field(
        (), max_length=MOST_LINE_POINTS, description="The points along a road, hedge or the like."
    )


class Shaped(Area, _Terrain):
    """A piece of terrain has one shape: a line, an outline, a box or an oval."""

    forms = ("line", *Area.forms)

    @model_validator(mode="after")
    def _a_sound_line(self) -> Self:
        if len(self.line) == 1 or any(one == other for one, other in pairwise(self.line)):
            raise ValueError("a line needs two points or more, each apart from the last")
        return self

    def region(self, line_width: float = 0) -> Region:
        return plane.ribbon([*map(point, self.line)], round(line_width * INCH)) if self.line else super().region()
