"""The cortex: a small residual network, sized to read a face in about half a millisecond."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from data import CATEGORIES, EMOTIONS

EMBEDDING = 128


class Convolution(nn.Module):
    """Convolution, batch norm and ReLU. The filters are kept as a matrix, which Muon needs."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1, side: int = 3) -> None:
        super().__init__()
        self.shape, self.stride, self.padding = (outputs, side, side, inputs), stride, side // 2
        self.filters = nn.Parameter(nn.init.kaiming_normal_(torch.empty(outputs, side * side * inputs)))
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        filters = self.filters.view(self.shape).permute(0, 3, 1, 2)
        x = x.contiguous(memory_format=torch.channels_last) if self.training else x
        return functional.relu(self.norm(functional.conv2d(x, filters, None, self.stride, self.padding)), inplace=True)


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(Convolution(channels, channels), Convolution(channels, channels))

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.layers(x)
        return x + change


class Cortex(nn.Module):
    """Maps grey faces to an embedding and category logits. The emotions head serves training only."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            nn.InstanceNorm2d(1),  # standardises each crop, so that exposure does not matter
            Convolution(1, 32, stride=2, side=5),
            Convolution(32, 48),
            nn.MaxPool2d(2),
            Convolution(48, 64),
            Residual(64),
            nn.MaxPool2d(2),
            Convolution(64, 96),
            Residual(96),
            Convolution(96, EMBEDDING, stride=2),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
        )
        self.categories = nn.Linear(EMBEDDING, len(CATEGORIES))
        self.emotions = nn.Linear(EMBEDDING, len(EMOTIONS))

    def forward(self, faces: Tensor) -> tuple[Tensor, Tensor]:
        embedding = self.trunk(faces)
        return embedding, self.categories(embedding)


class Percept(nn.Module):
    """The cortex as Limbic runs it, with one output: the logits, then the embedding."""

    def __init__(self, cortex: Cortex) -> None:
        super().__init__()
        self.cortex = cortex

    def forward(self, face: Tensor) -> Tensor:
        embedding, logits = self.cortex(face)
        return torch.cat((logits, embedding), 1)
