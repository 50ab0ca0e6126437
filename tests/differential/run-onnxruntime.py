"""Runs models in onnxruntime for Python, for runtimes.mjs.

Reads a JSON list of {model, feeds: {name: {type, dims, values}}, optimise} from standard input, with the model in
base64, and prints a JSON list of {outputs: [{dims, values}]} or {error}. Those values are text, since JSON has no NaN.
"""

import base64
import json
import sys

import numpy
import onnxruntime


def run(job):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    if not job["optimise"]:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    feeds = {name: numpy.array(x["values"], x["type"]).reshape(x["dims"]) for name, x in job["feeds"].items()}
    try:
        results = onnxruntime.InferenceSession(base64.b64decode(job["model"]), options).run(None, feeds)
    except Exception as error:
        return {"error": str(error)}
    return {"outputs": [{"dims": result.shape, "values": list(map(str, result.ravel().tolist()))} for result in results]}


onnxruntime.disable_telemetry_events()
onnxruntime.set_default_logger_severity(4)
json.dump([run(job) for job in json.load(sys.stdin)], sys.stdout)
