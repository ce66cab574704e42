"""What a function's parameters allow: JSON Schema, and the types that stand for one."""
