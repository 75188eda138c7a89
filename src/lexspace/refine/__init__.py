"""Operations that take Vectors and give better Vectors."""
