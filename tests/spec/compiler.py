"""Turns Z3 terms into Python functions, so that the tests run the very terms that were proved."""

from collections import Counter

import z3

from nostra._formulas.terms import flat

INFIX = {
    z3.Z3_OP_AND: "and",
    z3.Z3_OP_OR: "or",
    z3.Z3_OP_EQ: "==",
    z3.Z3_OP_DISTINCT: "!=",
    z3.Z3_OP_LE: "<=",
    z3.Z3_OP_LT: "<",
    z3.Z3_OP_GE: ">=",
    z3.Z3_OP_GT: ">",
    z3.Z3_OP_ADD: "+",
    z3.Z3_OP_SUB: "-",
    z3.Z3_OP_MUL: "*",
}
TEMPLATES = {
    z3.Z3_OP_TRUE: "True",
    z3.Z3_OP_FALSE: "False",
    z3.Z3_OP_NOT: "(not {})",
    z3.Z3_OP_UMINUS: "(-{})",
    z3.Z3_OP_IMPLIES: "(not {} or {})",
    z3.Z3_OP_ITE: "({1} if {0} else {2})",
}


def compiled(result, **inputs):
    """A function from the flattened inputs to the flattened result, all as tuples of numbers."""
    roots = flat(result)
    code = {
        variable.get_id(): f"{name}[{index}]"
        for name, record in inputs.items()
        for index, variable in enumerate(flat(record))
        if variable.decl().kind() == z3.Z3_OP_UNINTERPRETED
    }
    uses, pending, lines = Counter(), list(roots), []
    while pending:
        term = pending.pop()
        uses[term.get_id()] += 1
        if uses[term.get_id()] == 1:
            pending += term.children()

    def emit(term):
        key = term.get_id()
        if key not in code:
            parts = [emit(child) for child in term.children()]
            code[key] = expression(term, parts)
            # A term with one use stays inline, where `and`, `or` and `if` can skip it.
            if parts and uses[key] > 1:
                lines.append(f"t{key} = {code[key]}")
                code[key] = f"t{key}"
        return code[key]

    values = "".join(f"{emit(root)}, " for root in roots)
    scope = {}
    exec("\n    ".join([f"def run({', '.join(inputs)}):", *lines, f"return ({values})"]), scope)
    return scope["run"]


def expression(term, parts):
    if z3.is_int_value(term):
        return f"({term})"
    kind = term.decl().kind()
    if kind in TEMPLATES:
        return TEMPLATES[kind].format(*parts)
    if kind in (z3.Z3_OP_AND, z3.Z3_OP_OR) and not parts:
        return str(kind == z3.Z3_OP_AND)
    return f"({f' {INFIX[kind]} '.join(parts)})"
