"""Time the command line beside spaCy and igraph, in one run. Needs spacy, en_core_web_sm, igraph and GNU time."""

import argparse
import itertools
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pieces

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"


def best(work: Callable[[], object], runs: int = 3) -> float:
    """The shortest wall time, in milliseconds."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return 1000 * min(times)


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def main() -> None:
    import igraph
    import spacy

    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds speech/")
    options.add_argument("--speechnet", type=Path, default=Path("target/release/speechnet"))
    arguments = options.parse_args()
    texts = list(itertools.islice(pieces.pieces(arguments.data), 400))

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler", "senter"])
    peer = min(best(lambda: list(nlp.pipe(texts)), 1), best(lambda: [nlp(text) for text in texts], 1)) / len(texts)
    print(f"spaCy {spacy.__version__}, tagging and parsing, model already loaded: {peer:.2f} ms a piece")
    with tempfile.TemporaryDirectory() as scratch:
        folder = pieces.write(Path(scratch, "pieces"), texts)
        for measures in (["--measures", "network"], []):
            command = partial(run, arguments.speechnet, "analyze", folder, *measures, "--threads")
            one, two = (best(partial(command, threads)) / len(texts) for threads in "12")
            print(f"{' '.join(['analyze', *measures])}: {one:.2f} ms a piece, {peer / one:.1f}x spaCy;", end=" ")
            print(f"two threads {one / two:.2f}x one, same output: {command('1') == command('2')}")
        single = [arguments.speechnet, "analyze", folder / "00000.txt"]
        memory = int(subprocess.run(["time", "-f%M", *single], check=True, capture_output=True).stderr)
        print(f"one piece from a cold start: {best(partial(run, *single), 10):.1f} ms, {memory / 1024:.0f} MB")
        hour = " ".join(texts[:60])
        ours = best(
            partial(run, arguments.speechnet, "analyze", pieces.write(Path(scratch, "hour"), [hour]), "--threads", "1")
        )
        print(f"9,000 words in one transcript: {ours:.0f} ms, {best(lambda: nlp(hour), 1) / ours:.1f}x spaCy")
        study = pieces.write(Path(scratch, "study"), [texts[number % len(texts)] for number in range(2861)])
        rows = (f"{number:05},{number // 7},{'abc'[number // 7 % 3]}\n" for number in range(2861))
        Path(scratch, "metadata.csv").write_text("doc_id,participant,group\n" + "".join(rows))
        report = partial(run, arguments.speechnet, "report", study, "--metadata", Path(scratch, "metadata.csv"))
        print(f"report on 2,861 pieces in three groups, on every core: {best(report, 1) / 1000:.1f} s")

    def sample() -> list[list[int]]:
        graphs = (igraph.Graph.Erdos_Renyi(16, m=15, directed=True) for _ in range(1000))
        return [graph.connected_components("weak").sizes() for graph in graphs]

    print(f"igraph {igraph.__version__}, 1,000 graphs of G(16, 15): {best(sample, 10):.2f} ms; see `cargo bench null`")


if __name__ == "__main__":
    main()
