"""The union of several vocabularies, and the row that each source has for each of its keys."""

from collections.abc import Sequence

import numpy as np

from lexspace.core.entries import Entries
from lexspace.core.usage import gathered
from lexspace.core.vocabulary import UNKNOWN, Alias, Vocabulary
from lexspace.runtime.arrays import Ints
from lexspace.text.english import FUNCTION_WORDS
from lexspace.text.folding import Match


def unite(sources: Sequence[Vocabulary], match: Match) -> tuple[Vocabulary, Ints]:
    """The first source's keys, then every key that no earlier one matches.

    Also returns (sources x keys): the source's row for that key, or UNKNOWN. So `Sweden` is
    appended beside `sweden` only if its own source tells the two apart.
    """
    languages = [code for source in sources for code in source.languages]
    sources = [source if source.languages else source.in_languages(languages) for source in sources]
    keys: list[str] = []
    found = []
    acronyms = [_acronyms_at_risk(source, sources) for source in sources]
    capitals = {text for spelled in acronyms for text in spelled.values()}
    strict = capitals.union(*(_mistaken_for_names(source, sources) for source in sources))

    def rows_for(keys: list[str], source: Vocabulary, spelled: dict[str, str]) -> Ints:
        rows = source.rows(keys, match)
        for place, key in enumerate(keys if strict else ()):
            if key in spelled or key in strict:
                rows[place] = UNKNOWN if key in spelled else source.find(key, "exact")
        return rows

    for source, spelled in zip(sources, acronyms, strict=True):
        found.append(rows_for(keys, source, spelled))
        unused = np.ones(len(source), bool)
        unused[found[-1][found[-1] != UNKNOWN]] = False
        names = [source.keys[row] for row in np.flatnonzero(unused).tolist()]
        taken = set(keys) if spelled else set()
        keys += [name for name in names if name not in taken]
    keys += sorted(capitals.difference(keys))
    rows = np.array(
        [
            np.concatenate([early, rows_for(keys[len(early) :], source, spelled)])
            for early, source, spelled in zip(found, sources, acronyms, strict=True)
        ]
    )
    return _with_names(keys, sources, rows).in_languages(languages), rows


def _acronyms_at_risk(source: Vocabulary, sources: Sequence[Vocabulary]) -> dict[str, str]:
    """Keys that stand only for an acronym, as WordNet's `who` does, but are a word elsewhere."""

    def is_a_word_in(other: Vocabulary, key: str, acronym: str) -> bool:
        row, capitals = other.find(key, "exact"), other.find(acronym, "exact")
        return UNKNOWN != row != capitals and (key in FUNCTION_WORDS or capitals != UNKNOWN)

    spelled = ((source.keys[row], text) for text, row, _ in source.aliases)
    return {
        key: text
        for key, text in spelled
        if text.isupper()
        and text.lower() == key
        and any(is_a_word_in(o, key, text) for o in sources)
    }


def _mistaken_for_names(source: Vocabulary, sources: Sequence[Vocabulary]) -> set[str]:
    """Both `bush` and `Bush`, if the lexicon's is mostly no name and a source has only `Bush`."""
    entries, found = source.entries, set[str]()
    others = [other for other in sources if other.entries is None]
    if not entries or not others or not entries.capitals.any():
        return found
    shares = entries.name_shares(source.rows(entries.names, "exact"), len(source))
    common = [source.keys[row] for row in np.flatnonzero(shares < 0.5).tolist()]
    for other in others:
        listed = other.exact_rows
        lacking = [key for key in common if key not in listed and key.capitalize() in listed]
        if 2 * len(lacking) < sum(map(listed.__contains__, common)):  # it does use lower case
            found.update(lacking, map(str.capitalize, lacking))
    return found


def _with_names(keys: list[str], sources: Sequence[Vocabulary], rows: Ints) -> Vocabulary:
    labels: dict[int, str] = {}
    aliases: list[Alias] = []
    for source, source_rows in zip(sources[::-1], rows[::-1], strict=True):
        if source.labels or source.aliases:
            backwards = np.flatnonzero(source_rows != UNKNOWN)[::-1]
            place = dict(zip(source_rows[backwards].tolist(), backwards.tolist(), strict=True))
            labels |= {place[row]: label for row, label in source.labels.items() if row in place}
            aliases += [
                Alias(t, place[row], rank) for t, row, rank in source.aliases if row in place
            ]
    retired = {name: why for source in sources[::-1] for name, why in source.retired.items()}
    inflections = {form: of for source in sources[::-1] for form, of in source.inflections.items()}
    pairs = zip(sources, rows, strict=True)
    tables = [gathered(source.usage, found) for source, found in pairs if source.usage is not None]
    entries = [source.entries for source in sources if source.entries]
    return Vocabulary(
        keys,
        labels,
        list(dict.fromkeys(aliases)),
        retired,
        inflections,
        usage=np.maximum.reduce(tables) if tables else None,
        entries=Entries.joined(entries) if entries else None,
    )
