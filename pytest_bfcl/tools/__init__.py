"""What a model's calls run against."""
