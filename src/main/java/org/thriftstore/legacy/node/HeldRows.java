package org.thriftstore.legacy.node;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.thriftstore.legacy.merge.Merge;
import org.thriftstore.legacy.merge.RowSorter;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.schema.Table;

/** The rows of some nodes' tables, reconciled across their SSTables, commit logs and replicas. */
public final class HeldRows implements AutoCloseable {
  /** Takes one table's rows in ring order, and each row's cells in comparator order. */
  public interface Sink {
    void startRow(Bytes key) throws IOException;

    void add(Change change) throws IOException;
  }

  /** How many rows and live cells a table has. */
  public record Count(long rows, long cells) {}

  private final Map<StoppedNode, RowSorter> logs = new LinkedHashMap<>();
  private final Map<UUID, OldTable> tables;
  private final Path scratch;
  private final long nowSeconds;

  HeldRows(
      List<StoppedNode> nodes,
      Map<UUID, OldTable> tables,
      Path scratch,
      long nowSeconds,
      Consumer<String> notes) {
    this.tables = tables;
    this.scratch = scratch;
    this.nowSeconds = nowSeconds;
    try {
      for (StoppedNode node : nodes) {
        RowSorter log = new RowSorter(scratch);
        logs.put(node, log);
        node.replay(tables.values(), log, scratch, nowSeconds).forEach(notes);
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** What {@link #copy} will report in all. */
  public long sizeBytes(Table table) {
    return sourcesOf(table).stream().flatMap(List::stream).mapToLong(PieceSource::sizeBytes).sum();
  }

  /**
   * Gives the sink the table's live cells, and its deletions that are within their gc grace. A
   * counter is one increment by its total, and is given without deletions, whose times it ignores.
   */
  public Count copy(Table table, Sink sink, LongConsumer bytesDone) throws IOException {
    long rowCount = 0;
    long cellCount = 0;
    try (RowStream rows =
        new Merge(stored(table), scratch, nowSeconds, bytesDone).rows(sourcesOf(table))) {
      for (RowHead head; (head = rows.nextRow()) != null; ) {
        sink.startRow(head.key());
        long cells = copyRow(head, rows, table.isCounter(), sink);
        cellCount += cells;
        rowCount += Long.signum(cells);
      }
    }
    return new Count(rowCount, cellCount);
  }

  private static long copyRow(RowHead head, RowStream rows, boolean counters, Sink sink)
      throws IOException {
    if (!counters && !head.deletion().isNone()) {
      sink.add(deleting(NameRange.ALL, head.deletion()));
    }
    long cells = 0;
    Atom.Boundary open = null;
    for (Atom atom; (atom = rows.nextAtom()) != null; ) {
      if (atom instanceof Atom.Value cell) {
        sink.add(
            new Change.Put(
                cell.name(),
                cell.value(),
                cell.timestamp(),
                cell.ttlSeconds(),
                0,
                cell.expiresAtSeconds()));
        cells++;
      } else if (atom instanceof Atom.Counter counter) {
        sink.add(new Change.Increment(counter.name(), counter.shards().total()));
        cells++;
      } else if (!counters && atom instanceof Atom.Tombstone dead) {
        sink.add(new Change.DeleteCell(dead.name(), dead.timestamp(), dead.deletedAtSeconds()));
      } else if (!counters && atom instanceof Atom.Boundary boundary) {
        if (open != null && !open.deletion().isNone()) {
          sink.add(deleting(open.upTo(boundary), open.deletion()));
        }
        open = boundary;
      }
    }
    return cells;
  }

  private static Change deleting(NameRange range, DeletionTime deletion) {
    return new Change.DeleteRange(range, deletion.timestamp(), deletion.deletedAtSeconds());
  }

  private OldTable stored(Table table) {
    return requireNonNull(tables.get(table.id()));
  }

  private List<List<PieceSource>> sourcesOf(Table table) {
    List<List<PieceSource>> replicas = new ArrayList<>();
    logs.forEach((node, log) -> replicas.add(node.sourcesOf(stored(table), log)));
    return replicas;
  }

  @Override
  public void close() {
    logs.values().forEach(RowSorter::close);
  }
}
