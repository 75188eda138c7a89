"""Measuring vectors against human judgement and against held-out links."""
