"""Sparse products, truncated PCA and top-k search, shared by the other packages."""
