"""Semantic Matching Energy (Bordes et al. 2014): vectors that reconstruct the graph's triples."""
