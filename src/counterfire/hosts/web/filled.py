"""A form's fields as text."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Form, Request

from counterfire.files import disk


async def _filled(request: Request) -> dict[str, str]:
    """Fields that share a name are joined by commas."""
    form = await request.form(max_fields=disk.MAX_TOML_VALUES)
    return {name: ", ".join(text for text in form.getlist(name) if isinstance(text, str)) for name in form}


Filled = Annotated[dict[str, str], Depends(_filled)]
Text = Annotated[str, Form()]


def under(prefix: str, fields: Mapping[str, str]) -> dict[str, str]:
    """The fields whose names start so, by the rest of their names."""
    return {name.removeprefix(prefix): text for name, text in fields.items() if name.startswith(prefix)}
