"""Which routed models belong to which contract, as the models themselves state it."""

from dataclasses import dataclass
from typing import Any

from dbt_winnow.core.dbt_internals import DbtBaseException, NodeType, record_calls, render
from dbt_winnow.core.errors import WinnowError, summary
from dbt_winnow.core.nodes import ROUTING_MACROS, Nodes, calls, name_of, roles_of
from dbt_winnow.core.package import Package


@dataclass(frozen=True)
class Pipeline:
    """dbt's nodes."""

    classified: Any
    clean: list[Any]
    rejected: list[Any]


def pipelines(nodes: Nodes) -> list[Pipeline]:
    models = sorted(nodes.of_type(NodeType.Model), key=lambda model: model.unique_id)
    inputs = {
        macro: [(model, input_of(nodes, model, macro)) for model in models if calls(model, macro)]
        for macro in ("accepted", "rejected")
    }

    def destinations(classified: Any, macro: str) -> list[Any]:
        return [model for model, given in inputs[macro] if given is classified]

    return [
        Pipeline(model, destinations(model, "accepted"), destinations(model, "rejected"))
        for model in models
        if calls(model, "classify")
    ]


@dataclass(frozen=True)
class RoutingCall:
    """A model's call of a routing macro, with the package in that model's context."""

    macro: str
    arguments: dict[str, Any]
    package: Package


def routing_calls(nodes: Nodes, model: Any) -> list[RoutingCall]:
    """Returns the calls that the model makes. The macros do not run, so the project need not be built."""
    context = nodes.context(model)
    made = record_calls(context, ROUTING_MACROS)
    try:
        render(model.raw_code, context, model)
    except DbtBaseException as error:
        if not made:
            raise WinnowError(f"dbt could not compile {name_of(model)}: {summary(error)}") from error
    return [RoutingCall(macro, arguments, Package(context)) for macro, arguments in made]


def input_of(nodes: Nodes, model: Any, macro: str) -> Any:
    """Returns the node whose rows the model gives to a routing macro, or None if it makes other calls too."""
    if len(model.depends_on.nodes) == 1:
        return nodes.node(model.depends_on.nodes[0]) if roles_of(model) == [macro] else None
    given = {
        (call.macro, call.package.node_id(call.arguments.get(ROUTING_MACROS[call.macro])))
        for call in routing_calls(nodes, model)
    }
    return nodes.node(given.pop()[1]) if [called for called, _ in given] == [macro] else None


def record_node(nodes: Nodes, classified: Any, argument: str) -> Any:
    """Returns the node that the model gives to classify() as `decisions` or `corrections`, or None."""
    given = (call.package.node_id(call.arguments.get(argument)) for call in routing_calls(nodes, classified))
    return nodes.node(next(filter(None, given), ""))
