"""Understands requests about timers, alarms and reminders, in Chinese and English."""

from voice_pet.skills.reminding.ringing import answers_a_ring

__all__ = ["answers_a_ring"]
