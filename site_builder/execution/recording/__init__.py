"""Draws, at build time, the pictures that a reader is one gesture away from."""
