"""Wordnets in WN-LMF 1.0 to 1.4. Files that refer to each other are read together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter
from pathlib import Path

import numpy as np

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Edges, Lexicon, Node
from lexspace.core.provenance import Source
from lexspace.core.relations import SENSE
from lexspace.core.vocabulary import Alias, Rank
from lexspace.io.lexicons import borrow
from lexspace.io.lexicons.lmf_parse import Part, Sense, parse_lmf
from lexspace.io.lexicons.names import named_relation
from lexspace.io.lexicons.omw import lemma_words
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option
from lexspace.text.folding import SENSE_KEY, fold

_REJECTED = "confidence 0"


def read_lmf(paths: Sequence[Path], options: ReadOptions) -> Lexicon:
    """Read every lexicon of the files into one. Synsets with the same ILI are one concept.

    Words of a language that was not asked for become bridges. If the result borrows WordNet's
    relations, or will be joined to it, its synsets take WordNet's names.
    """
    files = {path: parse_lmf(path) for path in paths}
    parts = [part for each in files.values() for part in each]
    held = dict.fromkeys(part.language for part in parts)
    if options["languages"] and not held.keys() & set(options["languages"]):
        raise InputError(f"{option('lang')} may choose from {', '.join(held)}", paths[0])
    borrowers = _without_relations(parts)
    wordnet_names = (
        _wordnet_names(parts, borrowers, options["english"]())
        if borrowers or options["with_english"]
        else {}
    )
    builder = LexiconBuilder("lmf")
    concepts = _add_synsets(builder, parts, wordnet_names)
    _add_glosses(builder, parts, concepts)
    senses = _add_senses(builder, parts, concepts)
    _add_links(builder, parts, concepts, senses)
    lexicon = builder.build(_source(path, each) for path, each in files.items())
    if options["languages"]:
        lexicon = _bridging_others(lexicon, options["languages"])
    if any(synset.identifier in wordnet_names for part in borrowers for synset in part.synsets):
        return borrow.with_english(lexicon, options["english"]())
    return lexicon


def _source(path: Path, parts: list[Part]) -> Source:
    licences = dict.fromkeys(part.licence for part in parts if part.licence)
    return Source(path.name, "; ".join(part.label for part in parts), "; ".join(licences))


def _without_relations(parts: list[Part]) -> list[Part]:
    """The parts with no relations between synsets, nor another part to lend them some."""
    linked = {synset.ili for part in parts if part.synset_links for synset in part.synsets} - {""}
    return [
        part
        for part in parts
        if not part.synset_links
        and any(synset.ili or borrow.offset_of(synset.identifier) for synset in part.synsets)
        and 2 * sum(synset.ili in linked for synset in part.synsets) < len(part.synsets)
    ]


def _wordnet_names(parts: list[Part], borrowers: list[Part], wordnet: Lexicon) -> dict[str, str]:
    """WordNet's name for each synset that has one: by ILI, or in a part with none, by offset."""
    by_ili, known = borrow.interlingual_index(wordnet), set(wordnet.concepts)
    wordnet_names: dict[str, str] = {}
    for part in parts:
        if any(synset.ili for synset in part.synsets):
            wordnet_names |= {s.identifier: by_ili[s.ili] for s in part.synsets if s.ili in by_ili}
            continue
        offsets = {s.identifier: o for s in part.synsets if (o := borrow.offset_of(s.identifier))}
        unknown = sum(offset not in known for offset in offsets.values())
        if borrow.offsets_fit(unknown, len(offsets)):
            wordnet_names |= {name: offset for name, offset in offsets.items() if offset in known}
        elif any(part is each for each in borrowers):
            raise borrow.offsets_error(unknown, len(offsets), part.label)
    return wordnet_names


def _add_synsets(
    builder: LexiconBuilder, parts: list[Part], wordnet_names: dict[str, str]
) -> dict[str, int]:
    concepts, first_with_ili = {}, dict[str, str]()
    for part in parts:
        for synset in part.synsets:
            name = wordnet_names.get(synset.identifier, synset.identifier)
            name = first_with_ili.setdefault(synset.ili, name) if synset.ili else name
            concept = concepts[synset.identifier] = builder.concept(name)
            if name != synset.identifier:
                builder.aliases.append(Alias(synset.identifier, concept, Rank.ID))
    return concepts


def _add_glosses(builder: LexiconBuilder, parts: list[Part], concepts: dict[str, int]) -> None:
    """A synset's definitions in one language, then its examples. Its own part's come first."""
    texts: dict[tuple[str, str], list[str]] = {}
    parts = sorted(parts, key=attrgetter("extends"))
    for synset, language, text in (each for part in parts for each in part.definitions):
        texts.setdefault((synset, language), []).append(text)
    for synset, language, text in (each for part in parts for each in part.examples):
        texts.get((synset, language), []).append(f'"{text}"')
    for (synset, language), each in texts.items():
        if synset in concepts:
            builder.define(concepts[synset], "; ".join(dict.fromkeys(each)), language)
        else:
            builder.skipped["definition of a missing synset"] += 1


def _add_senses(
    builder: LexiconBuilder, parts: list[Part], concepts: dict[str, int]
) -> dict[str, tuple[int, int]]:
    """Link words to concepts; returns the (word, concept) of each sense."""
    words: dict[str, list[int]] = {}  # by entry; none for a lexical gap
    counts: Counter[str] = Counter()
    for part in parts:
        for entry, lemma in part.lemmas.items():
            words[entry] = [builder.word(word, part.language) for word in lemma_words(lemma)]
        for identifier, count in part.counts:
            counts[identifier] += count
    senses: dict[str, tuple[int, int]] = {}
    totals: dict[tuple[int, int], tuple[int, float]] = {}  # count and confidence
    for part in parts:
        for sense in sorted(part.senses, key=attrgetter("position")):
            nodes, concept = words.get(sense.entry), concepts.get(sense.synset)
            if nodes is None or concept is None:
                builder.skipped["sense of a missing entry or synset"] += 1
            elif not nodes or not sense.confidence:
                builder.skipped[_REJECTED if nodes else "lexical gap"] += 1
            else:
                senses[sense.identifier] = nodes[0], concept
                for node in nodes:
                    count, confidence = totals.get((node, concept), (0, 0.0))
                    count += counts.get(sense.identifier, 0)
                    totals[node, concept] = count, max(confidence, sense.confidence)
        builder.aliases += [Alias(form, words[e][0]) for e, form in part.forms if words.get(e)]
    weights = {pair: (1 + count) * confidence for pair, (count, confidence) in totals.items()}
    heads, tails = ([pair[end] for pair in weights] for end in (0, 1))
    builder.link_many(Edges.of(heads, tails, builder.relation_id(SENSE), [*weights.values()]))
    letters = {concepts[s.identifier]: s.part_of_speech for part in parts for s in part.synsets}
    _add_labels(builder, weights, letters)
    listed = ((s, *senses[s.identifier]) for p in parts for s in p.senses if s.identifier in senses)
    keys = ((_sense_key(sense, builder.names[word]), concept) for sense, word, concept in listed)
    builder.add_sense_keys((fold(key), concept) for key, concept in keys if key)
    return senses


def _sense_key(sense: Sense, word: str) -> str:
    """As stated, or as Open English WordNet's IDs hold it: `oewn-bank__1.14.00..`."""
    if sense.key:
        return sense.key if SENSE_KEY.fullmatch(sense.key) else ""
    _, mark, rest = sense.identifier.rpartition("__")
    key = mark and f"{word}%{rest.replace('.', ':')}"
    return key if key and SENSE_KEY.fullmatch(key) else ""


def _add_labels(
    builder: LexiconBuilder, senses: Iterable[tuple[int, int]], letters: dict[int, str]
) -> None:
    """Label each concept as NLTK would, by one of its senses: `dog.n.01`."""
    numbers: dict[tuple[int, str], int] = {}
    for word, concept in senses:
        entry = word, letters[concept]
        number = numbers[entry] = numbers.get(entry, 0) + 1
        if concept not in builder.labels:
            name = builder.names[word].replace(" ", "_")
            builder.labels[concept] = f"{name}.{entry[1]}.{number:02}"


def _add_links(
    builder: LexiconBuilder,
    parts: list[Part],
    concepts: dict[str, int],
    senses: dict[str, tuple[int, int]],
) -> None:
    """A link between senses joins their words; one from a sense to a synset joins concepts."""
    relation_id = cache(lambda name: builder.relation_id(named_relation(name)))
    rows = []  # head, tail, relation, the concepts of two linked senses, and confidence
    for part in parts:
        for source, name, target, weight in part.synset_links:
            if source in concepts and target in concepts:
                rows.append((concepts[source], concepts[target], relation_id(name), -1, -1, weight))
        for source, name, target, weight in part.sense_links:
            if source in senses and target in senses:
                (head, first), (tail, second) = senses[source], senses[target]
                rows.append((head, tail, relation_id(name), first, second, weight))
            elif source in senses and target in concepts:
                rows.append(
                    (senses[source][1], concepts[target], relation_id(name), -1, -1, weight)
                )
    listed = sum(len(part.synset_links) + len(part.sense_links) for part in parts)
    builder.skipped["link to a missing target"] += listed - len(rows)
    table = np.array(rows, np.float64).reshape(-1, 6)
    table = table[table[:, 5] > 0]
    builder.skipped[_REJECTED] += len(rows) - len(table)
    heads, tails, relations = table[:, :3].T.astype(np.int32, order="C")
    builder.link_many(
        Edges.of(heads, tails, relations, table[:, 5], table[:, 3:5].astype(np.int32))
    )


def _bridging_others(lexicon: Lexicon, languages: Sequence[str]) -> Lexicon:
    is_other = np.array([code not in languages for code in lexicon.languages])
    node_types = lexicon.node_types.copy()
    node_types[is_other[lexicon.node_languages] & (node_types == Node.WORD)] = Node.BRIDGE
    return replace(lexicon, node_types=node_types)


def is_lmf(sample: Sample) -> bool:
    return sample.shows(r"<LexicalResource[\s>]")
