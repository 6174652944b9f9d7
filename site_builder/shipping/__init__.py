"""What goes to the browser: modules, packages, wheels and data."""
