"""Devices and files, echo cancelling and play position."""
