"""One run: its settings, its plan, its scheduler and its result."""
