"""Data as text for people."""
