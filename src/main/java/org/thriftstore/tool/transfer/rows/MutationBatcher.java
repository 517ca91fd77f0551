package org.thriftstore.tool.transfer.rows;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.RowMutation;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.PlacedCell;

/** Gathers changes to one table into batches that any server takes in one request. */
public final class MutationBatcher {
  private final Table table;
  private final Consumer<List<RowMutation>> receiver;
  private final Batcher<Map.Entry<Bytes, Change>> batcher =
      new Batcher<>(MutationBatcher::weightBytes, this::send);

  public MutationBatcher(Table table, Consumer<List<RowMutation>> receiver) {
    this.table = table;
    this.receiver = receiver;
  }

  /** The change that makes the cell where the table has none of its name. */
  public static Change creating(Table table, Cell cell) {
    return table.isCounter()
        ? new Change.Increment(cell.name(), cell.value().longAt(0))
        : Change.Put.of(cell);
  }

  /** The changes that make these cells, likewise. */
  public static List<RowMutation> creating(Table table, List<PlacedCell> cells) {
    return byRow(
        table, Lists.transform(cells, it -> Map.entry(it.key(), creating(table, it.cell()))));
  }

  public void add(Bytes key, Change change) {
    batcher.add(Map.entry(key, change));
  }

  public void flush() {
    batcher.flush();
  }

  private void send(List<Map.Entry<Bytes, Change>> changes) {
    receiver.accept(byRow(table, changes));
  }

  private static List<RowMutation> byRow(Table table, List<Map.Entry<Bytes, Change>> changes) {
    Map<Bytes, RowMutation> rows = new LinkedHashMap<>();
    for (Map.Entry<Bytes, Change> change : changes) {
      rows.computeIfAbsent(change.getKey(), key -> new RowMutation(table, key, new ArrayList<>()))
          .changes()
          .add(change.getValue());
    }
    return List.copyOf(rows.values());
  }

  private static long weightBytes(Map.Entry<Bytes, Change> entry) {
    Change change = entry.getValue();
    Cell like;
    if (change instanceof Change.Put put) {
      like = put.toCell(0);
    } else if (change instanceof Change.Increment increment) {
      like = new Cell(increment.name(), Bytes.EMPTY, 0);
    } else if (change instanceof Change.DeleteCell deletion) {
      like = new Cell(deletion.name(), Bytes.EMPTY, 0);
    } else {
      NameRange range = ((Change.DeleteRange) change).range();
      like = new Cell(range.start(), range.end(), 0);
    }
    return new PlacedCell(entry.getKey(), like).weightBytes();
  }
}
