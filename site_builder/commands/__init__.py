"""What each of the `tokenlore` commands does."""
