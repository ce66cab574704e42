"""Reads what releases before format 3 stored. Nothing else knows those formats."""
