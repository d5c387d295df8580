"""GUM, LitBank and GAP as parsed tokens with their gold coreference chains."""

import csv
import re
import subprocess
import tarfile
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import score_conllu
from score_conllu import Word

Chain = tuple[int, str]


@dataclass
class Corpus:
    conllu: str  # parsed by speechnet, without coreference
    words: list[Word]
    chains: dict[int, Chain]  # by the position of each mention's head
    groups: set[tuple[int, Chain]] = field(default_factory=set)  # coordinations: the first head, and the chain
    # GAP labels one pronoun in each text: its position, and the positions of the right name's words.
    choices: dict[int, set[int]] = field(default_factory=dict)


def annotate(speechnet: Path, text: str, suffix: str, *flags: str) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=suffix, encoding="utf8") as file:
        file.write(text)
        file.flush()
        command = [str(speechnet), "annotate", file.name, *flags]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf8").stdout


def is_word(line: str) -> bool:
    return line.partition("\t")[0].isdigit()


def without_entities(conllu: str) -> str:
    return re.sub(r"Entity=[^|\n]*", "_", conllu)


def reparsed(speechnet: Path, gold: str) -> Corpus:
    """The gold chains, on the heads that speechnet's parse gives the gold mentions."""
    parsed = without_entities(annotate(speechnet, gold, ".conllu", "--reannotate"))
    marks = (line.rpartition("\t")[2] for line in gold.splitlines() if is_word(line))
    lines = [line.rpartition("\t")[0] + "\t" + next(marks) if is_word(line) else line for line in parsed.splitlines()]
    words, mentions = score_conllu.mentions("\n".join(lines))
    chains = dict(reversed(mentions))
    return Corpus(parsed, words, chains, {(head, chain) for head, chain in mentions if chains[head] != chain})


def excerpts(corpus: Corpus, sentences: int) -> Corpus:
    """The corpus cut into short documents. As in a short transcript, some pronouns then have no antecedent."""
    pieces: list[str] = []
    piece_of: list[int] = []
    for document in corpus.conllu.split("# newdoc")[1:]:
        blocks = document.partition("\n")[2].strip().split("\n\n")
        for at in range(0, len(blocks), sentences):
            text = "\n\n".join(blocks[at : at + sentences])
            piece_of += [len(pieces)] * sum(map(is_word, text.splitlines()))
            pieces.append(f"# newdoc id = {len(pieces)}\n{text}\n\n")
    chains = {at: (piece_of[at], name) for at, (_, name) in corpus.chains.items()}
    return Corpus(
        "".join(pieces), corpus.words, chains, {(at, (piece_of[at], name)) for at, (_, name) in corpus.groups}
    )


def litbank_conllu(data: Path) -> str:
    lines = []
    with tarfile.open(data / "coreference/litbank.tar.xz") as archive:
        for member in sorted(archive.getmembers(), key=lambda member: member.name):
            if not (file := archive.extractfile(member)):
                continue
            lines.append(f"# newdoc id = {Path(member.name).stem}")
            for line in file.read().decode().splitlines():
                cells = line.split("\t")
                if len(cells) > 3:
                    entity = cells[-1].replace("|", "") if cells[-1].strip("_-") else ""
                    lines.append(f"{int(cells[2]) + 1}\t{cells[3]}" + "\t_" * 7 + f"\tEntity={entity}")
                elif not line.startswith("#"):
                    lines.append("")
    return "\n".join(lines) + "\n"


def gap_rows(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def annotate_gap(speechnet: Path, rows: list[dict[str, str]]) -> tuple[str, list[dict[str, set[int]]]]:
    """The CoNLL-U of GAP's texts, and for each the positions of the words of Pronoun, A and B."""
    with tempfile.TemporaryDirectory() as folder:
        for number, row in enumerate(rows):
            # Read as the prose that it is, with no speaker labels.
            Path(folder, f"{number:05}.txt").write_text(row["Text"].replace(":", ";"), encoding="utf8")
        conllu = subprocess.run(
            [speechnet, "annotate", folder], check=True, stdout=subprocess.PIPE, encoding="utf8"
        ).stdout
    position, spans = 0, []
    for row, document in zip(rows, conllu.split("# newdoc")[1:], strict=True):
        found: dict[str, set[int]] = {"Pronoun": set(), "A": set(), "B": set()}
        offset = 0
        for line in filter(is_word, document.splitlines()):
            offset = row["Text"].replace(":", ";").index(form := line.split("\t")[1].split()[0], offset)
            for name, positions in found.items():
                if 0 <= offset - int(row[f"{name}-offset"]) < len(row[name]):
                    positions.add(position)
            offset, position = offset + len(form), position + 1
        spans.append(found)
    return conllu, spans


def gap(speechnet: Path, path: Path) -> Corpus:
    rows = gap_rows(path)
    conllu, spans = annotate_gap(speechnet, rows)
    corpus = Corpus(without_entities(conllu), score_conllu.read(conllu)[0], {})
    for row, found in zip(rows, spans, strict=True):
        if found["Pronoun"]:
            corpus.choices[min(found["Pronoun"])] = {at for n in "AB" if row[f"{n}-coref"] == "TRUE" for at in found[n]}
    return corpus
