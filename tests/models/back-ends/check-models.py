"""Runs ONNX's full check on each file of a JSON list on standard input, and prints a list of errors or nulls."""

import json
import sys

import onnx


def check(path):
    try:
        onnx.checker.check_model(path, full_check=True)
    except Exception as error:
        return str(error)
    return None


print(json.dumps([check(path) for path in json.load(sys.stdin)]))
