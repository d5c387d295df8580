"""Compares speechnet's sentence vectors with PyTorch's, and its reduced precisions with f32.

    cargo build --release
    python benches/encoders.py DATA [--model NAME...] [--pieces N]

DATA/speech is cut into pieces of 150 words. Needs sentence-transformers.
"""

import argparse
import csv
import io
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pieces
from sentence_transformers import SentenceTransformer

PROGRAM = Path(__file__).parent.parent / "target/release/speechnet"


def speechnet(*arguments: str | Path) -> list[dict[str, str]]:
    output = subprocess.run([PROGRAM, *arguments, "--threads", "1"], check=True, capture_output=True, text=True).stdout
    return list(csv.DictReader(io.StringIO(output)))


def vectors(rows: list[dict[str, str]]) -> Any:
    return np.array([[float(row[name]) for name in row if name[0] == "d" and name[1:].isdigit()] for row in rows])


def similarities(matrix: Any) -> Any:
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    return unit @ unit.T


def compare(name: str, folder: Path) -> None:
    rows = speechnet("embed", folder, "--encoder", name)
    model, sentences = SentenceTransformer(name, device="cpu"), [row["text"] for row in rows]
    # PyTorch cuts a sentence that is longer than the window, so those that have a note are not compared.
    whole = [not row["notes"] for row in rows]
    error = np.abs(model.encode(sentences) - vectors(rows))[whole].max()
    print(f"{name}, {len(rows)} sentences: f32 is within {error:.1e} of PyTorch")
    for precision in ("int16", "int8"):
        reduced = vectors(speechnet("embed", folder, "--encoder", name, "--precision", precision))
        shift = np.abs(similarities(reduced) - similarities(vectors(rows))).max()
        print(f"  {precision} moves no cosine by more than {shift:.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds speech/")
    parser.add_argument("--model", nargs="+", default=["sentence-transformers/all-MiniLM-L6-v2"])
    parser.add_argument("--pieces", type=int, default=20)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        texts = list(pieces.pieces(arguments.data))
        pieces.write(Path(folder), texts[:: len(texts) // arguments.pieces][: arguments.pieces])
        for name in arguments.model:
            compare(name, Path(folder))


if __name__ == "__main__":
    main()
