"""What a tool call runs against."""
