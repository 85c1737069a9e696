"""The training loop that the teacher and the students share."""

import os
import random
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from data import Scores

type Batches = list[list[int]]
# Forward gives the log odds of the sentences that a batch indexes.
type Forward = Callable[[list[int]], Tensor]

WARM_UP = 0.06
SAVE_SECONDS = 120
# The behaviour label is the noisier one, and no gate depends on it.
KIND_WEIGHTS = (1.0, 0.5)
HINT_WEIGHT = 1.0


def save(value: object, path: Path) -> None:
    """Replace a file in one step, so that a run can be stopped at any time."""
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    os.replace(partial, path)


def kept[T](path: Path, make: Callable[[], T]) -> T:
    """Return what an earlier run left in a file, or make it and leave it there."""
    if not path.exists():
        save(value := make(), path)
        return value
    loaded: T = torch.load(path, weights_only=False)
    return loaded


def loss(given: Tensor, wanted: Tensor) -> Tensor:
    """The first columns are the kinds. Any others are hints, which are NaN where a sentence has none."""
    n = len(KIND_WEIGHTS)
    wrong = nn.functional.binary_cross_entropy_with_logits(
        given[:, :n], wanted[:, :n], torch.tensor(KIND_WEIGHTS), reduction="sum"
    )
    return wrong + HINT_WEIGHT * (given[:, n:] - wanted[:, n:]).nan_to_num().square().sum()


def fit(
    model: nn.Module,
    forward: Forward,
    steps: Batches,
    wanted: NDArray[np.float32],
    optimisers: list[torch.optim.Optimizer],
    checkpoint: Path,
) -> None:
    """Take the steps that the checkpoint has not taken yet. The learning rate rises, then falls to nothing."""
    done, saved = 0, time.monotonic()
    peaks = [group["lr"] for optimiser in optimisers for group in optimiser.param_groups]
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        model.load_state_dict(weights)
        for optimiser, state in zip(optimisers, moments, strict=True):
            optimiser.load_state_dict(state)
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    usual_size = sum(map(len, steps)) / len(steps)
    model.train()
    for step in range(done, len(steps)):
        progress = (step + 0.5) / len(steps)
        for group, peak in zip(groups, peaks, strict=True):
            group["lr"] = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        with torch.autocast("cpu", torch.bfloat16):
            odds = forward(steps[step]).float()
        model.zero_grad()
        (loss(odds, torch.from_numpy(wanted[steps[step]])) / usual_size).backward()
        nn.utils.clip_grad_norm_([p for p in model.parameters() if p.grad is not None and not p.grad.is_sparse], 1.0)
        for optimiser in optimisers:
            optimiser.step()
        if step + 1 == len(steps) or time.monotonic() - saved > SAVE_SECONDS:
            save((step + 1, model.state_dict(), [each.state_dict() for each in optimisers]), checkpoint)
            saved = time.monotonic()
            print(f"{checkpoint.stem}: step {step + 1} of {len(steps)}", flush=True)
    model.eval()


def predict(forward: Forward, batches: Batches) -> Scores:
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        scores: Scores = torch.cat([forward(batch).float() for batch in batches]).numpy()
    return scores[np.argsort(np.concatenate(batches))]


def batches_by_length(lengths: list[int], size: int, seed: int = 0, exact: bool = False) -> Batches:
    """Group sentences of like length, or with exact of the same, so that no work goes into padding."""
    chance = random.Random(seed)
    batches: Batches = []
    for i in sorted(range(len(lengths)), key=lambda i: (lengths[i], chance.random())):
        if not batches or len(batches[-1]) == size or (exact and lengths[batches[-1][0]] != lengths[i]):
            batches.append([])
        batches[-1].append(i)
    chance.shuffle(batches)
    return batches
