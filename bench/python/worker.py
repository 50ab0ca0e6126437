"""Runs the Python contestants for process.mjs. Each line of standard input is a request in JSON, and gets one back."""

import base64
import json
import sys
import time
from types import SimpleNamespace

# Whatever a library prints must not be taken for a reply.
replies, sys.stdout = sys.stdout, sys.stderr

import cv2
import numpy as np
import torch
import transformers
from ultralytics.engine.predictor import BasePredictor

torch.set_num_threads(1)
cv2.setNumThreads(1)


def numpy_call(x, op):
    if op["kind"] == "pad":
        fill = {"constant_values": op["value"]} if op["mode"] == "constant" else {}
        return lambda: np.pad(x, op["pads"], op["mode"], **fill)
    ufunc = {"cumsum": np.add, "cummax": np.maximum}[op["name"]]
    return lambda: ufunc.accumulate(x, op["axis"])


def pytorch_call(x, op):
    x = torch.from_numpy(x)
    if op["kind"] == "sequences":
        rows = [row[:length].clone() for row, length in zip(x, op["lengths"])]
        return lambda: torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
    if op["kind"] == "pad":
        first = next(axis for axis, pair in enumerate(op["pads"]) if any(pair))
        pads = [amount for pair in reversed(op["pads"][first:]) for amount in pair]
        return lambda: torch.nn.functional.pad(x, pads, op["mode"], op["value"])
    if op["name"] == "cummax":
        return lambda: torch.cummax(x, op["axis"]).values
    return lambda: torch.cumsum(x, op["axis"])


def ultralytics_call(rgb, op):
    """The predictor's own preprocessing, as for an exported model of a fixed size."""
    predictor = BasePredictor()
    predictor.model = SimpleNamespace(format="onnx", stride=32, fp16=False)
    predictor.imgsz, predictor.device = [op["side"], op["side"]], torch.device("cpu")
    bgr = np.ascontiguousarray(rgb[..., ::-1])
    return lambda: predictor.preprocess([bgr])


def transformers_call(rgb, op):
    processor = getattr(transformers, op["processor"])()
    return lambda: processor(rgb, return_tensors="pt")["pixel_values"]


CONTESTANTS = {
    "numpy": numpy_call,
    "pytorch": pytorch_call,
    "ultralytics": ultralytics_call,
    "transformers": transformers_call,
}
calls = {}


def prepare(contestant, data, type, dims, op):
    x = np.frombuffer(base64.b64decode(data), type).reshape(dims).copy()
    calls[contestant] = CONTESTANTS[contestant](x, op)


def result(contestant):
    y = np.asarray(calls[contestant]())
    return {"data": base64.b64encode(y.tobytes()).decode(), "dims": y.shape}


def milliseconds(contestant, count):
    call = calls[contestant]
    start = time.perf_counter()
    for _ in range(count):
        call()
    return 1000 * (time.perf_counter() - start)


REQUESTS = {"prepare": prepare, "result": result, "milliseconds": milliseconds}

for line in sys.stdin:
    name, arguments = json.loads(line)
    try:
        reply = {"value": REQUESTS[name](**arguments)}
    except Exception as error:
        reply = {"error": repr(error)}
    print(json.dumps(reply), file=replies, flush=True)
