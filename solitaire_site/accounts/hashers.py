from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2 at a lower cost. Django's takes 100 MiB and 8 threads, so logins would stall play."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
