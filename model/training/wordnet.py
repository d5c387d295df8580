"""The things that people name in fluency tasks, from WordNet 3.0's database files."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

# The tops of the hierarchies that fluency tasks ask about, as the first sense of these words.
TOPS = """animal food produce foodstuff edible_fruit beverage worker professional creator scientist entertainer athlete
expert tool vehicle furniture clothing musical_instrument sport"""
NATURAL_FILES = {5, 13}  # the lexicographer files of animals and foods
RANKS = {"genus", "family", "order", "class", "phylum", "suborder", "subclass", "subfamily", "superfamily"}
COLOURS = {"black", "white", "red", "green", "blue", "yellow", "brown", "gray", "grey", "golden"}
# Names that are one thing although their first word could be an item of the same list.
ALWAYS = """guinea_pig guinea_fowl guinea_hen peanut_butter killer_whale sea_lion polar_bear mountain_lion gila_monster
komodo_dragon manta_ray blue_jay blue_whale black_bear brown_bear praying_mantis tasmanian_devil ice_cream hot_dog
sweet_potato green_bean bell_pepper mountain_goat prairie_dog sperm_whale great_white great_white_shark hermit_crab
bald_eagle black_widow red_panda snow_leopard orange_juice apple_juice honey_badger sugar_glider bearded_dragon
dragon_fruit star_fruit passion_fruit brussel_sprout bok_choy t_rex"""


class Synset(NamedTuple):
    file: int
    words: list[str]
    below: list[str]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets: dict[str, Synset] = {}
        for cells in self._rows(folder / "data.noun"):
            words = [word.lower() for word in cells[4 : 4 + 2 * int(cells[3], 16) : 2]]
            below = [cells[at + 1] for at, cell in enumerate(cells) if cell == "~"]
            self.synsets[cells[0]] = Synset(int(cells[1]), words, below)
        self.senses = {cells[0]: cells[-int(cells[2]) :] for cells in self._rows(folder / "index.noun")}
        self.ordinary = {
            word.split("(")[0]
            for path in folder.glob("data.*")
            for cells in self._rows(path)
            for word in cells[4 : 4 + 2 * int(cells[3], 16) : 2]
        }
        """Words of every part of speech, with their capitals."""
        self.named: dict[str, set[str]] = defaultdict(set)
        """The tops above each synset."""
        for top in TOPS.split():
            waiting = [self.senses[top][0]]
            while waiting:
                self.named[synset := waiting.pop()].add(top)
                waiting += self.synsets[synset].below
        for synset, (file, *_) in self.synsets.items():
            if file in NATURAL_FILES:
                self.named[synset].add(str(file))

    @staticmethod
    def _rows(path: Path) -> list[list[str]]:
        return [line.split("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" ")]

    def is_ordinary(self, word: str) -> bool:
        """Whether it is, or is an inflection of, a word without a capital."""
        stems = {word.removesuffix(ending) for ending in ("", "s", "es", "d", "ed", "ing")}
        return any(stem in self.ordinary or stem + "e" in self.ordinary for stem in stems)

    def names(self) -> set[str]:
        listed = {word for synset in self.named for word in self.synsets[synset].words}
        return listed | set(ALWAYS.replace("_", " ").split())

    def compounds(self) -> list[list[str]]:
        """Names of several words that cannot be read as several items of one list, as "tiger shark" can."""

        def is_safe(name: str) -> bool:
            first, *_, last = name.split("_")
            if first in RANKS or first == last:
                return False
            own = [synset for synset in self.senses[name] if synset in self.named]
            synonyms = {word for synset in own for word in self.synsets[synset].words}
            if first in COLOURS or (first in synonyms and last not in synonyms):  # "grizzly bear"
                return True
            kinds = set().union(*(self.named[synset] for synset in own))
            return not any(kinds & self.named.get(synset, set()) for synset in self.senses.get(first, []))

        safe = {name for name in self.names() if 1 <= name.count("_") <= 2 and is_safe(name)}
        return [name.split("_") for name in sorted(safe | set(ALWAYS.split()))]
