"""The public functions. Each opens its inputs, calls a layer below, and saves the result."""
