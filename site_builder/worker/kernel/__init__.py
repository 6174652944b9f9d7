"""What runs the code that readers write. It is an archive of its own, fetched at the first Run."""
