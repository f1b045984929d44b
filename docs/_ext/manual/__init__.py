"""The Sphinx extensions that generate parts of the manual from the code, and run its examples."""
