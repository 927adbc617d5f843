"""Reads SQL that users wrote, without running it."""
