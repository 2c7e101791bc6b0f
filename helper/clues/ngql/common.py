"""What both statements are made of."""

from collections.abc import Sequence

from graphstore import literal
from helper.clues.clue import Clue
from helper.rules.games import Rules


def ending(rules: Rules) -> str:
    """The rows that the graph decodes as words."""
    graph = rules.graph
    only = f"WITH x WHERE x.{graph.tag}.{rules.answers_only} == true\n" if rules.answers_only else ""
    columns = ", ".join(f"x.{graph.tag}.{name} AS {name}" for name in graph.properties)
    order = "frequency DESC, word" if "frequency" in graph.properties else "word"
    return f"{only}RETURN id(x) AS word, {columns} ORDER BY {order}"


def open_positions(clue: Clue, clues: Sequence[Clue]) -> tuple[int, ...]:
    """Those of its positions from which no other clue bars its symbol; or all, if that would leave none."""
    same = [other for other in clues if (other.layer, other.symbol) == (clue.layer, clue.symbol)]
    barred = {position for other in same if other.rules_out for position in other.positions}
    return tuple(position for position in clue.positions if position not in barred) or clue.positions


def is_in(expression: str, values: Sequence[object]) -> str:
    if not values:
        return "false"  # the server cannot parse IN []
    return f"{expression} == {literal(values[0])}" if len(values) == 1 else f"{expression} IN {literal(values)}"


def bounded(count: str, clue: Clue) -> list[str]:
    if clue.least == clue.most:
        return [f"{count} == {clue.least}"]
    return [f"{count} >= {clue.least}"] * (clue.least > 0) + [f"{count} <= {clue.most}"] * (clue.most is not None)
