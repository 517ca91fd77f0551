package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.overLimit;

import java.util.List;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.columns.ThriftTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestMemory;
import org.thriftstore.model.types.DataType;

/** One run of a statement: its session, its bound values, and the memory that it has used. */
final class Cql2Run {
  /** About what a cell or a row costs in memory, beyond its bytes. */
  private static final int BYTES_PER_ITEM = 96;

  private final Session session;
  private final List<Bytes> values;
  private final Cql2Constants constants;
  private final RequestMemory memory;
  private final long maxBytes;
  private long spentBytes;

  Cql2Run(
      Session session,
      List<Bytes> values,
      Cql2Constants constants,
      RequestMemory memory,
      long maxBytes) {
    this.session = session;
    this.values = values;
    this.constants = constants;
    this.memory = memory;
    this.maxBytes = maxBytes;
  }

  Session session() {
    return session;
  }

  String keyspaceOf(Cql2Syntax.TableName table) {
    return table.keyspace() == null ? session.requireKeyspace() : table.keyspace();
  }

  Cql2Table open(Cql2Syntax.TableName table, Permission permission) {
    return new Cql2Table(
        ThriftTable.open(session, keyspaceOf(table), table.name(), permission, false), this);
  }

  /** A bound value is taken as it is, and checked where it is used. */
  Bytes bytesOf(Cql2Term term, DataType type) {
    return term.isMarker() ? values.get(term.marker()) : constants.parse(term.text(), type);
  }

  /** Pays for one cell or row. IN repeats them for each key, so they can far outgrow a request. */
  void spend(long bytes) {
    checkRoomFor(bytes);
    spentBytes += BYTES_PER_ITEM + bytes;
    memory.take(BYTES_PER_ITEM + bytes);
  }

  void checkRoomFor(long bytes) {
    if (spentBytes + BYTES_PER_ITEM + bytes > maxBytes) {
      throw overLimit(
          ("The columns of this statement are over the limit of %d bytes; read fewer with LIMIT or"
                  + " FIRST, or write them in parts")
              .formatted(maxBytes));
    }
  }
}
