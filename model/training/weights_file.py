"""Write the embedded weight files that src/nn/weights.rs reads."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from safetensors.numpy import save


class WeightsFile:
    def __init__(self) -> None:
        self.tensors: dict[str, NDArray[np.generic]] = {}

    def floats(self, name: str, values: ArrayLike) -> None:
        self.tensors[name] = np.ascontiguousarray(values, dtype=np.float32)

    def lines(self, name: str, lines: Iterable[str]) -> None:
        self.tensors[name] = np.frombuffer("\n".join(lines).encode(), dtype=np.uint8)

    def quantised(self, name: str, values: ArrayLike, largest: int = 127) -> None:
        """Integers within ±largest, with a scale for each row."""
        matrix = np.asarray(values, dtype=np.float32)
        scale = np.abs(matrix).max(axis=1, keepdims=True).clip(1e-12) / largest
        self.tensors[name] = np.ascontiguousarray(np.round(matrix / scale), dtype=np.int8)
        self.floats(f"{name}.scale", scale[:, 0])

    def linear(self, name: str, weight: ArrayLike, bias: ArrayLike) -> None:
        """Seven bits, so that processors without VNNI do not saturate."""
        self.quantised(name, weight, 63)
        self.floats(f"{name}.bias", bias)

    def save(self, path: Path) -> None:
        digest = hashlib.sha256(b"".join(tensor.tobytes() for _, tensor in sorted(self.tensors.items())))
        self.lines("revision", [digest.hexdigest()[:12]])
        path.write_bytes(save(self.tensors))
