"""Commands, and the one place that builds real parts and wires them together."""
