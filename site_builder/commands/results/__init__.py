"""`tokenlore results`: a class's downloaded work as one table. No code in a file is ever run."""
