"""Which routed models belong to which contract, as the models themselves state it."""

from dataclasses import dataclass
from typing import Any

from dbt_winnow.dbt_internals import DbtBaseException, NodeType, render
from dbt_winnow.errors import WinnowError, summary
from dbt_winnow.nodes import Nodes, calls, name_of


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


def input_of(nodes: Nodes, model: Any, macro: str) -> Any:
    """The node whose rows the model gives to a routing macro. None if it calls several."""
    stated = _stated_by(nodes, model)["inputs"]
    if stated is None:
        return nodes.node(model.depends_on.nodes[0])
    return nodes.node(stated[0]["input"]) if [one["macro"] for one in stated] == [macro] else None


def record_node(nodes: Nodes, classified: Any, argument: str) -> Any:
    """The node that the model gives to classify() as `decisions` or `corrections`, or None."""
    return nodes.node(_stated_by(nodes, classified).get(argument, ""))


def _stated_by(nodes: Nodes, model: Any) -> dict[str, Any]:
    """Its `inputs` are None if it cannot be compiled, but has only one parent."""
    # Asked this way, a routing macro states its input and reads no table, so the project need not be built.
    with nodes.sharing(model, {"only_states": True, "inputs": []}) as shared:
        try:
            render(model.raw_code, nodes.context(model), model)
        except DbtBaseException as error:
            if not shared["inputs"] and len(model.depends_on.nodes) == 1:
                return {"inputs": None}
            if not shared["inputs"]:
                raise WinnowError(f"dbt could not compile {name_of(model)}: {summary(error)}") from error
    return shared
