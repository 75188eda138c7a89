"""Files in and out: tables, lexicons, vectors and the catalog."""
