"""Starts and reaches MCP servers. Only `connection` and `transports` import the SDK."""
