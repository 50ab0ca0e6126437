"""Checks the folder that write-models.mjs wrote. docs/rewrite.md has the commands.

Every file must pass ONNX's checker. Then it counts the models that OpenCV's DNN module runs correctly.
"""

import json
import os
import sys
from pathlib import Path

import cv2
import numpy
import onnx


def tensors(folder, prefix):
    protos = [onnx.load_tensor(path) for path in sorted(Path(folder).glob(f"{prefix}_*.pb"))]
    return {proto.name: onnx.numpy_helper.to_array(proto) for proto in protos}


def gives_stored_outputs(path, data):
    net = cv2.dnn.readNetFromONNX(path)
    for name, feed in tensors(data, "input").items():
        # OpenCV computes in float32, and has no tensors of rank 0 or 1, so only the values are compared.
        net.setInput(feed.astype(numpy.float32), name)
    wanted = tensors(data, "output")
    results = net.forward(list(wanted))
    return all(
        got.size == want.size and numpy.allclose(got.ravel(), want.ravel(), rtol=1e-4, atol=1e-5)
        for got, want in zip(results, wanted.values(), strict=True)
    )


def runs_in_opencv(path, data):
    """In a process of its own, since OpenCV crashes on some models."""
    child = os.fork()
    if child == 0:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
        try:
            os._exit(0 if gives_stored_outputs(path, data) else 1)
        except Exception:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


index = json.loads(Path(sys.argv[1], "index.json").read_text())
files = {Path(path).read_bytes(): path for entry in index for path in entry["written"].values()}
for content, path in files.items():
    try:
        onnx.checker.check_model(content, full_check=True)
    except Exception as error:
        sys.exit(f"{path}: {error}")
print(f"onnx {onnx.__version__}: {len(files)} distinct files pass the full check")

models = [entry for entry in index if entry["set"] == 0]
before = {entry["name"] for entry in models if runs_in_opencv(entry["original"], entry["data"])}
print(f"OpenCV {cv2.__version__}, as exported: {len(before)} of {len(models)}")
for choice in ["", "Pad", "CumSum", "Pad,CumSum"]:
    after = {entry["name"] for entry in models if runs_in_opencv(entry["written"][choice], entry["data"])}
    print(f"without [{choice}]: {len(after)}; lost: {sorted(before - after)}")
