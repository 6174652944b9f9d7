"""Runs authors' code in other processes, and only where its last result no longer holds."""
