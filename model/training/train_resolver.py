"""Train the pronoun ranker on GUM, LitBank and GAP, each parsed by speechnet itself.

Each round, the library resolves the corpora with the last round's weights and reports the choices that it
faced. So the ranker learns from its own history, mistakes included, and the features exist only in Rust.
"""

import argparse
import pickle
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import coreference_data
import numpy as np
import torch
from coreference_data import Corpus, excerpts
from torch import Tensor, nn
from weights_file import WeightsFile

SLOTS, HIDDEN, CANDIDATES = 320, 64, 25
MEMBERS = 4  # the hidden layer is this many small networks, trained apart and averaged
WEIGHTS = {"gum": 1.5, "gum excerpts": 0.75, "litbank": 0.35, "gap": 1.5}


@dataclass
class Examples:
    features: Tensor  # [pronouns, CANDIDATES, SLOTS]
    kinds: Tensor  # he or she, it, they
    present: Tensor  # [pronouns, CANDIDATES]
    right: Tensor
    weights: Tensor


def judge(corpus: Corpus, pronoun: int, heads: list[tuple[int, int]], has_noun: bool) -> list[bool] | None:
    """Which candidates are right, given the heads of their latest noun and mention. None if that is unknown."""
    if corpus.choices:
        name = corpus.choices.get(pronoun, set())
        forms = {corpus.words[at].form for at in name}
        appositions = {at for at, _ in heads if corpus.words[at].relation == "appos" and corpus.words[at].head in name}
        found = [noun >= 0 and (corpus.words[noun].form in forms or noun in appositions) for noun, _ in heads]
        return found if any(found) else None
    chain = corpus.chains.get(pronoun)
    if chain is None:
        return [True] + [False] * (len(heads) - 1)
    found = [corpus.chains.get(noun) == chain for noun, _ in heads]
    if not any(found):
        # A chain of pronouns alone, or a coordination, which shares its head with its first member.
        found = [
            noun < 0 and (corpus.chains.get(last) == chain or (last, chain) in corpus.groups) for noun, last in heads
        ]
    if any(found):
        return found
    return None if has_noun else [True, *found[1:]]


def examples(corpus: Corpus, name: str, dump: Path, weights: Path) -> Examples:
    with tempfile.NamedTemporaryFile("w", encoding="utf8") as file:
        file.write(corpus.conllu)
        file.flush()
        words = np.frombuffer(
            subprocess.run([dump, weights, file.name], check=True, stdout=subprocess.PIPE).stdout, np.int32
        )
    starts: dict[int, list[int]] = defaultdict(list)
    at = 0
    while at < len(words):
        starts[int(words[at])].append(at)
        at += 5 + 2 * int(words[at + 4])
    first_noun = {
        c: at for at, c in sorted(corpus.chains.items(), reverse=True) if corpus.words[at].upos in ("NOUN", "PROPN")
    }
    kept = []
    for pronoun, candidates in starts.items():
        heads = [(int(words[at + 2]), int(words[at + 3])) for at in candidates]
        has_noun = pronoun in corpus.chains and first_noun.get(corpus.chains[pronoun], pronoun) < pronoun
        # LitBank marks people and places only, so it says nothing about most uses of "it" and "they".
        is_marked = name != "litbank" or (pronoun in corpus.chains and words[candidates[0] + 1] != 1)
        if is_marked and (right := judge(corpus, pronoun, heads, has_noun)):
            kept.append((candidates, right))
    features = np.zeros((len(kept), CANDIDATES, SLOTS), np.float16)
    present, correct = np.zeros((2, len(kept), CANDIDATES), bool)
    for row, (candidates, right) in enumerate(kept):
        present[row, : len(right)], correct[row, : len(right)] = True, right
        for column, at in enumerate(candidates):
            pairs = words[at + 5 : at + 5 + 2 * words[at + 4]]
            features[row, column, pairs[::2]] = pairs[1::2].view(np.float32)
    kinds = np.array([words[candidates[0] + 1] for candidates, _ in kept], np.int64)
    weight = np.full(len(kept), WEIGHTS[name], np.float32)
    return Examples(*map(torch.from_numpy, (features, kinds, present, correct, weight)))


class Ranker(nn.Module):
    """The first layer is a shared part plus a part for each kind of pronoun."""

    def __init__(self) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.randn(SLOTS, HIDDEN) * 0.05)
        self.own = nn.Parameter(torch.zeros(3, SLOTS, HIDDEN))
        self.second = nn.Parameter(torch.randn(HIDDEN) * 0.2)

    def forward(self, features: Tensor, kinds: Tensor) -> Tensor:
        """[pronouns, candidates, members]"""
        hidden = (features @ (self.shared + self.own)[kinds]).relu()
        keep = torch.rand(len(hidden), 1, HIDDEN) > 0.1
        return (hidden * keep / 0.9 * self.second).unflatten(-1, (MEMBERS, -1)).sum(-1)


def train(parts: list[Examples], epochs: int) -> Ranker:
    data = Examples(*(torch.cat([getattr(part, name) for part in parts]) for name in Examples.__annotations__))
    ranker = Ranker()
    groups = [
        {"params": [ranker.shared, ranker.second], "weight_decay": 0.15},
        {"params": [ranker.own], "weight_decay": 0.6},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(data.kinds)).split(96)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        scores = ranker(data.features[batch].float(), data.kinds[batch])
        scores = scores.masked_fill(~data.present[batch, :, None], -1e4)
        loss = scores.logsumexp(1) - scores.masked_fill(~data.right[batch, :, None], -1e4).logsumexp(1)
        optimiser.zero_grad()
        (loss.mean(1) * data.weights[batch]).mean().backward()
        optimiser.step()
        schedule.step()
    return ranker


def save(ranker: Ranker, classes: Path, path: Path) -> None:
    file, arrays = WeightsFile(), np.load(classes)
    file.lines("keys", arrays["keys"])
    file.tensors["classes"] = arrays["levels"]
    file.floats("first", (ranker.shared + ranker.own).detach())
    file.floats("second", ranker.second.detach() / MEMBERS)
    file.save(path)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder that holds treebanks/ and coreference/")
    options.add_argument("classes", type=Path, help="the output of noun_classes.py")
    options.add_argument("output", type=Path)
    options.add_argument(
        "--build", type=Path, required=True, help="the folder of speechnet and examples/dump_candidates"
    )
    options.add_argument("--cache", type=Path, required=True, help="a file to keep the parsed corpora in")
    arguments = options.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)

    if not arguments.cache.exists():
        speechnet, gum = (
            arguments.build / "speechnet",
            (arguments.data / "treebanks/gum-train.conllu").read_text("utf8"),
        )
        parsed = {
            "gum": coreference_data.reparsed(speechnet, gum),
            "litbank": coreference_data.reparsed(speechnet, coreference_data.litbank_conllu(arguments.data)),
            "gap": coreference_data.gap(speechnet, arguments.data / "coreference/gap-development.tsv"),
        }
        arguments.cache.write_bytes(pickle.dumps(parsed))
    corpora: dict[str, Corpus] = pickle.loads(arguments.cache.read_bytes())
    corpora |= {"gum excerpts": excerpts(corpora["gum"], 8), "litbank": excerpts(corpora["litbank"], 20)}

    ranker = Ranker()
    ranker.second.data.zero_()  # the first round takes the latest candidate
    for epochs in (2, 4, 12):
        save(ranker, arguments.classes, arguments.output)
        dump = arguments.build / "examples/dump_candidates"
        parts = [examples(corpus, name, dump, arguments.output) for name, corpus in corpora.items()]
        print("pronouns:", {name: len(part.kinds) for name, part in zip(corpora, parts, strict=True)}, flush=True)
        ranker = train(parts, epochs)
    save(ranker, arguments.classes, arguments.output)


if __name__ == "__main__":
    main()
