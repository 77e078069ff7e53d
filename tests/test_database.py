from django.db import connection


def test_the_tests_run_on_the_database_that_was_asked_for(db, pytestconfig):
    """Each database has only its own one of these functions."""
    version = "version()" if pytestconfig.getoption("postgres") else "'SQLite ' || sqlite_version()"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {version}")
        [(answer,)] = cursor.fetchall()
    assert answer.split()[0].lower() == connection.vendor
