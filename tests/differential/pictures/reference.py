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
MEAN = np.float32([0.485, 0.456, 0.406])
STD = np.float32([0.229, 0.224, 0.225])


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


def batch_of_planes(pixels):
    return pixels.transpose(2, 0, 1)[None]


def letterbox(image, job):
    """The steps of Ultralytics' LetterBox, with auto=True if the job has a multiple."""
    ratio = min(640 / image.height, 640 / image.width)
    size = (round(image.width * ratio), round(image.height * ratio))
    pixels = cv2.resize(np.asarray(image.convert("RGB")), size, interpolation=cv2.INTER_LINEAR)
    across, down = ((640 - side) % job.get("multiple", 640) / 2 for side in size)
    borders = (round(half + nudge) for half in (down, across) for nudge in (-0.1, 0.1))
    pixels = cv2.copyMakeBorder(pixels, *borders, cv2.BORDER_CONSTANT, value=(114, 114, 114))
    return batch_of_planes(pixels.astype(np.float32) / 255)


def classifier(image, resample, crop_offset):
    shortest = min(image.size)
    size = [int(256 * side / shortest) for side in image.size]
    left, top = (crop_offset(side - 224) for side in size)
    cropped = image.convert("RGB").resize(size, resample).crop((left, top, left + 224, top + 224))
    return batch_of_planes((np.asarray(cropped, np.float32) / 255 - MEAN) / STD)


def torchvision(image, _job):
    """The steps of Resize(256), CenterCrop(224), ToTensor() and Normalize(mean, std)."""
    return classifier(image, Image.Resampling.BILINEAR, lambda excess: round(excess / 2))


def hugging_face(image, _job):
    """The steps of the Pillow-based image processor of DINOv2."""
    return classifier(image, Image.Resampling.BICUBIC, lambda excess: excess // 2)


def border(image, _job):
    return cv2.copyMakeBorder(np.asarray(image), 1, 2, 3, 4, cv2.BORDER_REFLECT_101)


def save(image, job):
    """Writes a picture file at the job's path, and gives the RGB pixels that Pillow reads back from it."""
    image.save(job["path"])
    return np.asarray(Image.open(job["path"]).convert("RGB"))


TASKS = {task.__name__: task for task in (resize, yuv, letterbox, torchvision, hugging_face, border, save)}


def main(folder):
    shapes = []
    for index, job in enumerate(json.loads((folder / "jobs.json").read_text())):
        mode = ["L", "LA", "RGB", "RGBA"][job["channels"] - 1]
        image = Image.frombytes(mode, (job["width"], job["height"]), (folder / f"{index}.in").read_bytes())
        result = TASKS[job["task"]](image, job)
        (folder / f"{index}.out").write_bytes(result.tobytes())
        shapes.append(result.shape)
    print(json.dumps(shapes))


main(Path(sys.argv[1]))
