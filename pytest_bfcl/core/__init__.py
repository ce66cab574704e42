"""Records, schemas, patterns, messages, errors and limits, which every layer uses."""
