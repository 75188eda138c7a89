"""Random walks as sentences, and skip-gram vectors from them (Goikoetxea et al. 2015)."""
