"""Writing the file that ../scorer/model.go reads."""

import torch
from torch import Tensor

from student import EMBEDDING_BITS, WEIGHT_BITS, Student
from thresholds import Thresholds

MAGIC = b"adrcheck lstm 1\n"
VALUE_BITS, GATE_BITS, TABLE_BITS = 10, 14, 7


def fixed(values: Tensor, bits: int, kind: str = "<i4") -> bytes:
    return (values.detach().double() * 2**bits).round().numpy().astype(kind).tobytes()


def network(student: Student) -> bytes:
    cells, weights = student.cells, dict(student.cells.named_parameters())
    packed = fixed(torch.tensor([cells.input_size, cells.hidden_size]), 0)
    packed += fixed(student.embeddings.weight[1:], EMBEDDING_BITS, "i1")
    for side in ("l0", "l0_reverse"):
        packed += fixed(torch.cat([weights[f"weight_ih_{side}"], weights[f"weight_hh_{side}"]], 1), WEIGHT_BITS, "i1")
        packed += fixed(weights[f"bias_ih_{side}"] + weights[f"bias_hh_{side}"], WEIGHT_BITS + VALUE_BITS)
    return packed + fixed(torch.cat([student.head.weight, student.head.bias[:, None]], 1), VALUE_BITS)


def pack(small: Student, large: Student, least: Thresholds) -> bytes:
    features = large.vocabulary.features
    # A look-up rounds down, so each entry is taken from the middle of its step.
    arguments = (torch.arange(-8 << TABLE_BITS, 8 << TABLE_BITS) + 0.5) / 2**TABLE_BITS
    return b"".join(
        [
            MAGIC,
            fixed(torch.tensor(least), VALUE_BITS),
            fixed(torch.tensor([len(features)]), 0),
            features.astype("<u4").tobytes(),
            fixed(arguments.sigmoid(), GATE_BITS),
            network(small),
            network(large),
        ]
    )
