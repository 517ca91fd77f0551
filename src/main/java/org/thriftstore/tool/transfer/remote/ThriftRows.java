package org.thriftstore.tool.transfer.remote;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.RowMutation;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.rows.TableRows;
import org.thriftstore.tool.transfer.rows.VisibleCells;

/** A table's rows on a Thrift server of any release. */
public final class ThriftRows implements TableRows, AutoCloseable {
  private final Table table;
  private final SliceReader reader;
  private final RowSurvey survey;
  private final RemainingTtls ttls;
  private final TableWriter writer;
  private final boolean isReplicated;
  private long hiddenCells;

  /**
   * Starts on a table as that server defines it.
   *
   * @param notes is told what the user should know of the writes
   */
  public ThriftRows(Remote server, Table table, Expiry expiry, Consumer<String> notes) {
    this.table = table;
    this.reader = new SliceReader(server, table, expiry);
    this.survey = new RowSurvey(reader);
    this.ttls = new RemainingTtls(reader);
    this.writer = new TableWriter(server, table, expiry.clock(), notes);
    this.isReplicated = new RemoteSchema(server).isReplicated(table.keyspace());
  }

  @Override
  public Table table() {
    return table;
  }

  /** How many cells the server has given so far that are no data, and that it may count. */
  public long hiddenCells() {
    return hiddenCells;
  }

  public TableWriter writer() {
    return writer;
  }

  @Override
  public List<Bytes> keysAfter(Bytes key) {
    return survey.keysAfter(key);
  }

  @Override
  public Cursor<Row> read(List<Bytes> keys) {
    return new Cursor<>() {
      private final Deque<Row> ready = new ArrayDeque<>();
      private int taken;

      @Override
      public @Nullable Row next() {
        if (ready.isEmpty() && taken < keys.size()) {
          ready.addAll(readFirst(keys.subList(taken, keys.size())));
          taken += ready.size();
        }
        return ready.poll();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public Cursor<Cell> read(Bytes key, Bytes afterName) {
    return complete(key, RowPager.after(reader, isReplicated, key, afterName));
  }

  /**
   * As many of the rows as fit in a page. The small ones come in one call, and the rest are paged.
   */
  private List<Row> readFirst(List<Bytes> keys) {
    List<Bytes> taken = new ArrayList<>();
    Map<Bytes, Long> small = new LinkedHashMap<>();
    long bytes = 0;
    Map<Bytes, RowSurvey.Sample> samples = survey.measure(keys);
    for (Map.Entry<Bytes, RowSurvey.Sample> row : samples.entrySet()) {
      if (row.getValue().seemsSmall()) {
        bytes += row.getValue().bytes();
        if (bytes > PartialReply.BUDGET_BYTES) {
          break;
        }
        small.put(row.getKey(), row.getValue().bytes());
      }
      taken.add(row.getKey());
    }
    Map<Bytes, List<Cell>> whole = readWhole(small);
    List<Row> rows = new ArrayList<>();
    for (Bytes key : taken) {
      List<Cell> cells = whole.get(key);
      RowSurvey.Sample sample = requireNonNull(samples.get(key));
      rows.add(
          new Row(
              key,
              complete(
                  key,
                  cells == null
                      ? RowPager.of(reader, isReplicated, key, sample)
                      : Cursor.of(cells))));
    }
    return rows;
  }

  /** Reads without a limit, which nothing can cut short. Rows that prove large are left out. */
  private Map<Bytes, List<Cell>> readWhole(Map<Bytes, Long> sizes) {
    Map<Bytes, List<Cell>> whole = new HashMap<>();
    try {
      if (!table.droppedColumns().isEmpty()) {
        // A wide row's start may be mostly dropped cells, and the server must not load all of it.
        slices(sizes.keySet(), RowPager.MAX_COUNT)
            .forEach(
                part ->
                    sizes.computeIfPresent(
                        part.key, (key, bytes) -> part.bytes > bytes ? null : bytes));
      }
      for (PartialReply.Part part : slices(sizes.keySet(), Integer.MAX_VALUE)) {
        if (!part.isCut) {
          whole.put(part.key, part.cells);
        }
      }
    } catch (ThriftException e) {
      if (!e.isOverLimit()) {
        throw e;
      }
    }
    return whole;
  }

  private List<PartialReply.Part> slices(Set<Bytes> keys, int count) {
    return keys.isEmpty()
        ? List.of()
        : reader.slices(List.copyOf(keys), null, SlicePredicate.first(count), cell -> true).parts();
  }

  private Cursor<Cell> complete(Bytes key, Cursor<Cell> cells) {
    return ttls.fillIn(key, VisibleCells.of(table, cells, () -> hiddenCells++));
  }

  @Override
  public void write(List<RowMutation> mutations) {
    writer.write(mutations);
  }

  @Override
  public void close() {
    writer.close();
  }
}
