"""The parts of `serve`: checks before Django, compression, static files and embedded workers."""
