"""The LLM client, history, skills and tools."""
