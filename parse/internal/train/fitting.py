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

from data import KINDS, Scores

type Batches = list[list[int]]
# Forward gives the log odds of the sentences that a batch indexes.
type Forward = Callable[[list[int]], Tensor]

WARM_UP = 0.06
SAVE_SECONDS = 120
# The behaviour label is the noisier one, and no gate depends on it.
KIND_WEIGHTS = (1.0, 0.5)


def save(value: object, path: Path) -> None:
    """Replace a file in one step, so that a run can be stopped at any time."""
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    os.replace(partial, path)


def fit(
    model: nn.Module,
    forward: Forward,
    steps: Batches,
    wanted: NDArray[np.float32],
    optimiser: torch.optim.Optimizer,
    checkpoint: Path,
) -> None:
    """Take the steps that the checkpoint has not taken yet. The learning rate rises, then falls to nothing."""
    done, saved = 0, time.monotonic()
    peaks = [group["lr"] for group in optimiser.param_groups]
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    usual_size = sum(map(len, steps)) / len(steps)
    model.train()
    for step in range(done, len(steps)):
        progress = (step + 0.5) / len(steps)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        with torch.autocast("cpu", torch.bfloat16):
            odds = forward(steps[step]).float()
        loss = nn.functional.binary_cross_entropy_with_logits(
            odds, torch.from_numpy(wanted[steps[step]]), torch.tensor(KIND_WEIGHTS), reduction="sum"
        )
        optimiser.zero_grad()
        (loss / usual_size).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        if step + 1 == len(steps) or time.monotonic() - saved > SAVE_SECONDS:
            save((step + 1, model.state_dict(), optimiser.state_dict()), checkpoint)
            saved = time.monotonic()
            print(f"{checkpoint.stem}: step {step + 1} of {len(steps)}", flush=True)
    model.eval()


def predict(forward: Forward, batches: Batches) -> Scores:
    scores = np.zeros((sum(map(len, batches)), len(KINDS)), dtype=np.float32)
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        for batch in batches:
            scores[batch] = forward(batch).float().numpy()
    return scores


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
