"""Spelling, tokens and lemmas."""
