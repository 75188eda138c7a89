"""Questions put to a lexicon: a word's relations, and the paths between two words."""
