"""From verdicts to scores, intervals and the gate."""
