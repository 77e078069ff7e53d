"""Work that is handed to Celery workers, and the solver searches that they run."""
