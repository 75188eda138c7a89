"""The values that every layer shares: Lexicon, Vectors, Vocabulary, Table and options."""
