"""A form's fields as text."""

from typing import Annotated

from fastapi import Depends, Request

from counterfire.files import disk


async def _filled(request: Request) -> dict[str, str]:
    """Fields that share a name are joined by commas."""
    form = await request.form(max_fields=disk.MAX_TOML_VALUES)
    return {name: ", ".join(text for text in form.getlist(name) if isinstance(text, str)) for name in form}


Filled = Annotated[dict[str, str], Depends(_filled)]
