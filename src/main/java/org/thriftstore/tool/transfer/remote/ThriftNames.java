package org.thriftstore.tool.transfer.remote;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.composite.Composites;

/**
 * A cell's name as Thrift's two: a subcolumn's is a composite of its super column's and its own.
 *
 * @param parent null where the table has no super columns
 */
public record ThriftNames(@Nullable Bytes parent, Bytes name) {
  public static ThriftNames of(Table table, Bytes cellName) {
    if (!table.isSuper()) {
      return new ThriftNames(null, cellName);
    }
    List<Bytes> parts = Composites.split(cellName);
    return new ThriftNames(
        parts.isEmpty() ? Bytes.EMPTY : parts.get(0),
        parts.size() < 2 ? Bytes.EMPTY : parts.get(1));
  }

  /** The cell of a column, or of a subcolumn of that parent. */
  public static Cell join(@Nullable Bytes parent, Cell shown) {
    return parent == null
        ? shown
        : new Cell(
            new ThriftNames(parent, shown.name()).cellName(),
            shown.value(),
            shown.timestamp(),
            shown.ttlSeconds(),
            shown.expiresAtSeconds(),
            shown.ttlBeforeCopySeconds());
  }

  public Bytes cellName() {
    return parent == null ? name : Composites.of(parent, name);
  }

  /** The name by which a slice of its row finds it. */
  public Bytes outerName() {
    return parent == null ? name : parent;
  }
}
