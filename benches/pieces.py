"""Cut public speech into pieces for the benchmarks."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path


def speech(data: Path) -> Iterator[str]:
    """Retellings of films, then each side of acted consultations."""
    for path in sorted((data / "speech/retellings").glob("*.txt")):
        yield path.read_text("utf8")
    with open(data / "speech/film-retellings.csv", encoding="utf8", newline="") as file:
        yield from (row["text"] for row in csv.DictReader(file))
    for path in sorted((data / "speech/consultations").glob("*.tsv")):
        with open(path, encoding="utf8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        for speaker in ("patient", "doctor"):
            yield re.sub(r"<[^>]*>", "", " ".join(row["text"] for row in rows if row["speaker"] == speaker))


def pieces(data: Path, words: int = 150) -> Iterator[str]:
    for text in speech(data):
        parts = text.split()
        yield from (" ".join(parts[at : at + words]) for at in range(0, len(parts) - words + 1, words))


def write(folder: Path, texts: list[str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, "utf8")
    return folder
