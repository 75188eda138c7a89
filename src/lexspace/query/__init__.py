"""Questions put to finished vectors and lexicons."""
