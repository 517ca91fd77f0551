package org.thriftstore.tool.transfer.dump;

import com.google.common.collect.Iterables;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.tool.client.CellTypes;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.rows.TableRows;

/**
 * The rows that a dump of 1.1 or earlier shows without columns. Each was deleted, but the dump does
 * not say when, so nothing tells whether columns from elsewhere came before or after that.
 */
final class EmptyRows {
  private static final int KEYS_PER_READ = 256;

  private final Table table;
  private final Set<Bytes> keys = new LinkedHashSet<>();

  EmptyRows(Table table) {
    this.table = table;
  }

  void add(Bytes key) {
    keys.add(key);
  }

  boolean areKnown() {
    return !keys.isEmpty();
  }

  /** Checks a cell of any dump. */
  void requireOther(PlacedCell cell) {
    if (keys.contains(cell.key())) {
      throw RequestException.invalid(explain(cell.key(), "this dump"));
    }
  }

  void requireAbsentFrom(TableRows target) {
    for (List<Bytes> some : Iterables.partition(keys, KEYS_PER_READ)) {
      try (Cursor<Row> rows = target.read(some)) {
        for (Row row = rows.next(); row != null; row = rows.next()) {
          if (row.cells().next() != null) {
            throw new OperatorException(explain(row.key(), "the target"));
          }
        }
      }
    }
  }

  private String explain(Bytes key, String holder) {
    return ("A dump shows the row '%s' of %s as deleted, but not when, and %s has columns of it. 'adopt' reads the"
            + " SSTables themselves, which say when. Or take the row out of whichever is older")
        .formatted(spell(key), table.qualifiedName(), holder);
  }

  private String spell(Bytes key) {
    return CellTypes.format(
        table.keyType().equals(Types.BYTES) ? Types.UTF8 : table.keyType(), key);
  }
}
