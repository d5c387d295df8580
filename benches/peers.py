"""What the peers do for each feature in compare.py. Each function loads its peer, and gives the work to time.

No peer has speechnet's whole job, so each does only a part that any script for that job would have to do.
"""

import csv
import json
import random
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import igraph
import networkx
import numpy as np
import onnxruntime
import spacy
import torch
from gensim import corpora, models
from sentence_transformers import SentenceTransformer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
UNUSED = ["ner", "lemmatizer", "attribute_ruler", "senter"]
BATCH = 32  # sentence-transformers' default

Work = Callable[[list[Path]], object]


def texts(files: list[Path]) -> list[str]:
    return [file.read_text("utf8") for file in files]


@cache
def tokenizer() -> Any:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


def words(files: list[Path]) -> list[list[str]]:
    return [[token.lower_ for token in doc if token.is_alpha] for doc in tokenizer().tokenizer.pipe(texts(files))]


def piped(nlp: Any) -> Work:
    return lambda files: sum(map(len, nlp.pipe(texts(files), batch_size=32)))


def spacy_parse() -> Work:
    """Tags and parses, with the smallest model."""
    return piped(spacy.load("en_core_web_sm", exclude=UNUSED))


def textdescriptives_coherence() -> Work:
    """First- and second-order coherence, with no part of the pipeline but the one that finds sentences."""
    import textdescriptives  # noqa: F401 (it registers the component)

    nlp = spacy.load("en_core_web_lg", exclude=[*UNUSED, "tagger"])
    nlp.add_pipe("textdescriptives/coherence")
    return piped(nlp)


def word_graphs(largest_strong: Callable[[list[tuple[int, int]]], int]) -> Work:
    """The largest strong component of each window of 30 words, and of 100 shuffles of it."""

    def work(files: list[Path]) -> None:
        for spoken in words(files):
            for start in range(0, len(spoken) - 29, 15):
                numbers: dict[str, int] = {}
                walk = [numbers.setdefault(word, len(numbers)) for word in spoken[start : start + 30]]
                for _ in range(101):
                    largest_strong(list(zip(walk, walk[1:], strict=False)))  # noqa: RUF007
                    random.shuffle(walk)

    return work


def igraph_words() -> Work:
    return word_graphs(lambda arcs: max(igraph.Graph(arcs, directed=True).connected_components("strong").sizes()))


def networkx_words() -> Work:
    return word_graphs(lambda arcs: max(map(len, networkx.strongly_connected_components(networkx.DiGraph(arcs)))))


def igraph_null() -> Work:
    """The components of 1,000 random graphs for each saved network, remembered by size within a call."""

    def work(files: list[Path]) -> None:
        saved = [json.loads(text) for text in texts(files)]
        for nodes, edges in {(len(network["nodes"]), len(network["edges"])) for network in saved}:
            for _ in range(1000 if 0 < edges <= nodes * (nodes - 1) else 0):
                igraph.Graph.Erdos_Renyi(nodes, m=edges, directed=True).connected_components("weak").sizes()

    return work


def igraph_picture() -> Work:
    """A Kamada-Kawai layout of each saved network, as SVG, with no care for the labels."""

    def work(files: list[Path]) -> None:
        for saved in map(json.loads, texts(files)):
            graph = igraph.Graph.TupleList([(edge["source"], edge["target"]) for edge in saved["edges"]], directed=True)
            with tempfile.TemporaryFile("w") as file:
                if graph.vcount() > 1:
                    graph.write_svg(file, layout=graph.layout_kamada_kawai(), labels="name")

    return work


def sentences(files: list[Path]) -> list[str]:
    return [sentence.text for doc in tokenizer().pipe(texts(files)) for sentence in doc.sents]


def sentence_transformers() -> Work:
    torch.set_num_threads(1)
    model = SentenceTransformer(ENCODER, device="cpu")
    return lambda files: model.encode(sentences(files))


class MeanPooled(torch.nn.Module):
    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer

    def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = self.transformer(input_ids=ids, attention_mask=mask)[0]
        return (states * mask.unsqueeze(2)).sum(1) / mask.sum(1, keepdim=True)


def onnxruntime_encoder() -> Work:
    """Exports the model, and batches sentences by length as sentence-transformers does."""
    model = SentenceTransformer(ENCODER, device="cpu")
    example = model.tokenizer(["A man waves.", "Yes."], padding=True, return_tensors="pt")
    axes = {name: {0: "sentences", 1: "tokens"} for name in ("ids", "mask")}
    network, options = MeanPooled(model[0].auto_model).eval(), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with tempfile.NamedTemporaryFile() as file:
        inputs = (example["input_ids"], example["attention_mask"])
        torch.onnx.export(network, inputs, file.name, input_names=list(axes), dynamic_axes=axes, dynamo=False)
        session = onnxruntime.InferenceSession(file.name, options)

    def work(files: list[Path]) -> None:
        ordered = sorted(sentences(files), key=len)
        for start in range(0, len(ordered), BATCH):
            batch = model.tokenizer(ordered[start : start + BATCH], padding=True, truncation=True, return_tensors="np")
            session.run(None, {"ids": batch["input_ids"], "mask": batch["attention_mask"]})

    return work


def gensim_lsa() -> Work:
    """300 dimensions of the log-entropy matrix of uncleaned words, saved as text."""

    def work(files: list[Path]) -> None:
        dictionary = corpora.Dictionary(passages := words(files))
        counts = [dictionary.doc2bow(passage) for passage in passages]
        space = models.LsiModel(models.LogEntropyModel(counts)[counts], 300, dictionary, onepass=False, power_iters=7)
        vectors = models.KeyedVectors(len(space.projection.s))
        vectors.add_vectors(list(dictionary.token2id), space.projection.u * space.projection.s)
        with tempfile.NamedTemporaryFile() as file:
            vectors.save_word2vec_format(file.name)

    return work


def gensim_load() -> Work:
    return lambda files: models.KeyedVectors.load_word2vec_format(files[0])


def gensim_fluency() -> Work:
    """Each list's cosines between neighbours, and the mean cosine in its windows of 5, of 10 and of all items."""
    vocabulary = spacy.load("en_core_web_lg", exclude=[*UNUSED, "tagger", "parser", "tok2vec"]).vocab
    known = [word for word in map(vocabulary.strings.__getitem__, vocabulary.vectors.keys()) if word.islower()][
        :100_000
    ]
    vectors = models.KeyedVectors(vocabulary.vectors_length)
    vectors.add_vectors(known, np.array([vocabulary.get_vector(word) for word in known]))

    def work(files: list[Path]) -> None:
        for text in texts(files):
            items = [item for item in text.split(", ") if item in vectors]
            for at in range(1, len(items)):
                vectors.similarity(items[at - 1], items[at])
            units = np.array([vectors.get_vector(item, norm=True) for item in items]).reshape(-1, vectors.vector_size)
            cosines = units @ units.T
            for size in (5, 10, max(1, len(items))):
                for at in range(len(items) - size + 1):
                    cosines[at : at + size, at : at + size].mean()

    return work


def scikit_learn_index() -> Work:
    """One imputation and one pair of decompositions, without the 40 refits that measure stability."""
    from scipy.stats import spearmanr
    from sklearn.decomposition import PCA
    from sklearn.experimental import enable_iterative_imputer  # noqa: F401
    from sklearn.impute import IterativeImputer
    from sklearn.linear_model import Ridge
    from sklearn.preprocessing import scale

    def work(files: list[Path]) -> None:
        with open(files[0], newline="") as file:
            rows = [[float(row[n] or "nan") for n in row if n.startswith("series_")] for row in csv.DictReader(file)]
        values = scale(IterativeImputer(Ridge()).fit_transform(rows))
        spearmanr(values, PCA().fit_transform(values)[:, 0])
        PCA().fit_transform(values)

    return work
