"""FER2013's images with the FER+ votes, and the distortions that a robot's camera adds to them."""

import csv
import gzip
import math
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

SIDE = 48
IDX_HEADER_BYTES = 16
# In the order of the Go package emotion.
CATEGORIES = {
    "excitement": ("happiness", "surprise"),
    "calm": ("neutral",),
    "depression": ("sadness",),
    "stress": ("anger", "disgust", "fear", "contempt"),
}
EMOTIONS = [emotion for members in CATEGORIES.values() for emotion in members]


class Faces(NamedTuple):
    """Row k of each field belongs to face k."""

    images: Tensor
    emotion_votes: Tensor
    category_votes: Tensor


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def load(folder: Path, split: str) -> Faces:
    """Reads a split, less the images that voters could not read and train's twins of val images."""
    rows = read_rows(folder / f"{split}-labels.csv")
    pixels = bytearray(gzip.decompress((folder / f"{split}-images.idx3-ubyte.gz").read_bytes()))
    images = torch.frombuffer(pixels, dtype=torch.uint8, offset=IDX_HEADER_BYTES).view(len(rows), 1, SIDE, SIDE)
    emotions = torch.tensor([[float(row[name]) for name in EMOTIONS] for row in rows])
    groups = torch.split(emotions, [len(members) for members in CATEGORIES.values()], dim=1)
    categories = torch.stack([group.sum(1) for group in groups], dim=1)

    unreadable = torch.tensor([float(row["unknown"]) + float(row["NF"]) for row in rows])
    twins = {row["other_index"] for row in read_rows(folder / "duplicates.csv") if row["other_split"] == split}
    keep = (unreadable <= categories.amax(1)) & torch.tensor([row["index"] not in twins for row in rows])
    return Faces(images[keep], emotions[keep], categories[keep])


def uniform(images: Tensor, low: float, high: float) -> Tensor:
    """One random number for each image, shaped to broadcast over it."""
    return torch.empty(len(images), 1, 1, 1).uniform_(low, high)


def sometimes(images: Tensor, probability: float) -> Tensor:
    return uniform(images, 0, 1) < probability


def reframe(images: Tensor) -> Tensor:
    """Mirrors, tilts, scales and shifts, as a loose face box does."""
    angle = uniform(images, -1, 1) * uniform(images, 0, math.radians(30))
    height = uniform(images, -0.22, 0.17).exp()
    width = height * uniform(images, -0.08, 0.08).exp() * torch.where(sometimes(images, 0.5), -1, 1)
    across = (width * angle.cos(), -height * angle.sin(), uniform(images, -0.16, 0.16))
    down = (width * angle.sin(), height * angle.cos(), uniform(images, -0.16, 0.16))
    grid = functional.affine_grid(torch.cat(across + down, 1).view(-1, 2, 3), list(images.shape), align_corners=False)
    smeared = functional.grid_sample(images, grid, padding_mode="border", align_corners=False)
    outside = (grid[..., 0].abs() > 1) | (grid[..., 1].abs() > 1)
    return torch.where(outside[:, None] & sometimes(images, 0.4), uniform(images, 0, 1), smeared)


def defocus(images: Tensor) -> Tensor:
    """Blurs some images, and sharpens the others a little to undo the resampling in reframe."""
    sigma = torch.where(sometimes(images, 0.3), uniform(images, 0.5, 1.7), 0.6)
    places = torch.arange(SIDE)
    kernel = (-0.5 * ((places[:, None] - places) / sigma).square()).clamp(min=-30).softmax(-1)
    amount = torch.where(sigma == 0.6, uniform(images, -1.2, 0.3), 1)
    return images.lerp(kernel @ images @ kernel.mT, amount).clamp(0, 1)


def relight(images: Tensor) -> Tensor:
    """Changes gamma, lights from one side and adds sensor noise. The network ignores plain gain."""
    ramp = torch.linspace(-1, 1, SIDE)
    light = 1 + uniform(images, -0.25, 0.25) * ramp + uniform(images, -0.15, 0.15) * ramp[:, None]
    noise = torch.randn_like(images) * uniform(images, 0, 0.04) * sometimes(images, 0.25)
    return ((images + 1e-3).log() * uniform(images, -0.4, 0.4).exp()).exp() * light + noise


def occlude(images: Tensor) -> Tensor:
    """Covers a part of some faces, as a hand or hair does."""
    places = torch.linspace(0, 1, SIDE)
    columns = (places - uniform(images, 0, 1)).abs() < uniform(images, 0.08, 0.25)
    rows = (places[:, None] - uniform(images, 0, 1)).abs() < uniform(images, 0.08, 0.25)
    return torch.where(columns & rows & sometimes(images, 0.5), uniform(images, 0.1, 0.9), images)


def distort(images: Tensor) -> Tensor:
    """A random view of each image; both hold brightness from 0 to 1."""
    return relight(defocus(occlude(reframe(images))))


def distort_half(images: Tensor) -> Tensor:
    """Distorts half of the images, and at most mirrors the others."""
    return torch.where(
        sometimes(images, 0.5), distort(images), torch.where(sometimes(images, 0.5), images, images.flip(3))
    )
