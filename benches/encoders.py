"""Compares speechnet's encoders with sentence-transformers and onnxruntime, on one thread.

    cargo build --release
    python benches/encoders.py DATA [--model NAME] [--pieces N]

DATA/speech is cut into pieces of 150 words. Times are CPU times without loading, the best of several runs.
speechnet's include its own cleaning and parsing; the peers are handed the finished sentences.
Needs torch, sentence-transformers, onnx and onnxruntime.
"""

import argparse
import csv
import io
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import pieces
import torch
from sentence_transformers import SentenceTransformer

PROGRAM = os.environ.get("SPEECHNET", str(Path(__file__).parent.parent / "target/release/speechnet"))
PRECISIONS = ("f32", "int16", "int8")
BATCH = 32  # sentence-transformers' default


def speechnet(*arguments: str | Path) -> list[dict[str, str]]:
    output = subprocess.run([PROGRAM, *arguments, "--threads", "1"], check=True, capture_output=True, text=True).stdout
    return list(csv.DictReader(io.StringIO(output)))


def cpu_time(work: Callable[[], object]) -> float:
    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    work()
    return now() - start


class MeanPooled(torch.nn.Module):
    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = self.transformer(input_ids=ids, attention_mask=mask)[0]
        return (states * mask.unsqueeze(2)).sum(1) / mask.sum(1, keepdim=True)


def onnx_encoder(model: Any, path: Path) -> Callable[[list[str]], object]:
    """Exports the model, and batches sentences by length as sentence-transformers does."""
    example = model.tokenizer(["A man waves.", "Yes."], padding=True, return_tensors="pt")
    axes = {name: {0: "sentences", 1: "tokens"} for name in ("ids", "mask")}
    inputs = (example["input_ids"], example["attention_mask"])
    network = MeanPooled(model[0].auto_model).eval()
    torch.onnx.export(network, inputs, path, input_names=list(axes), dynamic_axes=axes, dynamo=False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)

    def encode(sentences: list[str]) -> None:
        ordered = sorted(sentences, key=len)
        for start in range(0, len(ordered), BATCH):
            batch = model.tokenizer(ordered[start : start + BATCH], padding=True, return_tensors="np")
            session.run(None, {"ids": batch["input_ids"], "mask": batch["attention_mask"]})

    return encode


def encode_each(encode: Callable[[list[str]], object], batches: list[list[str]]) -> None:
    for batch in batches:
        encode(batch)


def vectors(rows: list[dict[str, str]]) -> Any:
    return np.array([[float(row[name]) for name in row if name[0] == "d" and name[1:].isdigit()] for row in rows])


def similarities(matrix: Any) -> Any:
    unit = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    return unit @ unit.T


def compare(name: str, folder: Path, scratch: Path, runs: int) -> None:
    rows = speechnet("embed", folder, "--encoder", name)
    model, sentences = SentenceTransformer(name, device="cpu"), [row["text"] for row in rows]
    # PyTorch cuts a sentence that is longer than the window, so those that have a note are not compared.
    whole = [not row["notes"] for row in rows]
    error = np.abs(model.encode(sentences) - vectors(rows))[whole].max()
    print(f"{name}, {len(rows)} sentences: f32 is within {error:.1e} of PyTorch")
    for precision in PRECISIONS[1:]:
        reduced = vectors(speechnet("embed", folder, "--encoder", name, "--precision", precision))
        shift = np.abs(similarities(reduced) - similarities(vectors(rows))).max()
        print(f"  {precision} moves no cosine by more than {shift:.4f}")
    if runs == 0:
        return

    by_piece: dict[str, list[str]] = {}
    for row in rows:
        by_piece.setdefault(row["doc_id"], []).append(row["text"])
    (scratch / "empty.txt").write_text("")
    jobs: dict[str, Callable[[], object]] = {}
    for precision in PRECISIONS:
        flags = ["--measures", "series_sentence_mean_k1", "--encoder", name, "--precision", precision]
        jobs[f"speechnet {precision}"] = partial(speechnet, "analyze", folder, *flags)
        jobs[f"loading speechnet {precision}"] = partial(speechnet, "analyze", scratch / "empty.txt", *flags)
    peers = {"sentence-transformers": model.encode, "onnxruntime": onnx_encoder(model, scratch / "model.onnx")}
    for peer, encode in peers.items():
        jobs[f"{peer}, a call per piece"] = partial(encode_each, encode, list(by_piece.values()))
        jobs[f"{peer}, one call for all"] = partial(encode, sentences)
    times = [{job: cpu_time(work) for job, work in jobs.items()} for _ in range(runs)]
    best = {job: min(run[job] for run in times) for job in jobs}
    for job, seconds in best.items():
        if job.startswith("loading"):
            print(f"  {job:42} {1000 * seconds:7.0f} ms")
        else:
            print(f"  {job:42} {1000 * (seconds - best.get(f'loading {job}', 0)) / len(by_piece):7.1f} ms a piece")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds speech/")
    parser.add_argument("--model", nargs="+", default=["sentence-transformers/all-MiniLM-L6-v2"])
    parser.add_argument("--pieces", type=int, default=20)
    parser.add_argument("--runs", type=int, default=2, help="0 compares the vectors only")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as scratch:
        texts = list(pieces.pieces(arguments.data))
        pieces.write(Path(folder), texts[:: len(texts) // arguments.pieces][: arguments.pieces])
        for name in arguments.model:
            compare(name, Path(folder), Path(scratch), arguments.runs)


if __name__ == "__main__":
    main()
