package org.thriftstore.legacy.merge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;

/**
 * Reconciles one table's sources as Cassandra would on reading them. The result has only the cells
 * that won, and the deletions and expired cells that are still within their gc grace.
 *
 * <p>Each source is first read once by itself. That finds damage before any row is given, and tells
 * which sources must be sorted. If more are left than may be open together, the smallest are merged
 * into scratch files.
 */
public final class Merge {
  private static final int MAX_OPEN_SOURCES = 200;
  private static final long MAX_BUFFER_BYTES = 48 << 20;

  private final OldTable table;
  private final Path scratch;
  private final long nowSeconds;
  private final LongConsumer bytesDone;
  private final AtomOrder order;
  private final Admission admission;
  private final Reconciler reconciler;

  /**
   * Prepares to merge.
   *
   * @param scratch a folder for files that last until the stream is closed
   * @param bytesDone told of progress, in parts that add up to the size of the sources
   */
  public Merge(OldTable table, Path scratch, long nowSeconds, LongConsumer bytesDone) {
    this.table = table;
    this.scratch = scratch;
    this.nowSeconds = nowSeconds;
    this.bytesDone = bytesDone;
    order = new AtomOrder(table.table().comparator());
    admission = new Admission(table);
    reconciler = new Reconciler(table.release(), nowSeconds);
  }

  /**
   * The table's rows.
   *
   * @param replicas each node's sources. Counters from before 2.1 add up within a node, so none may
   *     have the same data twice.
   */
  public RowStream rows(List<List<PieceSource>> replicas) {
    return new Job(replicas).start();
  }

  /** One merge, and the files that it must close and delete. */
  private final class Job implements RowStream {
    private final List<List<PieceSource>> replicas;
    private final List<RowStream> opened = new ArrayList<>();
    private final List<RowSorter> sorters = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private final long totalBytes;
    private long readBytes;
    private long reportedBytes;
    private RowStream result = new ReconciledRows(List.of(), order, reconciler);

    Job(List<List<PieceSource>> replicas) {
      this.replicas = replicas;
      totalBytes = replicas.stream().flatMap(List::stream).mapToLong(PieceSource::sizeBytes).sum();
    }

    RowStream start() {
      try {
        List<List<PieceSource>> ready = new ArrayList<>();
        replicas.forEach(node -> ready.add(fewEnough(inOrder(node))));
        List<RowStream> nodes = new ArrayList<>();
        for (List<PieceSource> node : ready) {
          nodes.add(new NodeTotals(open(node, this::read)));
        }
        result = nodes.size() == 1 ? nodes.get(0) : new ReconciledRows(nodes, order, reconciler);
        result = new PurgedRows(result, reconciler, nowSeconds - table.table().gcGraceSeconds());
        return this;
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    private List<PieceSource> inOrder(List<PieceSource> sources) {
      List<PieceSource> ordered = new ArrayList<>();
      RowSorter sorter = new RowSorter(scratch);
      sorters.add(sorter);
      for (PieceSource source : sources) {
        if (isOrdered(source)) {
          ordered.add(source);
        } else {
          try (PieceStream pieces = source.open(bytes -> {})) {
            sorter.addAll(table, pieces, source.file());
          }
        }
      }
      ordered.addAll(sorter.sources(table));
      return ordered;
    }

    private boolean isOrdered(PieceSource source) {
      if (source instanceof Run) {
        read(source.sizeBytes());
        return true;
      }
      try (PieceStream pieces =
          new AdmittedPieces(source.open(this::read), admission, source.file())) {
        return OrderCheck.isOrdered(pieces, order);
      }
    }

    /** Merges the smallest sources until this node's share of what may be open is enough. */
    private List<PieceSource> fewEnough(List<PieceSource> sources) {
      PriorityQueue<PieceSource> left =
          new PriorityQueue<>(Comparator.comparingLong(PieceSource::sizeBytes));
      left.addAll(sources);
      long cost = sources.stream().mapToLong(Merge::cost).sum();
      long share = MAX_BUFFER_BYTES / replicas.size();
      while (cost > share && left.size() > 1) {
        List<PieceSource> group = new ArrayList<>();
        long groupCost = 0;
        while (group.size() < 2
            || (!left.isEmpty() && groupCost < MAX_BUFFER_BYTES && cost - groupCost >= share)) {
          groupCost += cost(left.element());
          group.add(left.remove());
        }
        Run run = RunWriter.write(open(group, bytes -> {}), scratch);
        runs.add(run);
        closeOpened();
        left.add(run);
        cost += cost(run) - groupCost;
      }
      return List.copyOf(left);
    }

    private RowStream open(List<PieceSource> sources, LongConsumer bytesRead) {
      List<RowStream> streams = new ArrayList<>();
      for (PieceSource source : sources) {
        RowStream stream =
            new OrderedRows(new AdmittedPieces(source.open(bytesRead), admission, null), order);
        opened.add(stream);
        streams.add(stream);
      }
      return new ReconciledRows(streams, order, reconciler);
    }

    /** Everything is read twice. */
    private void read(long bytes) {
      readBytes += bytes;
      report(Math.min(totalBytes, readBytes / 2));
    }

    private void report(long done) {
      if (done > reportedBytes) {
        bytesDone.accept(done - reportedBytes);
        reportedBytes = done;
      }
    }

    @Override
    public @Nullable RowHead nextRow() {
      RowHead head = result.nextRow();
      if (head == null) {
        report(totalBytes);
      }
      return head;
    }

    @Override
    public @Nullable Atom nextAtom() {
      return result.nextAtom();
    }

    @Override
    public void close() {
      closeOpened();
      sorters.forEach(RowSorter::close);
      runs.forEach(Run::delete);
    }

    private void closeOpened() {
      opened.forEach(RowStream::close);
      opened.clear();
    }
  }

  /** Its buffers, but no less than its share of the open files. */
  private static long cost(PieceSource source) {
    return Math.max(source.bufferBytes(), MAX_BUFFER_BYTES / MAX_OPEN_SOURCES);
  }
}
