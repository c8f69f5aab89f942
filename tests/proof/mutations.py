"""This module generates mutants, using mutmut's mutations and by deleting each statement in
turn."""

from collections import Counter
from dataclasses import dataclass
from difflib import ndiff
from pathlib import Path

try:
    import libcst as cst
    import libcst.matchers as match
    from libcst.metadata import MetadataWrapper, PositionProvider
    from mutmut.mutation.mutators import mutation_operators
except ModuleNotFoundError as error:
    raise SystemExit(f'{error}: run pip install -e ".[dev,mutants]"') from None

PACKAGE = Path(__file__).parents[2] / "src/nostra"
# Only `Game.movements` uses these functions, and that method is tested but not proved.
FOR_MOVEMENTS = ["sees", "watch", "movements", "_unboxed"]
# These are the proved files outside `_rulebook/` and `_storage/`, each with its unproved functions.
UNPROVED = {
    "_api/transitions.py": ["turns"],
    "_api/view.py": [],
    "_api/state.py": ["__deepcopy__", "_gist"],
    "_game/seeds.py": [],
    "_game/history.py": ["__deepcopy__", "__reduce__", "_linked"],
    "_game/game.py": [
        *(
            "replay",
            "at",
            "undo",
            "moves",
            "actions",
            "_first_table",
            "_opening",
            "_unpickle",
            "_summary",
        ),
        *("__eq__", "__hash__", "__reduce__", "__copy__", "__deepcopy__", "_gist"),
    ],
}
FILES = [*sorted(PACKAGE.glob("_rulebook/*.py")), *sorted(PACKAGE.glob("_storage/*.py"))]
FILES += [PACKAGE / file for file in UNPROVED]

_ONLY_FOR_TYPES = match.OneOf(
    match.Annotation(),
    match.AnnAssign(annotation=match.Annotation(match.Name("TypeAlias"))),
    match.Assign(value=match.Call(match.Name(match.MatchRegex("TypeVar|TypeVarTuple|ParamSpec")))),
)
_STATEMENT = match.Expr(match.Call()) | match.Assign() | match.AugAssign() | match.Raise()


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    function: str
    lines: range
    source: str


class _Finder(cst.CSTVisitor):
    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, unproved):
        self.unproved, self.functions, self.found = unproved, [], []

    def on_visit(self, node):
        if isinstance(node, cst.FunctionDef):
            self.functions.append(node.name.value)
        # Like mutmut, this leaves decorators alone.
        if match.matches(node, _ONLY_FOR_TYPES | match.Decorator()):
            return False
        if self.functions and self.functions[0] in self.unproved:
            return False
        changes = [
            change
            for kind, _, operator in mutation_operators
            if isinstance(node, kind)
            for change in operator(node)
        ]
        if self.functions and match.matches(node, _STATEMENT | match.Return()):
            changes.append(cst.Pass())
        place = self.get_metadata(PositionProvider, node)
        lines = range(place.start.line, place.end.line + 1)
        self.found += [(node, change, ".".join(self.functions), lines) for change in changes]
        return True

    def on_leave(self, node):
        if isinstance(node, cst.FunctionDef):
            self.functions.pop()


def mutants_of(path):
    source, file = path.read_text("utf-8"), path.relative_to(PACKAGE).as_posix()
    wrapper = MetadataWrapper(cst.parse_module(source))
    finder = _Finder(FOR_MOVEMENTS + UNPROVED.get(file, []))
    wrapper.visit(finder)
    seen, names = {source}, Counter()
    for node, change, function, lines in finder.found:
        if (changed := wrapper.module.deep_replace(node, change).code) not in seen:
            seen.add(changed)
            name = f"{file} {function}: {_difference(source, changed)}".replace(" :", ":", 1)
            names[name] += 1
            again = f" ({names[name]})" if names[name] > 1 else ""
            yield Mutant(name + again, file, function, lines, changed)


def _difference(source, changed):
    lines = list(ndiff(source.splitlines(), changed.splitlines()))
    old, new = (" ".join(line[1:].strip() for line in lines if line[0] == sign) for sign in "-+")
    return f"without {old}" if new in ("", "pass") else new
