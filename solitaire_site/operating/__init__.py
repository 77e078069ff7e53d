"""Running a site: backups, rebuilding caches, clean-up, logs, metrics and health checks."""
