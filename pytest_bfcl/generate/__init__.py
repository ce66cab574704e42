"""Makes fresh conversations from small tasks, which are data. It needs no model."""
