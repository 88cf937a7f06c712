"""A form as it was filled in."""

from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, Request
from pydantic import ValidationError

from counterfire.engine import BadInput
from counterfire.files.schema import M, explain, reading
from counterfire.files.sheets import cells


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]


class Fields(dict[str, str]):
    """A field that was not sent is empty."""

    def __missing__(self, name: str) -> str:
        return ""

    @classmethod
    def of(cls, values: Mapping[str, object]) -> "Fields":
        """Fields with these values, written as a browser would send them."""
        ticks = {name: "on" if value else "" for name, value in values.items() if isinstance(value, bool | None)}
        return cls({name: str(value) for name, value in values.items()} | ticks)

    @property
    def id(self) -> str | None:
        return f"form-{digest(self['key'])}" if self["key"] else None

    @property
    def key(self) -> str | None:
        """Identifies the form and its values, so a form sent twice counts once. One edited after Back is new."""
        return self.id and f"{self.id}-{digest(sorted(field for field in self.items() if field[0] != 'seen'))}"

    def number(self, name: str, label: str, least: int = 0, most: int = 10**9) -> int:
        if not self[name]:
            raise BadInput(f"{label} is missing.")
        with reading(label):
            return cells.whole_number(self[name], least, most)

    def day(self, name: str, label: str) -> date | None:
        with reading(label):
            return cells.day(self[name], None) if self[name] else None


def built(model: type[M], **values: object) -> M:
    """Validate a model, and word any error as a sentence about the form."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            field = next((part for part in reversed(fault["loc"]) if isinstance(part, str) and len(part) > 1), "")
            said = "is missing" if fault["input"] == "" else explain(fault).removeprefix("String ")
            line = f"{field.replace('_', ' ')} {said}" if fault["type"] != "value_error" else said
            lines.append(line[0].upper() + line[1:].rstrip(".") + ".")
        raise BadInput("\n".join(dict.fromkeys(lines))) from None


async def _filled(request: Request) -> Fields:
    form = await request.form(max_part_size=8 * 1024 * 1024)
    return Fields({name: value.strip() for name, value in form.items() if isinstance(value, str)})


Filled = Annotated[Fields, Depends(_filled)]
