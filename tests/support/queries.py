"""Watches the statements that reach the database."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection

from games.plumbing import prepared_sql


@contextmanager
def captured_sql():
    """Yields a list that gathers each statement as it runs.

    Savepoints are left out, as they stand for a real transaction's BEGIN and COMMIT.
    """
    statements, cursor_for = [], prepared_sql._cursor_for

    def note(execute, sql, *rest):
        if "SAVEPOINT" not in sql:
            statements.append(sql)
        return execute(sql, *rest)

    # On Postgres, prepared statements go round Django's cursors.
    prepared = patch.object(prepared_sql, "_cursor_for", lambda *given: note(cursor_for, *given))
    with prepared, connection.execute_wrapper(note):
        yield statements
