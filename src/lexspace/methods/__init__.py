"""Methods that turn a Lexicon into Vectors."""
