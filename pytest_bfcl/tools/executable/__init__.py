"""What the calls of the executable categories run against."""
