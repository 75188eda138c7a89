"""The one place where a Lexicon becomes the weighted graph that a method walks."""
