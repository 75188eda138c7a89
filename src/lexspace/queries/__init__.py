"""Questions put to vectors: neighbours, analogies, cosines and layouts."""
