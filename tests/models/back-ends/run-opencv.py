"""Runs models in OpenCV's DNN module, for python.mjs.

Reads a JSON list of {path, feeds: {name: {dims, values}}, outputs: [name]} from standard input, and prints one line of
JSON for each: {outputs: [values]} or {error}. Values are float32 bytes in base64.
"""

import base64
import json
import os
import sys

import cv2
import numpy


def run(job):
    net = cv2.dnn.readNetFromONNX(job["path"])
    for name, feed in job["feeds"].items():
        net.setInput(numpy.frombuffer(base64.b64decode(feed["values"]), numpy.float32).reshape(feed["dims"]), name)
    return [base64.b64encode(result.astype(numpy.float32).tobytes()).decode() for result in net.forward(job["outputs"])]


cv2.setNumThreads(0)
for job in json.load(sys.stdin):
    # Each model gets a process of its own, since OpenCV crashes on some.
    child = os.fork()
    if child == 0:
        try:
            result = {"outputs": run(job)}
        except Exception as error:
            result = {"error": str(error)}
        print(json.dumps(result), flush=True)
        os._exit(0)
    if (status := os.waitpid(child, 0)[1]) != 0:
        print(json.dumps({"error": f"OpenCV crashed with status {status}"}), flush=True)
