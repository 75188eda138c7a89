"""Katz affinities, PMI+ and PCA, without ever holding an n x n matrix."""
