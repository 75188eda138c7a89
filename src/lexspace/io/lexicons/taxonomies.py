"""Taxonomies: `A > B > C` paths, a column for each level, or ID and parent columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexspace.core.builder import LexiconBuilder
from lexspace.core.lexicon import Lexicon
from lexspace.core.vocabulary import Rank
from lexspace.io.input import text_lines
from lexspace.io.lexicons import term_tables
from lexspace.io.lexicons.options import ReadOptions
from lexspace.io.lexicons.sample import Sample
from lexspace.io.lexicons.term_tables import Roles, Row, describe, named_term, tidy
from lexspace.io.lexicons.terms import Term, build_ontology
from lexspace.io.tables import Sheet
from lexspace.io.tables.layout import simplify
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import option

MAX_LEVELS = 100
_PARENT = "parent"
_STEP = re.compile(r"(?<![-=])(?:>>?|[\u00bb\u203a])(?!=)")
_CODE = re.compile(r"[<={}\\`$*_]|^\W*>|>\W*$|\t")  # marks that a path in a list does not hold
_ID = re.compile(r'"?([^\s,;"]*\d[^\s,;"]*|\w+://\S+)"?(?: +[-:] +|[\t,;] *)(?=\S)')
_RANKS = ("domain", "kingdom", "phylum", "class", "order", "family", "genus", "species")
_NO_PARENT = {"0", "-1", "-", "null", "none", "na", "n/a", "nan", "\\n", "root"}


def read_taxonomy(path: Path, options: ReadOptions) -> Lexicon:
    """A term's key is its ID, or else its whole path, so that equal names stay apart."""
    builder, sample = LexiconBuilder("taxonomy", options["language"]), Sample(path, options)
    sheet = term_tables.sampled_terms(sample)
    roles = _roles(sheet) if sheet else {}
    if not roles and _lists_paths(sample):
        return build_ontology(builder, _from_paths(_lines(sample, builder), builder, path))
    if sheet is None or not roles:
        sheet = term_tables.open_terms(path, options)
        chosen = list(map(sheet.column, options["columns"] or ())) or sheet.text_columns
        roles = _by_reference(sheet, chosen) or _as_levels(chosen)
        if len(roles) < 2:
            raise InputError(
                "a taxonomy has `A > B` paths, a column for each level, or ID, name and parent "
                f"columns; {sheet.describe()}. Choose with {option('columns')}",
                path,
            )
    rows = term_tables.rows_of(sheet, roles, builder)
    if _PARENT in roles:
        return build_ontology(builder, _from_parents(rows, builder, path))
    return build_ontology(builder, _from_paths(_with_steps(rows, roles), builder, path))


def _roles(sheet: Sheet) -> Roles:
    """The columns to read, if the table is positively a taxonomy."""
    roles = term_tables.headed_roles(sheet)
    if _PARENT in roles and roles.keys() & {"id", "name"}:
        # Two full columns are a plain edge list.
        has_root = any(not row[roles[_PARENT]] for row in sheet.sample)
        return roles if len(roles) > 2 or has_root else {}
    name = roles.pop("name", None)
    roles.pop(_PARENT, None)
    columns = range(sheet.width) if sheet.header else ()
    levels = [at for at in columns if term_tables.LEVELS.fullmatch(simplify(sheet.label(at)))]
    levels.sort(key=lambda at: _depth(simplify(sheet.label(at)), bool(sheet.named("genus"))))
    # `L1` and `L2` also head a word and its translation.
    is_pair = [simplify(sheet.label(at)) for at in levels] == ["l1", "l2"]
    is_pair |= len(levels) == 2 and bool(sheet.named("weight", "score", "similarity"))
    if len(levels) > 1 and not is_pair and not set(levels) & set(sheet.number_columns):
        others = [at for at in sheet.text_columns if at not in [*levels, *roles.values()]]
        if others in ([], [name]) or len(levels) > 2:
            return _as_levels([*levels, *(at for at in others if at == name)]) | roles
    for at in sheet.text_columns if sheet.header else ():
        cells = [row[at] for row in sheet.sample]
        if _are_paths(cells) and set(sheet.text_columns) <= {at, name, *roles.values()}:
            return {"path": at} | {role: c for role, c in roles.items() if c != at}
    filled = [at for at in range(sheet.width) if any(row[at] for row in sheet.sample)]
    return _by_reference(sheet, filled) or _by_outline(sheet, filled)


def _depth(heading: str, is_biology: bool) -> int:
    """Orders the levels' columns, where their headings tell."""
    if is_biology:
        rank = re.sub("^(?:sub)+", "", heading)
        return _RANKS.index(rank) if rank in _RANKS else 0
    return int(re.sub(r"\D", "", heading) or 10 * heading.count("sub"))


def _by_outline(sheet: Sheet, columns: list[int]) -> Roles:
    """Numeric IDs, then levels, where most rows add one level to an earlier row."""
    if len(columns) < 4 or sheet.header or set(columns[1:]) != set(sheet.text_columns):
        return {}
    paths = [tuple(filter(None, (row[at] for at in columns[1:]))) for row in sheet.sample]
    known = set(paths)
    if 2 * sum(path[:-1] in known for path in paths) < len(paths):
        return {}
    return {"id": columns[0], **_as_levels(columns[1:])}


def _as_levels(columns: list[int]) -> Roles:
    return {f"level {number}": at for number, at in enumerate(columns, 1)}


def _by_reference(sheet: Sheet, columns: list[int]) -> Roles:
    """Unique IDs, names, and parents that are among the IDs, with a root that has none."""
    if len(columns) != 3:
        return {}
    ids, rows = {row[columns[0]] for row in sheet.sample}, len(sheet.sample)
    for name, parent in (columns[1:], columns[:0:-1]):
        parents = [row[parent] for row in sheet.sample]
        roots = sum(
            each not in ids and (not each or each.lower() in _NO_PARENT) for each in parents
        )
        inner = sum(each in ids for each in parents)
        are_names = name in sheet.text_columns and len({r[name] for r in sheet.sample}) > 0.8 * rows
        if len(ids) == rows == roots + inner and 0 < roots <= inner and are_names:
            return {"id": columns[0], "name": name, _PARENT: parent}
    return {}


def _from_parents(rows: Iterable[Row], builder: LexiconBuilder, path: Path) -> dict[str, Term]:
    terms, names, parents = dict[str, Term](), dict[str, str](), []
    for row in rows:
        name = tidy(row.get("name", row.get("id")))
        if not (key := row.get("id", name)):
            raise InputError("this term has no ID or name: fill it in", path, row["line"])
        if names.setdefault(key, name) != name:
            problem = f"the ID {key!r} is also that of {names[key]!r}: give each term its own"
            raise InputError(problem, path, row["line"])
        if key not in terms:
            terms[key] = named_term(name, builder.language)
        describe(terms[key], row, builder.language)
        if row[_PARENT]:
            parents.append((key, row[_PARENT], row["line"]))
    by_name, uses = {name: key for key, name in names.items()}, Counter(names.values())
    for key, cell, line in parents:
        for parent in [cell] if cell in terms or cell in uses else re.split(r" ?[|;,] ?", cell):
            if parent not in terms and (parent := tidy(parent)) not in terms:
                if uses[parent] > 1:
                    problem = f"{uses[parent]} terms are called {parent!r}: give the parent's ID"
                    raise InputError(problem, path, line)
                parent = by_name.get(parent, parent.removesuffix(".0"))  # as pandas writes IDs
            if parent != key and (parent in terms or parent.lower() not in {"", *_NO_PARENT}):
                terms[key].links.append((_PARENT, parent))
    return terms


def _with_steps(rows: Iterable[Row], roles: Roles) -> Iterator[Row]:
    """Add each row's path as `steps`. Empty levels on the left repeat those of the row above."""
    levels, above = [role for role in roles if role.startswith("level")], list[str | None]()
    for row in rows:
        cells = [row[level] for level in levels] or _STEP.split(row["path"] or "")
        first = next((at for at, cell in enumerate(cells) if cell), None)
        if first is not None:
            above = above[:first] + cells[first:] if levels and above else cells
            yield row | {"steps": above}


def _lines(sample: Sample, builder: LexiconBuilder) -> Iterator[Row]:
    """The rows of a list of paths, each perhaps after an ID, as in `7 - A > B`."""
    paths = [line.strip() for line in sample.lines if _STEP.search(line)]
    has_ids, is_top = all(map(_ID.match, paths)), True
    roots = {_STEP.split(_parted(line, has_ids)[1])[0].strip() for line in paths}
    for number, line in text_lines(sample.path, sample.options["encoding"]):
        key, text = _parted(line.strip(), has_ids)
        if not text:
            continue
        is_title = (
            is_top
            and not _STEP.search(text)
            and text not in roots
            and (has_ids or term_tables.is_heading(text) or f"{line}\n\n" in sample.text)
        )
        if text.startswith("#") or (is_title and not key):
            builder.skipped["title or comment"] += 1
        else:
            is_top = False
            yield {"line": number, "id": key, "steps": _STEP.split(text)}


def _parted(line: str, has_ids: bool) -> tuple[str | None, str]:
    """A line's ID and path, without the quotes and empty cells that a spreadsheet adds."""
    found = _ID.match(line) if has_ids else None
    text = line[found.end() if found else 0 :].strip(",;\t ")
    if text[:1] == text[-1:] == '"':
        text = text[1:-1].replace('""', '"')
    return found[1] if found else None, text


def _from_paths(rows: Iterable[Row], builder: LexiconBuilder, path: Path) -> dict[str, Term]:
    """A term for each path, and for each start of one."""
    terms, ids, language = dict[str, Term](), dict[str, str](), builder.language
    spelled: dict[str, str] = {}  # a path that differs only in case is the same
    for row in rows:
        steps = list(filter(None, map(tidy, row["steps"])))
        if len(steps) > MAX_LEVELS:
            raise InputError(
                f"the path is past the limit of {MAX_LEVELS} levels", path, row["line"]
            )
        key = ""
        for step in steps:
            parent, key = key, f"{key} > {step}" if key else step
            if key not in terms and (key := spelled.setdefault(key.lower(), key)) not in terms:
                terms[key] = named_term(step, language)
                terms[key].links += [(_PARENT, parent)] if parent else []
        if key:
            describe(terms[key], row, language)
        if key and (given := row.get("id")) and ids.setdefault(given, key) != key:
            problem = f"the ID {given!r} is also that of {ids[given]!r}: give each term its own"
            raise InputError(problem, path, row["line"])
    return _keyed_by_id(terms, ids) if ids else terms


def _keyed_by_id(terms: dict[str, Term], paths: dict[str, str]) -> dict[str, Term]:
    """The terms under their IDs. The path, and any second ID, still finds each."""
    keys = {path: given for given, path in reversed(paths.items())}
    for given, path in paths.items():
        text, rank = (path, Rank.OTHER) if keys[path] == given else (given, Rank.ID)
        terms[path].names.append((text, rank, "", ""))
    for term in terms.values():
        term.links = [(name, keys.get(parent, parent)) for name, parent in term.links]
    return {keys.get(path, path): term for path, term in terms.items()}


def _are_paths(texts: list[str]) -> bool:
    """Whether most are paths, and some start where another does or ends."""
    paths = [[step.strip() for step in _STEP.split(text)] for text in texts]
    long = [steps for steps in paths if len(steps) > 1]
    names = Counter(name for steps in paths for name in {steps[0], steps[-1]})
    is_tree = any(names[steps[0]] > 1 for steps in long)
    return is_tree and 3 * len(long) >= len(paths) and all(len(name) < 150 for name in names)


def _lists_paths(sample: Sample) -> bool:
    lines = [line.strip() for line in sample.lines]
    has_ids = all(_ID.match(line) for line in lines if _STEP.search(line))
    texts = [text for line in lines if (text := _parted(line, has_ids)[1])]
    if sample.options["format"]:
        return any(map(_STEP.search, texts)) and not sample.options["columns"]
    odd = sum(bool(_CODE.search(re.sub(r"(?<=\w)_(?=\w)", "", text))) for text in texts)
    return _are_paths(texts) and odd <= len(texts) // 50


def is_taxonomy(sample: Sample) -> bool:
    sheet = term_tables.sampled_terms(sample)
    return bool(sheet and _roles(sheet)) or (not sample.options["columns"] and _lists_paths(sample))
