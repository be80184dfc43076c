"""Understands and carries out requests about alarms, timers and reminders."""
