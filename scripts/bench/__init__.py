"""Benchmarks of delay, interruption, echo and noise. `docs/performance.md` gives the method."""
