"""A random sample of the changes that Cosmic Ray can make to the games' rules."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import unified_diff
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.plugins import get_operator, operator_names

ROOT = Path(__file__).parents[2]
_ARITHMETIC, _ORDER = "(Add|Sub|Mul|FloorDiv|Div)", "(Lt|LtE|Gt|GtE)"
_SLIPS = re.compile(
    rf"core/(ReplaceBinaryOperator_((Add|Sub)_(Add|Sub)|(Mul|FloorDiv|Div|Mod)_{_ARITHMETIC}|Bit(Or|And)_Bit(Or|And))"
    rf"|ReplaceComparisonOperator_({_ORDER}_{_ORDER}|Eq_NotEq|NotEq_Eq|Is_IsNot|IsNot_Is)"
    r"|ReplaceUnaryOperator_Delete_\w+|AddNot|Replace\w+With\w+|NumberReplacer|ZeroIterationForLoop)"
)
"""Slips that a person could make. The others, such as a shift for a sum, mostly crash and would inflate the share."""
_BEFORE_A_TYPE = {"tfpdef": ":", "annassign": ":", "funcdef": "->"}


class Mutant(NamedTuple):
    file: str
    line: int
    column: int
    operator: str
    variant: int

    @property
    def game(self) -> str:
        return Path(self.file).parts[3]

    @property
    def original(self) -> str:
        return (ROOT / self.file).read_text(encoding="utf-8")

    @property
    def statement(self) -> range:
        """The lines of the changed statement, as a constant may have no line of its own in the bytecode."""
        spans = (range(first, last + 1) for first, last in _statements(self.original) if first <= self.line <= last)
        return next(spans, range(self.line, self.line + 1))

    @property
    def source(self) -> str:
        """The whole file, changed."""
        tree, operator = get_ast(self.original), get_operator(self.operator)()
        for node in ast_nodes(tree):
            positions = list(operator.mutation_positions(node))
            if positions[self.variant :] and positions[self.variant][0] == (self.line, self.column):
                siblings, place = node.parent.children, [id(each) for each in node.parent.children].index(id(node))
                siblings[place] = operator.mutate(node, self.variant)
                return str(tree.get_code())
        raise LookupError(f"{self.file} has changed since the sample was drawn")

    @property
    def change(self) -> list[str]:
        lines = unified_diff(self.original.splitlines(), self.source.splitlines(), n=0)
        return [line for line in list(lines)[2:] if line[0] in "+-"]


def sample(size: int, seed: int) -> list[Mutant]:
    """Each place in the code is as likely as any other, however many ways it can be changed."""
    places = defaultdict[tuple[str, int, int], list[Mutant]](list)
    for path in sorted(ROOT.glob("src/counterfire/games/*/rules/**/*.py")):
        for mutant in _mutants(path):
            places[mutant[:3]].append(mutant)
    luck = Random(seed)
    drawn = (luck.choice(places[place]) for place in luck.sample(sorted(places), len(places)))
    return list(islice(filter(_is_python, drawn), size))


def _is_python(mutant: Mutant) -> bool:
    try:
        ast.parse(mutant.source)
    except SyntaxError:
        return False
    return True


def _mutants(path: Path) -> Iterator[Mutant]:
    operators = {name: get_operator(name)() for name in sorted(operator_names()) if _SLIPS.fullmatch(name)}
    for node in ast_nodes(get_ast(path.read_text(encoding="utf-8"))):
        for name, operator in operators.items():
            for variant, ((line, column), _) in enumerate(operator.mutation_positions(node)):
                if not _is_annotation(node):
                    yield Mutant(path.relative_to(ROOT).as_posix(), line, column, name, variant)


def _is_annotation(node: Any) -> bool:
    while parent := node.parent:
        if node.get_previous_sibling() == _BEFORE_A_TYPE.get(parent.type, ""):
            return True
        node = parent
    return False


@cache
def _statements(source: str) -> list[tuple[int, int]]:
    simple = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt) and not hasattr(node, "body"))
    return [(node.lineno, node.end_lineno or node.lineno) for node in simple if not isinstance(node, ast.Match)]
