"""What a lexicon says about a word, as a tree."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary, proxy

from lexspace.browse.links import NO_SENSE, Link, Links
from lexspace.browse.tree import Tree
from lexspace.core.lexicon import Lexicon
from lexspace.core.relations import Kind
from lexspace.runtime.errors import OptionError

SISTER = "sister"
MAX_DEPTH = 100
_HIERARCHIES = (Kind.BROADER, Kind.NARROWER, Kind.PART, Kind.WHOLE)
_FIRST = (Kind.SYNONYM, *_HIERARCHIES, Kind.ANTONYM, Kind.SIMILAR)

# An index refers to its lexicon weakly, so that both go when the user lets go of the lexicon.
_indexes: WeakKeyDictionary[Lexicon, Links] = WeakKeyDictionary()


def links_of(lexicon: Lexicon) -> Links:
    """The lexicon's index, made once."""
    if lexicon not in _indexes:
        _indexes[lexicon] = Links(proxy(lexicon))
    return _indexes[lexicon]


@dataclass
class Outline:
    """Builds one word's tree. `budget` is how many more entries a full hierarchy may take."""

    links: Links
    only: Sequence[str] = ()
    full: bool = False
    limit: int | None = None
    budget: float = float("inf")

    def of(self, node: int, sense: int | None = None) -> Tree:
        root, own = self.links.describe(node, "word"), self.links.of(node)
        if self.links.is_concept(node):
            concepts, own = [node], self.links.of_words_in(node)
            root = Tree("word", root.name, root.key)
        else:
            concepts = [link.target for link in own if link.kind is Kind.SENSE]
        if sense is not None and sense > len(concepts):
            raise OptionError(f"{root.text!r} has no sense {sense}: it has {len(concepts)}")
        for number, concept in enumerate(concepts, 1):
            if sense in (None, number):
                tree = self.links.describe(concept, "sense")
                particular = [link for link in own if link.own_sense == concept]
                groups = self._groups(concept, [*self.links.of(concept), *particular])
                root.children.append(replace(tree, text=f"{number}. {tree.text}", children=groups))
        if sense is None:
            root.children += self._groups(node, [each for each in own if each.own_sense < 0])
        return root

    def _groups(self, node: int, links: Sequence[Link]) -> list[Tree]:
        """A branch for each relation that the node has, and one for its sisters."""
        groups: dict[str, list[Link]] = {}
        for link in sorted(links, key=lambda link: (*_FIRST, link.kind).index(link.kind)):
            if link.kind is not Kind.SENSE and self._wanted(link.name, link.kind):
                groups.setdefault(link.name, []).append(link)
        if self._wanted(SISTER) and (sisters := self._sisters(node, links)):
            groups.setdefault(SISTER, []).extend(sisters)
        return [
            self._fill(Tree("relation", name), group, {node}, 1) for name, group in groups.items()
        ]

    def _wanted(self, *names: str) -> bool:
        return not self.only or any(
            name.lower() in (each.lower(), f"reverse of {each.lower()}")
            or name.lower().endswith(f"(reverse of {each.lower()})")
            for name in names
            for each in self.only
        )

    def _sisters(self, node: int, links: Iterable[Link]) -> list[Link]:
        parents = [link.target for link in links if link.kind is Kind.BROADER]
        return [
            Link(SISTER, Kind.RELATED, link.target, 1, NO_SENSE, NO_SENSE)
            for parent in parents
            for link in self.links.of(parent)
            if link.kind is Kind.NARROWER and link.target != node
        ]

    def _fill(self, parent: Tree, links: Sequence[Link], seen: set[int], depth: int) -> Tree:
        """Add an entry for each link, strongest first. `seen` holds the nodes already opened."""
        distinct: dict[tuple[int, int], Link] = {}
        for link in sorted(links, key=lambda link: -link.weight):
            distinct.setdefault((link.target, link.target_sense), link)
        out_of_room = depth > MAX_DEPTH or (depth > 1 and self.budget <= 0)
        shown = [] if out_of_room else list(distinct.values())[: self.limit]
        parent.more = len(distinct) - len(shown)
        self.budget -= len(shown)
        weighted = any(link.weight != 1 for link in links)
        for link in shown:
            entry = self.links.describe(link.target, sense=link.target_sense)
            entry.weight = link.weight if weighted else None
            parent.children.append(entry)
            if self.full and link.kind in _HIERARCHIES:
                further = [each for each in self.links.of(link.target) if each.kind is link.kind]
                if link.target in seen:
                    entry.repeated = bool(further)
                else:
                    seen.add(link.target)
                    self._fill(entry, further, seen, depth + 1)
        return parent


def check_relation_names(lexicon: Lexicon, names: Sequence[str]) -> None:
    known = {each.lower() for r in lexicon.relations for each in (r.name, r.kind)} - {"sense"}
    if known & {Kind.BROADER, Kind.NARROWER}:
        known |= {Kind.BROADER, Kind.NARROWER, SISTER}
    if known & {Kind.PART, Kind.WHOLE}:
        known |= {Kind.PART, Kind.WHOLE}
    for name in names:
        if name.lower() not in known:
            raise OptionError(
                f"{lexicon.name} has no relation {name!r}: choose from {', '.join(sorted(known))}"
            )
