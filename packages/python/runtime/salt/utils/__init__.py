"""Helpers for the code of a tree."""
