"""Alarms, timers and reminders: their schedules and their file."""
