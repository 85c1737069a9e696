"""Writing the file that ../scorer/model.go reads."""

import numpy as np
import torch
from torch import Tensor

from data import KINDS
from student import EMBEDDING_BITS, WEIGHT_BITS, Student
from thresholds import Thresholds

MAGIC = b"adrcheck lstm 2\n"
VALUE_BITS, SCORE_BITS = 11, 10


def fixed(values: Tensor, bits: int, kind: str = "<i4") -> bytes:
    most = np.iinfo(kind).max
    return (values.detach().double() * 2**bits).round().clamp(-most, most).numpy().astype(kind).tobytes()


def network(student: Student) -> bytes:
    cells, weights = student.cells, dict(student.cells.named_parameters())
    packed = fixed(torch.tensor([cells.input_size, cells.hidden_size]), 0)
    packed += fixed(student.embeddings.weight[1:], EMBEDDING_BITS, "i1")
    for side in ("l0", "l0_reverse"):
        packed += fixed(torch.cat([weights[f"weight_ih_{side}"], weights[f"weight_hh_{side}"]], 1), WEIGHT_BITS, "i1")
        packed += fixed(weights[f"bias_ih_{side}"] + weights[f"bias_hh_{side}"], WEIGHT_BITS + VALUE_BITS)
    for kind in range(len(KINDS)):
        packed += fixed(student.head.weight[kind], VALUE_BITS) + fixed(student.head.bias[kind, None], SCORE_BITS)
    return packed


def pack(small: Student, large: Student, least: Thresholds) -> bytes:
    features = large.vocabulary.features
    return b"".join(
        [
            MAGIC,
            fixed(torch.tensor(least), SCORE_BITS),
            fixed(torch.tensor([len(features)]), 0),
            features.astype("<u4").tobytes(),
            network(small),
            network(large),
        ]
    )
