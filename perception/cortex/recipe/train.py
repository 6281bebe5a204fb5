"""Trains the cortex on the train split, scores it on val and writes it as ONNX."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from data import SIDE, Faces, distort, distort_half, load
from network import Convolution, Cortex, Percept

SEED = 1
BATCH = 128
WEIGHT_DECAY = 0.1
WARM_UP = 0.03  # share of the steps
SHARPNESS = 2  # power on the category votes: the majority is scored, but dissent still informs
BALANCE = 0.2  # 0 keeps the data's bias towards common categories, 1 removes it


class Stage(NamedTuple):
    epochs: int
    learning_rate: float
    view: Callable[[Tensor], Tensor]


# The short second stage fits the network to clean faces as well.
STAGES = (Stage(150, 4e-3, distort), Stage(4, 3e-4, distort_half))


def shares(votes: Tensor) -> Tensor:
    return votes / votes.sum(-1, keepdim=True)


def loss(cortex: Cortex, batch: Faces, stage: Stage) -> Tensor:
    images = stage.view(batch.images / 255)
    with torch.autocast("cpu", torch.bfloat16):
        embedding, logits = cortex(images)
        coarse = functional.cross_entropy(logits, shares(batch.category_votes**SHARPNESS))
        return coarse + functional.cross_entropy(cortex.emotions(embedding), shares(batch.emotion_votes))


@torch.no_grad()
def score(cortex: Cortex, faces: Faces) -> str:
    """Accuracy and balanced accuracy on the faces whose votes are not tied."""
    cortex.eval()
    guesses = torch.cat([cortex(images / 255)[1].argmax(1) for images in torch.split(faces.images, BATCH)])
    votes, labels = faces.category_votes.topk(2)
    decided = votes[:, 0] > votes[:, 1]
    truth, right = labels[decided, 0], (guesses == labels[:, 0])[decided].float()
    recall = truth.bincount(right) / truth.bincount()
    return f"accuracy {right.mean():.2%}, balanced {recall.mean():.2%}"


def fit(cortex: Cortex, train: Faces, val: Faces, stage: Stage) -> None:
    """Muon moves the filters and Adam the rest, at a rate that rises briefly and falls to zero."""
    filters = [module.filters for module in cortex.modules() if isinstance(module, Convolution)]
    others = [parameter for name, parameter in cortex.named_parameters() if not name.endswith("filters")]
    optimisers = (
        torch.optim.Muon(filters, stage.learning_rate, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(others, stage.learning_rate, fused=True),
    )
    steps = stage.epochs * math.ceil(len(train.images) / BATCH)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps))
        for optimiser in optimisers
    ]
    for epoch in range(1, stage.epochs + 1):
        cortex.train()
        for rows in torch.split(torch.randperm(len(train.images)), BATCH):
            cortex.zero_grad()
            torch.autograd.backward(loss(cortex, Faces(*(field[rows] for field in train)), stage))
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
        print(f"epoch {epoch}/{stage.epochs}" + (f": val {score(cortex, val)}" if epoch % 10 == 0 else ""), flush=True)


@torch.no_grad()
def balance(cortex: Cortex, train: Faces) -> None:
    """Logit adjustment (Menon et al. 2021): gives rare categories a fairer hearing."""
    cortex.categories.bias.sub_(BALANCE * shares(train.category_votes.sum(0)).log())


def export(cortex: Cortex, path: Path) -> None:
    torch.onnx.export(
        Percept(cortex).eval(),
        (torch.zeros(1, 1, SIDE, SIDE),),
        path,
        input_names=["face"],
        output_names=["percept"],
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faces", type=Path, help="folder of the images, votes and duplicates.csv")
    parser.add_argument("onnx", type=Path, help="file to write")
    arguments = parser.parse_args()

    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # the order of summation, and so the weights, would vary with the thread count
    torch.set_flush_denormal(True)
    train, val = load(arguments.faces, "train"), load(arguments.faces, "val")
    print(f"training on {len(train.images)} faces")
    cortex = Cortex()
    for stage in STAGES:
        fit(cortex, train, val, stage)
        torch.manual_seed(SEED)  # so that a stage can be repeated without those before it
    balance(cortex, train)
    print(f"val {score(cortex, val)}")
    export(cortex, arguments.onnx)


if __name__ == "__main__":
    main()
