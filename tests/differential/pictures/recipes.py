"""Tasks for reference.py that call Ultralytics, transformers, timm and torchvision, as their users do."""

import os
import tempfile
from types import SimpleNamespace

SETTINGS = tempfile.TemporaryDirectory()
# Unless YOLO_OFFLINE is the word "true", importing Ultralytics looks up hosts on the internet.
os.environ.update(YOLO_OFFLINE="true", HF_HUB_OFFLINE="1", YOLO_VERBOSE="0", YOLO_CONFIG_DIR=SETTINGS.name)

import cv2
import numpy as np
import timm
import torch
import torch.nn.functional as F
import transformers
from PIL import Image
from torchvision import transforms
from torchvision.transforms import v2
from ultralytics.data.loaders import LoadImagesAndVideos
from ultralytics.models.yolo.detect import DetectionPredictor
from ultralytics.utils import ops

MEAN, STD = timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD
IMAGENET = {"image_mean": MEAN, "image_std": STD}

# Each model's processor, and where its preprocessor_config.json departs from that class's defaults.
PROCESSORS = {
    "CLIP": ("CLIP", {}),
    "ViT": ("ViT", {}),
    "SigLIP": ("Siglip", {}),
    "DINOv2": ("Bit", {"size": {"shortest_edge": 256}, **IMAGENET}),
    "ConvNeXt, ResNet, RegNet": ("ConvNext", {"size": {"shortest_edge": 224}, **IMAGENET}),
    "ConvNeXt at 384": ("ConvNext", IMAGENET),
    "DETR": ("Detr", {}),
    "SAM": ("Sam", {}),
    "Depth Anything": ("DPT", {"size": 518, "keep_aspect_ratio": True, "ensure_multiple_of": 14, **IMAGENET}),
}

TRANSFORMS = {
    "timm": timm.data.create_transform(
        **timm.data.resolve_data_config(pretrained_cfg=timm.get_pretrained_cfg("resnet50.a1_in1k").to_dict())
    ),
    "torchvision": transforms.Compose(
        [transforms.Resize(256), transforms.CenterCrop(224), transforms.ToTensor(), transforms.Normalize(MEAN, STD)]
    ),
    "torchvision v2": v2.Compose(
        [v2.ToImage(), v2.Resize(256), v2.CenterCrop(224), v2.ToDtype(torch.float32, scale=True), v2.Normalize(MEAN, STD)]
    ),
}


def model_input(image, job):
    """The input of the job's model. With `second`, a batch of the picture and a blank one of that size."""
    images = [image.convert("RGB")]
    if job["model"] in TRANSFORMS:
        return TRANSFORMS[job["model"]](images[0])[None].numpy()
    if "second" in job:
        images.append(Image.new("RGB", job["second"]))
    name, settings = PROCESSORS[job["model"]]
    processor = getattr(transformers, f"{name}ImageProcessor{job.get('suffix', '')}")(**settings)
    return processor(images, return_tensors="pt")[job.get("output", "pixel_values")].numpy()


def predictor_input(rgb, dynamic=False):
    # YOLO.predict sets `rect`. Of the model, preprocessing reads only these properties.
    predictor = DetectionPredictor(overrides={"rect": True})
    predictor.model = SimpleNamespace(format="onnx", dynamic=dynamic, stride=32, fp16=False)
    predictor.imgsz = [640, 640]
    return predictor.preprocess([cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)])


def yolo_input(image, job):
    return predictor_input(np.asarray(image.convert("RGB")), job["dynamic"]).numpy()


def yolo_box(image, job):
    return ops.scale_boxes((640, 640), torch.tensor([job["box"]]).double(), image.size[::-1])[0].numpy()


def as_map(image):
    """A gray picture as floats from 0 to 1, of dims [1, 1, height, width]."""
    return transforms.ToTensor()(image)[None]


def yolo_mask(image, job):
    return ops.scale_masks(as_map(image), job["shape"]).numpy()


def interpolate(image, job):
    """Resizes the part `box` of a map to `shape`."""
    return F.interpolate(as_map(image.crop(job["box"])), job["shape"], mode=job["mode"]).numpy()


def find_object(image, job):
    """What the manual's findObjects gives for an I420 frame, with the networks of networks.mjs."""
    weights = {name: torch.Tensor(each["data"]).reshape(each["dims"]) for name, each in job["weights"].items()}
    rgb = cv2.cvtColor(np.asarray(image), cv2.COLOR_YUV2RGB_I420)
    masks = F.conv2d(predictor_input(rgb), weights["mask"], stride=4)
    if job["output"] == "mask":
        return ops.scale_masks(masks, rgb.shape[:2])[0, 0].numpy()
    boxes = F.linear(masks.amax((2, 3)), weights["box"], weights["corners"])
    box = ops.scale_boxes((640, 640), boxes.double(), rgb.shape[:2])[0].numpy()
    if job["output"] == "box":
        return box
    part = transforms.Resize((112, 112))(Image.fromarray(rgb).crop(box))
    return F.conv2d(transforms.ToTensor()(part), weights["scores"], stride=4).flatten().numpy()


def yolo_file(image, job):
    """Writes a picture file at the job's path, and gives the RGB pixels that Ultralytics reads from it."""
    exif = Image.Exif()
    exif[0x0112] = job.get("orientation", 1)
    if job.get("bits") == 16:
        image = Image.fromarray(np.asarray(image).view(np.uint16))
    image.save(job["path"], exif=exif)
    _paths, [bgr], _notes = next(iter(LoadImagesAndVideos(job["path"])))
    return bgr[..., ::-1]


def border(image, _job):
    return cv2.copyMakeBorder(np.asarray(image), 1, 2, 3, 4, cv2.BORDER_REFLECT_101)


def on_white(image, _job):
    return np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB"))


TASKS = {
    task.__name__: task
    for task in (model_input, yolo_input, yolo_box, yolo_mask, interpolate, find_object, yolo_file, border, on_white)
}
