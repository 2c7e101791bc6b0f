"""Moves each rand() into a step of its own, since the SQL for an expression may compute a part of it twice."""

from collections.abc import Iterable, Iterator

from graphstore.embedded import syntax as s
from graphstore.embedded.refusals import unsupported
from graphstore.language import tr

_RANDOM = ("rand", "rand32", "rand64")


def with_random_steps(steps: Iterable[s.Step]) -> Iterator[s.Step]:
    for step in steps:
        if isinstance(step, s.RandomStep) or not any(map(is_random, s.expressions(step))):
            yield step
            continue
        random_steps: list[s.RandomStep] = []
        match step:
            case s.Match(where=where) | s.Projection(where=where) if where and is_random(where):
                yield from with_random_steps([step._replace(where=None), s.Filter(step.at, where)])
                continue
            case s.Filter():
                step = step._replace(where=_moved_out(step.where, random_steps))
            case s.Unwind():
                step = step._replace(source=_moved_out(step.source, random_steps))
            case s.Projection() if not any(s.find(item.expression, s.Aggregate) for item in step.items):
                step = step._replace(items=[s.Item(_moved_out(node, random_steps), name) for node, name in step.items])
            case _:
                what = tr("rand() beside an aggregate", "与聚合并列的 rand()")
                raise unsupported(step.at, what, "`WITH rand() AS r`")
        yield from [*random_steps, step]


def is_random(node: s.Expression) -> bool:
    return any(isinstance(part, s.Call) and part.name.lower() in _RANDOM for part in s.walk(node))


def _moved_out(node: s.Expression, random_steps: list[s.RandomStep]) -> s.Expression:
    if isinstance(node, s.Loop | s.Reduce) and is_random(node._replace(source=s.Constant(node.at, None))):
        raise unsupported(node.at, tr("rand() inside a loop", "循环内的 rand()"), "UNWIND")
    node = s.rewritten(node, lambda child: _moved_out(child, random_steps))
    if isinstance(node, s.Call) and node.name.lower() in _RANDOM:
        random_steps.append(s.RandomStep(node.at, node, f".random {node.at.start_pos}"))
        return s.Variable(node.at, random_steps[-1].variable)
    return node
