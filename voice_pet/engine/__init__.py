"""The standby loop, the turn, the floor and the outcome rules."""
