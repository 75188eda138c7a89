"""Questions put to vectors: neighbours, analogies, cosines, texts, search and layouts."""
