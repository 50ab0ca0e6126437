"""Runs the jobs in FOLDER/jobs.json with Pillow, OpenCV and torch.

Job i reads FOLDER/i.in and writes FOLDER/i.out. It prints a JSON list of each result's shape.
Usage: python reference.py FOLDER
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

PILLOW_FILTERS = {
    "bilinear": Image.Resampling.BILINEAR,
    "bicubic": Image.Resampling.BICUBIC,
    "nearest": Image.Resampling.NEAREST,
}
OPENCV_FILTERS = {"linear": cv2.INTER_LINEAR, "nearest": cv2.INTER_NEAREST}


def resize_with_torch(pixels, size, mode):
    import torch  # It takes seconds to load, and most runs do not need it.

    planes = torch.from_numpy(np.atleast_3d(pixels).copy()).permute(2, 0, 1)[None]
    resized = torch.nn.functional.interpolate(planes, size[::-1], mode=mode, antialias=True)
    return resized[0].permute(1, 2, 0).numpy()


def resize(image, job):
    if box := job.get("crop"):
        image = image.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]))
    if job.get("format"):
        image = image.convert("L" if job["format"] == "gray" else "RGB")
    size = (job["resize"]["width"], job["resize"]["height"])
    library, name = job["filter"].split("-")
    if library == "opencv":
        return cv2.resize(np.asarray(image), size, interpolation=OPENCV_FILTERS[name])
    if library == "torch":
        return resize_with_torch(np.asarray(image), size, name)
    return np.asarray(image.resize(size, PILLOW_FILTERS[name]))


def yuv(image, job):
    """As in OpenCV, the planes come as one gray picture, which is half as tall again as the frame."""
    return cv2.cvtColor(np.asarray(image), getattr(cv2, f"COLOR_YUV2RGB_{job['format']}"))


TASKS = {task.__name__: task for task in (resize, yuv)}


def find_task(name):
    if name in TASKS:
        return TASKS[name]
    sys.dont_write_bytecode = True
    import recipes  # Its libraries take many seconds to load.

    return recipes.TASKS[name]


def main(folder):
    shapes = []
    for index, job in enumerate(json.loads((folder / "jobs.json").read_text())):
        mode = ["L", "LA", "RGB", "RGBA"][job["channels"] - 1]
        image = Image.frombytes(mode, (job["width"], job["height"]), (folder / f"{index}.in").read_bytes())
        result = find_task(job["task"])(image, job)
        (folder / f"{index}.out").write_bytes(result.tobytes())
        shapes.append(result.shape)
    print(json.dumps(shapes))


main(Path(sys.argv[1]))
