"""Backups that either database can read, so restoring one is also the move to Postgres.

A backup is gzipped JSON, a value a line: a header, then each table's heading and its rows. The
header names the migrations that had been applied. Tables are taken from those, not from today's
models, so a later version can restore it and then migrate.
"""

import base64
import datetime
import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = "peaks-and-demons backup 1"
BATCH = 1000

Migrations: TypeAlias = list[tuple[str, str]]


class BackupError(Exception):
    pass


class Header(NamedTuple):
    migrations: Migrations
    #: Sessions are signed with it, and a session is all that a guest has.
    secret_key: str


def write(file: IO[bytes]) -> int:
    """Writes the database as of one moment, while play goes on. Gives the number of rows."""
    count = 0
    with gzip.open(file, "wt", compresslevel=3, encoding="utf-8") as text, _consistent_read():
        if not (applied := _applied()):
            raise BackupError("There is nothing to back up: the database is new.")

        def put(value: object) -> None:
            text.write(json.dumps(value, default=_as_text, separators=(",", ":")) + "\n")

        put({"format": FORMAT, "secret_key": settings.SECRET_KEY, "migrations": applied})
        for table, model in _tables(applied).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            put({"table": table, "columns": columns})
            for row in model._base_manager.order_by().values_list(*columns).iterator(BATCH):
                put(row)
                count += 1
        put({"rows": count})
    return count


def check(file: Path) -> Header:
    """Reads the whole file and gives its header, so damage is found before anything is replaced."""
    try:
        lines = _lines(file)
        first = last = next(lines, None)
        if not isinstance(first, dict) or first.get("format") != FORMAT:
            raise BackupError("That is not a backup that this version can read.")
        for line in lines:
            last = line
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BackupError(f"That is not a whole backup: {error}.") from error
    if not isinstance(last, dict) or "rows" not in last:
        raise BackupError("That is not a whole backup: it was cut short.")
    migrations = [(app, name) for app, name in first["migrations"]]
    if unknown := set(migrations) - set(MigrationLoader(None).graph.nodes):
        raise BackupError(
            f"This version cannot read that backup, which needs {'.'.join(min(unknown))}."
        )
    return Header(migrations, first["secret_key"])


def restore(file: Path, header: Header) -> None:
    """Replaces everything, and leaves the tables as they were at the backup's version."""
    if _applied() != header.migrations:
        _drop_tables()
        _migrate_to(header.migrations)
    tables = _tables(header.migrations)
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(), connection.cursor() as cursor:
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(tables)))
        for heading, rows in groupby(_headed_rows(file), key=lambda pair: pair[0]):
            _insert(tables[heading["table"]], heading["columns"], (row for _, row in rows))
        for sql in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(sql)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")


def has_players() -> bool:
    with connection.cursor() as cursor:
        table = settings.AUTH_USER_MODEL.lower().replace(".", "_")
        if table not in connection.introspection.table_names(cursor):
            return False
        cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
        return cursor.fetchone() is not None


@contextmanager
def _consistent_read() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # Django's own transaction would take the write lock, and stop all play.
            cursor.execute("BEGIN DEFERRED")
            yield
            cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _applied() -> Migrations:
    loader = MigrationLoader(connection)
    return sorted(set(loader.applied_migrations) & set(loader.graph.nodes))


def _tables(migrations: Migrations) -> dict[str, type[Model]]:
    state = MigrationLoader(None).project_state(migrations)
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def _migrate_to(migrations: Migrations) -> None:
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.node_map
    earlier = {parent.key for each in migrations for parent in nodes[each].parents}
    executor.migrate([each for each in migrations if each not in earlier])


def _drop_tables() -> None:
    # The database may be of an earlier version, with tables that no model has now.
    ours = {
        *_tables(_applied()),
        *connection.introspection.django_table_names(),
        "django_migrations",
    }
    with connection.schema_editor() as editor:
        for table in ours.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _insert(model: type[Model], columns: list[str], rows: Iterable[list[Any]]) -> None:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[name] for name in columns], connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})"
    prepared = (
        [
            None if value is None else field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, BATCH)):
            cursor.executemany(sql, batch)


def _lines(file: Path) -> Iterator[Any]:
    with gzip.open(file, "rt", encoding="utf-8") as text:
        yield from map(json.loads, text)


def _headed_rows(file: Path) -> Iterator[tuple[dict[str, Any], list[Any]]]:
    heading: dict[str, Any] = {}
    for line in _lines(file):
        if isinstance(line, dict):
            heading = line
        else:
            yield heading, line


def _as_text(value: object) -> str:
    """A value as its field's `to_python` reads it. Django's dumps drop microseconds, which rank."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.date) else str(value)
