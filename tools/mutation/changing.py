"""Changes the rules in a forked process, so that no file is touched and little is imported twice."""

import gc
import multiprocessing
import os
import resource
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType, FunctionType
from typing import TypeVar

from tools.mutation.sample import ROOT, Mutant

T = TypeVar("T")
_MOST_MEMORY = 2 << 30


def forked(work: Callable[[], T]) -> T | None:
    """What the work gives, or None if a signal kills its process. All that it prints is dropped."""
    context = multiprocessing.get_context("fork")
    answer, asked = context.Pipe(duplex=False)

    def do() -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.unraisablehook = lambda _: None  # A test's time may run out in a callback. Its timer then fires again.
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
        asked.send(work())

    gc.freeze()  # A collection in the child would copy all its pages.
    (child := context.Process(target=do)).start()
    asked.close()
    found = None
    with suppress(EOFError):
        found = answer.recv()
    child.join()
    if child.exitcode and child.exitcode > 0:
        sys.exit("The mutation tool itself has failed.")
    return found


def change_before_import(mutant: Mutant) -> None:
    assert not any(getattr(module, "__file__", "") == str(ROOT / mutant.file) for module in sys.modules.values())
    unchanged = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        return _compiled(mutant) if self.path == str(ROOT / mutant.file) else unchanged(self, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


def functions_of(game: str) -> list[FunctionType]:
    gc.unfreeze()
    folder = str(ROOT / "src/counterfire/games" / game / "rules")
    functions = (each for each in gc.get_objects() if type(each) is FunctionType)
    return [each for each in functions if each.__code__.co_filename.startswith(folder)]


def change_in_place(mutant: Mutant, functions: list[FunctionType]) -> None:
    """Only for a line that has not run yet, as what it has made would stay."""
    path = str(ROOT / mutant.file)
    before, after = _by_place(compile(mutant.original, path, "exec", dont_inherit=True)), _by_place(_compiled(mutant))
    changed = {old: new for place in before for old, new in zip(before[place], after[place], strict=False)}
    for function in functions:
        if function.__code__.co_filename == path:
            function.__code__ = changed[function.__code__]


def _compiled(mutant: Mutant) -> CodeType:
    return compile(mutant.source, str(ROOT / mutant.file), "exec", dont_inherit=True)


def _by_place(module: CodeType) -> dict[tuple[str, int], list[CodeType]]:
    found, codes = defaultdict(list), [module]
    for code in codes:
        found[code.co_qualname, code.co_firstlineno].append(code)
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return found
