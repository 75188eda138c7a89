"""A made-up trial file with the size and layout of the English Small World of Words."""

from os import PathLike

import numpy as np
import polars as pl

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_TOPIC_SIZE = 40


def made_up_words(count: int) -> pl.Series:
    """Distinct, pronounceable words of three or four syllables."""
    base, words = len(_SYLLABLES), []
    for number in range(count):
        places = range(3 if number < base**3 else 4)
        words.append("".join(_SYLLABLES[number // base**place % base] for place in places))
    return pl.Series(words)


def write_swow(
    path: str | PathLike[str], cues: int = 12_292, participants: int = 100, seed: int = 0
) -> None:
    """Write `participants` trials of three responses for each cue, quoted as R writes them.

    A cue's responses follow a Zipf law over its own list of associates. The first of those are
    mostly cues of the same topic (`cue number % topics`); the rest follow a Zipf law over a
    vocabulary eleven times as large. The defaults give about 1.4 million distinct pairs.
    """
    random = np.random.default_rng(seed)
    vocabulary, associates, topics = 11 * cues, 1_000, max(cues // _TOPIC_SIZE, 1)
    lists = _zipf(random, vocabulary, 0.95, 30, (cues, associates))
    own_topic = np.arange(cues)[:, None] % topics + topics * random.integers(
        0, _TOPIC_SIZE, (cues, 20)
    )
    lists[:, :20] = np.where(random.random((cues, 20)) < 0.7, own_topic % cues, lists[:, :20])

    cue = random.permutation(np.repeat(np.arange(cues), participants))
    words, trial = made_up_words(vocabulary), np.arange(len(cue))
    columns = {
        "": pl.Series(trial + 1).cast(pl.String),
        "id": trial + 1,
        "participantID": trial // 14,
        "age": random.integers(16, 80, len(cue)),
        "gender": pl.Series(["Fe", "Ma", "X"])[random.integers(0, 3, len(cue))],
        "country": pl.Series(["United States", "Canada"])[random.integers(0, 2, len(cue))],
        "created_at": pl.repeat("2014-03-01 12:00:00", len(cue), eager=True),
        "cue": words[cue],
    }
    gave_up = random.random(len(cue))
    for name, exponent, missing in (("R1", 1.38, 0.01), ("R2", 1.17, 0.05), ("R3", 1.07, 0.1)):
        given = words[lists[cue, _zipf(random, associates, exponent, 2, len(cue))]]
        columns[name] = given.scatter(np.flatnonzero(gave_up < missing), None)
    pl.DataFrame(columns).write_csv(path, quote_style="non_numeric", null_value="NA")


def _zipf(
    random: np.random.Generator,
    count: int,
    exponent: float,
    shift: int,
    shape: int | tuple[int, int],
) -> np.ndarray:
    shares = np.cumsum((np.arange(count) + float(shift)) ** -exponent)
    return np.searchsorted(shares, random.random(shape) * shares[-1]).astype(np.int32)
