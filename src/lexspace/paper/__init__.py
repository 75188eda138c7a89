"""The experiment of Salawa et al. 2019: two kinds of graph, three methods, and text vectors."""
