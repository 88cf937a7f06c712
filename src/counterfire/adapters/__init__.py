"""Counterfire as PettingZoo and OpenSpiel see it. Both come with the extra `research`."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing_research() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}. The adapters need: pip install 'counterfire[research]'") from error
