package org.thriftstore.store.mapdb.load;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.file.ContentsTally;
import org.thriftstore.store.mapdb.file.DataFile;
import org.thriftstore.store.mapdb.file.DataFileWriter;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.memory.Memtable;
import org.thriftstore.store.mapdb.merge.FileMerge;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.row.RowUpdate;
import org.thriftstore.store.mapdb.write.ChangeEncoder;

/**
 * One stream of a table's rows, for one thread. Cells and tombstones that come in ring order and
 * comparator order go straight to one file. Range deletions, which a file keeps in front of their
 * row, and whatever is out of order, go through a memtable into further files.
 */
public final class TableLoad implements Closeable {
  /** Below every sequence number that a running store gives a counter. */
  private static final long COUNTER_TIME = 1;

  private static final long COUNTER_DELETION_TIME = 0;

  /** So that the memtables of a few threads fit where a running store's would. */
  private static final int MEMTABLE_SHARE = 4;

  /** A stream does not say how long it is, and this only chooses the page size. */
  private static final long EXPECTED_BYTES = 256 << 20;

  private final StoreContext context;
  private final Table table;
  private final LongSupplier newNumbers;
  private final Consumer<List<Long>> whenFinished;
  private final ChangeEncoder encoder;
  private final List<Long> written = new ArrayList<>();
  private Memtable unsorted = new Memtable();
  private @Nullable DataFileWriter sorted;
  private @Nullable Bytes rowKey;
  private Bytes lastRowKey = Bytes.EMPTY;
  private @Nullable Entry lastEntry;

  /** The current row's place against that of the last entry in the sorted file. */
  private int rowOrder;

  TableLoad(
      StoreContext context,
      Table table,
      LongSupplier newNumbers,
      Consumer<List<Long>> whenFinished) {
    this.context = context;
    this.table = table;
    this.newNumbers = newNumbers;
    this.whenFinished = whenFinished;
    encoder = new ChangeEncoder(table.comparator(), context.nowSeconds());
  }

  public void startRow(Bytes key) {
    rowKey = RowKeys.encode(context.options().partitioner().tokenOf(key), key);
    rowOrder = rowKey.compareTo(lastRowKey);
  }

  /**
   * Adds to the current row. In a counter table, give each live counter once, as the increment that
   * makes its total: no deletion hides it.
   */
  public void add(Change change) throws IOException {
    Bytes row = requireNonNull(rowKey, "No row has been started");
    boolean counters = table.isCounter();
    if (change instanceof Change.Put put && !counters) {
      add(row, encoder.cell(put));
    } else if (change instanceof Change.Increment total && counters) {
      add(row, encoder.counter(total, COUNTER_TIME));
    } else if (change instanceof Change.DeleteCell delete) {
      add(row, encoder.tombstone(delete, counters ? COUNTER_DELETION_TIME : delete.timestamp()));
    } else if (change instanceof Change.DeleteRange delete) {
      RowUpdate.DeletedSpan deleted =
          encoder.span(delete, counters ? COUNTER_DELETION_TIME : delete.timestamp());
      if (!deleted.span().isEmpty()) {
        addUnsorted(new RowUpdate(row, List.of(), List.of(deleted)));
      }
    } else {
      throw new IllegalArgumentException(
          table.qualifiedName() + " cannot mix counters and other cells");
    }
  }

  private void add(Bytes row, Entry entry) throws IOException {
    if (rowOrder < 0 || (rowOrder == 0 && lastEntry != null && entry.compareTo(lastEntry) <= 0)) {
      addUnsorted(new RowUpdate(row, List.of(entry), List.of()));
      return;
    }
    if (sorted == null) {
      ContentsTally tally =
          new ContentsTally(encoder.nowSeconds(), table.gcGraceSeconds(), /* purged= */ false);
      sorted = new DataFileWriter(newFile(), context.cache(), EXPECTED_BYTES, tally);
    }
    if (rowOrder > 0) {
      sorted.startRow(row);
      lastRowKey = row;
      rowOrder = 0;
    }
    sorted.add(entry);
    lastEntry = entry;
  }

  private void addUnsorted(RowUpdate update) throws IOException {
    unsorted.apply(update, encoder.nowSeconds());
    if (unsorted.heapBytes() >= context.options().memtableBytes() / MEMTABLE_SHARE) {
      flushUnsorted();
    }
  }

  private void flushUnsorted() throws IOException {
    if (!unsorted.isEmpty()) {
      keep(
          FileMerge.ofMemtables(
                  List.of(unsorted),
                  table.gcGraceSeconds(),
                  encoder.nowSeconds(),
                  FileMerge.Observer.NONE)
              .writeTo(newFile(), context.cache(), unsorted.heapBytes()));
      unsorted = new Memtable();
    }
  }

  private FileLocation newFile() {
    return context.file(newNumbers.getAsLong());
  }

  private void keep(@Nullable DataFile file) {
    if (file != null) {
      written.add(file.location().number());
      file.close();
    }
  }

  /** Ends the stream. A load with a stream that was not finished cannot be committed. */
  public void finish() throws IOException {
    flushUnsorted();
    if (sorted != null) {
      keep(sorted.finish());
    }
    whenFinished.accept(written);
  }

  @Override
  public void close() throws IOException {
    if (sorted != null) {
      sorted.close();
    }
  }
}
