"""A database's state is its rows. Connections, pools and caches are no part of it."""

import sqlite3
from contextlib import closing
from typing import Any

Tables = dict[str, list[dict[str, Any]]]


def tables_of(value: Any) -> Tables | None:
    """None unless it is a connection of sqlite3's, or an engine or a session of SQLAlchemy's."""
    if isinstance(value, sqlite3.Cursor):
        value = value.connection
    if isinstance(value, sqlite3.Connection):
        return _of_sqlite(value)
    if not any(each.__module__.startswith("sqlalchemy.") for each in type(value).__mro__):
        return None
    return _of_alchemy(value)


def _of_sqlite(connection: sqlite3.Connection) -> Tables:
    with closing(connection.cursor()) as cursor:
        cursor.row_factory = None
        listed = cursor.execute("select name from sqlite_master where type = 'table'").fetchall()
        tables = {}
        for (name,) in listed:
            if not name.startswith("sqlite_"):
                cursor.execute('select * from "{}"'.format(name.replace('"', '""')))
                columns = [each[0] for each in cursor.description]
                tables[name] = [dict(zip(columns, row, strict=True)) for row in cursor]
        return tables


def _of_alchemy(value: Any) -> Tables | None:
    from sqlalchemy import Connection, Engine, MetaData, StaticPool, orm

    if isinstance(value, orm.scoped_session):
        value = value()
    if isinstance(value, orm.sessionmaker):
        value = value.kw.get("bind")
    if isinstance(value, orm.Session):
        # A query would send what is pending first, and so does this.
        if value.autoflush and value.is_active:
            value.flush()
        value = value.connection() if value.in_transaction() and value.is_active else value.bind
    if not isinstance(value, Connection | Engine):
        return None
    if value.dialect.name == "sqlite":
        # Handing a shared connection back to its pool would undo the tool's open transaction.
        if isinstance(value, Connection):
            return tables_of(value.connection.dbapi_connection)
        if isinstance(value.pool, StaticPool):
            return tables_of(value.pool.connection.dbapi_connection)
        with closing(value.raw_connection()) as borrowed:
            return tables_of(borrowed.dbapi_connection)

    def read(connection: Any) -> Tables:
        (metadata := MetaData()).reflect(connection)
        return {
            name: sorted(map(dict, connection.execute(table.select()).mappings()), key=repr)
            for name, table in metadata.tables.items()
        }

    if isinstance(value, Connection):
        return read(value)
    with value.connect() as connection:
        return read(connection)
