#!/usr/bin/env python3
"""Score a CoNLL-U annotation against gold that has the same tokens.

usage: score_conllu.py GOLD.conllu PREDICTED.conllu

Prints UPOS accuracy, LAS (relation subtypes ignored) and pronoun accuracy. The last covers
third-person pronouns whose gold chain has an earlier noun: one is right when the nearest
earlier noun of its predicted chain lies in its gold chain. Chains are read from `Entity=`.
"""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself", "it", "its", "itself"}
PRONOUNS |= {"they", "them", "their", "theirs", "themselves"}


@dataclass
class Word:
    form: str
    upos: str
    head: int  # index into the file's words; -1 for a root
    relation: str


def mentions(text: str) -> tuple[list[Word], list[tuple[int, tuple[int, str]]]]:
    """The words, and each mention's head and chain, shortest mention first."""
    words: list[Word] = []
    spans: list[tuple[int, int, tuple[int, str]]] = []
    unclosed: dict[str, list[int]] = defaultdict(list)
    document = 0
    for line in text.splitlines():
        document += line.startswith("# newdoc")
        cells = line.split("\t")
        if len(cells) != 10 or not cells[0].isdigit():
            continue
        here = len(words)
        head = here + int(cells[6]) - int(cells[0]) if cells[6] != "0" else -1
        words.append(Word(cells[1], cells[3], head, cells[7].split(":")[0]))
        entity = re.search(r"Entity=([^|]+)", cells[9])
        for opens, name, closes in re.findall(r"(\(?)([^()-]+)[^()]*(\)?)", entity[1] if entity else ""):
            if opens:
                unclosed[name].append(here)
            if closes and unclosed[name]:
                spans.append((unclosed[name].pop(), here, (document, name)))
    found = []
    for start, end, chain in sorted(spans, key=lambda span: span[1] - span[0]):
        heads = (i for i in range(start, end + 1) if not start <= words[i].head <= end)
        found.append((next((i for i in heads if words[i].upos != "PUNCT"), start), chain))
    return words, found


def read(text: str) -> tuple[list[Word], dict[int, tuple[int, str]]]:
    """The words, and the chain of each word that heads a mention."""
    words, found = mentions(text)
    return words, dict(reversed(found))


def nearest_nouns(words: list[Word], chains: dict[int, tuple[int, str]]) -> dict[int, int]:
    latest: dict[tuple[int, str], int] = {}
    nearest = {}
    for i, chain in sorted(chains.items()):
        if words[i].upos in ("NOUN", "PROPN"):
            latest[chain] = i
        elif words[i].form.lower() in PRONOUNS and chain in latest:
            nearest[i] = latest[chain]
    return nearest


def score(gold_text: str, predicted_text: str) -> tuple[float, float, float]:
    gold, gold_chains = read(gold_text)
    predicted, predicted_chains = read(predicted_text)
    if [w.form for w in gold] != [w.form for w in predicted]:
        raise SystemExit("the two files have different tokens")
    pairs = list(zip(gold, predicted, strict=True))
    upos = sum(g.upos == p.upos for g, p in pairs) / len(pairs)
    las = sum((g.head, g.relation) == (p.head, p.relation) for g, p in pairs) / len(pairs)
    wanted, found = nearest_nouns(gold, gold_chains), nearest_nouns(predicted, predicted_chains)
    right = sum(gold_chains.get(found.get(i, -1)) == gold_chains[i] for i in wanted)
    return upos, las, right / max(1, len(wanted))


if __name__ == "__main__":
    gold_text, predicted_text = (Path(path).read_text("utf8") for path in sys.argv[1:3])
    print("UPOS {:.3f}  LAS {:.3f}  pronouns {:.3f}".format(*score(gold_text, predicted_text)))
