"""Prints, as JSON, the element types that each version of the named ONNX operators takes for its data."""
import json
import sys

from onnx import defs

NAMES = {"float": "float32", "double": "float64"}


def data_parameter(schema):
    if schema.name in ("Constant", "ConstantOfShape"):
        return schema.outputs[0]
    return schema.inputs[1 if schema.name in ("Where", "CastLike") else 0]


def element_types(schema):
    names = [name[len("tensor(") : -1] for name in data_parameter(schema).types if name.startswith("tensor(")]
    return " ".join(sorted(NAMES.get(name, name) for name in names))


history = [schema for schema in defs.get_all_schemas_with_history() if schema.domain == ""]
history.sort(key=lambda schema: schema.since_version)
operators = {
    name: {schema.since_version: element_types(schema) for schema in history if schema.name == name}
    for name in sys.argv[1:]
}
print(json.dumps({"newestOpset": defs.onnx_opset_version(), "operators": operators}, indent=2))
