package org.thriftstore.protocol.thrift.wire.struct;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.idl.Optional;

/** One of the four kinds of column. */
public record ColumnOrSuperColumn(
    @Optional(1) @Nullable Column column,
    @Optional(2) @Nullable SuperColumn superColumn,
    @Optional(value = 3, classic = Optional.Classic.ABSENT) @Nullable CounterColumn counterColumn,
    @Optional(value = 4, classic = Optional.Classic.ABSENT)
        @Nullable CounterSuperColumn counterSuperColumn) {

  /** What the classic {@code multiget} gives for a key that has no such column. */
  public static final ColumnOrSuperColumn EMPTY = new ColumnOrSuperColumn(null, null, null, null);

  public static ColumnOrSuperColumn of(Column column) {
    return new ColumnOrSuperColumn(column, null, null, null);
  }

  public static ColumnOrSuperColumn of(SuperColumn column) {
    return new ColumnOrSuperColumn(null, column, null, null);
  }

  public static ColumnOrSuperColumn of(CounterColumn column) {
    return new ColumnOrSuperColumn(null, null, column, null);
  }

  public static ColumnOrSuperColumn of(CounterSuperColumn column) {
    return new ColumnOrSuperColumn(null, null, null, column);
  }

  /** The name of whichever kind it holds. */
  public Bytes name() {
    if (column != null) {
      return column.name();
    }
    if (superColumn != null) {
      return superColumn.name();
    }
    return counterColumn != null
        ? counterColumn.name()
        : requireNonNull(counterSuperColumn, "It holds no column").name();
  }
}
