package org.thriftstore.tool.transfer.remote;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.schema.TableTypes;
import org.thriftstore.tool.transfer.PlacedCell;

/**
 * Deletes a range of names from a row, or from one of its super columns.
 *
 * @param start empty for no bound, like {@code finish}
 * @param isRange false if it is of the one column {@code start}, which any server can delete
 */
public record Tombstone(
    Bytes key,
    @Nullable Bytes superName,
    Bytes start,
    Bytes finish,
    boolean isRange,
    long timestamp) {

  public static Tombstone whole(Bytes key, @Nullable Bytes superName, long timestamp) {
    return range(key, superName, Bytes.EMPTY, Bytes.EMPTY, timestamp);
  }

  public static Tombstone range(
      Bytes key, @Nullable Bytes superName, Bytes start, Bytes finish, long timestamp) {
    return new Tombstone(key, superName, start, finish, true, timestamp);
  }

  public static Tombstone column(Bytes key, @Nullable Bytes superName, Bytes name, long timestamp) {
    return new Tombstone(key, superName, name, name, false, timestamp);
  }

  public static Tombstone of(PlacedCell placed) {
    return column(
        placed.key(), placed.superName(), placed.cell().name(), placed.cell().timestamp());
  }

  public boolean isOfRow() {
    return superName == null && start.isEmpty() && finish.isEmpty();
  }

  public boolean hides(PlacedCell placed, TableTypes types) {
    DataType order = superName == null ? types.name() : types.subname();
    Bytes name = superName == null ? placed.outerName() : placed.cell().name();
    return key.equals(placed.key())
        && placed.cell().timestamp() <= timestamp
        && (superName == null || superName.equals(placed.superName()))
        && (start.isEmpty() || order.compare(start, name) <= 0)
        && (finish.isEmpty() || order.compare(name, finish) <= 0);
  }

  public TableWriter.Change toChange() {
    SlicePredicate names = null;
    if (!isRange) {
      names = SlicePredicate.names(List.of(start));
    } else if (!start.isEmpty() || !finish.isEmpty()) {
      names = SlicePredicate.range(start, finish, false, Integer.MAX_VALUE);
    }
    return new TableWriter.Change(key, Mutation.of(new Deletion(timestamp, superName, names)));
  }
}
