"""What the pet does without an LLM. Each ability is also a tool, through the same code."""
