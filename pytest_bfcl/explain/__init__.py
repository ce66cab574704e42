"""Why an entry failed, why a score moved, and what is wrong with the set-up."""
