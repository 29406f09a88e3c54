"""Checks of what a user gave."""
