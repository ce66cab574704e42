"""Working ahead, the run folder, resume and replay."""
