package org.thriftstore.store.mapdb.recovery;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.mapdb.StoreContext;
import org.thriftstore.store.mapdb.disk.WritableFile;
import org.thriftstore.store.mapdb.file.FileLocation;
import org.thriftstore.store.mapdb.file.FileSalvage;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.MergedRows;
import org.thriftstore.store.mapdb.row.RowKeys;
import org.thriftstore.store.mapdb.tree.RowWalk;
import org.thriftstore.store.mapdb.tree.Tree;
import org.thriftstore.store.mapdb.tree.VisibleEntries;

/**
 * Lists the rows that a gap in a data file may have changed without emptying them. What the gap had
 * deleted or overwritten can only come back from the table's other files.
 */
final class RowsInDoubt {
  private static final int MAX_SHOWN_KEYS = 20;
  private static final int MAX_SHOWN_KEY_BYTES = 64;
  private static final int BUFFER_BYTES = 64 << 10;

  private final StoreContext context;
  private final Findings findings;
  private final Table table;
  private final List<String> shown = new ArrayList<>();
  private final BytesBuilder unwritten = new BytesBuilder();
  private long listedBytes;
  private long count;

  RowsInDoubt(StoreContext context, Findings findings, Table table) {
    this.context = context;
    this.findings = findings;
    this.table = table;
  }

  /** Reports the gaps in one file, given a tree of the table's other files. */
  void report(FileLocation damaged, List<FileSalvage.Gap> gaps, Tree others) throws IOException {
    for (FileSalvage.Gap gap : gaps) {
      findings.explain(
          "%s lost cells or deletions from %s to %s in ring order."
              .formatted(
                  table.qualifiedName(),
                  edge(gap.afterKey(), "the first row"),
                  edge(gap.beforeKey(), "the last row")));
    }
    Path list =
        findings.isDryRun()
            ? null
            : findings.placeFor(
                damaged.directory().resolve("keys-in-doubt-" + damaged.number() + ".txt"));
    try (WritableFile out = list == null ? null : context.disk().create(list)) {
      Bytes listedThrough = Bytes.EMPTY;
      for (FileSalvage.Gap gap : gaps) {
        listedThrough = listGap(gap, others, listedThrough, out);
      }
      if (out != null) {
        writeOut(out);
        out.sync();
      }
    }
    if (count == 0) {
      findings.explain(
          "No other data file has cells there, so no deleted or overwritten cell can return.");
    } else {
      findings.explain(
          "Deleted rows and cells, and overwritten values, can return in %d rows. The keys in doubt: %s%s"
              .formatted(count, String.join(", ", shown), count > shown.size() ? ", ..." : ""));
      findings.explain(
          list == null
              ? "Without --dry-run, they are all listed in a file."
              : "They are all listed, in hex, in " + list);
    }
    if (count == 0 && list != null) {
      context.disk().delete(list);
    }
  }

  private Bytes listGap(
      FileSalvage.Gap gap, Tree others, Bytes listedThrough, @Nullable WritableFile out)
      throws IOException {
    Bytes last = listedThrough;
    try (RowWalk rows =
        others.walk(RowKeys.span(new RowRange(bound(gap.afterKey()), bound(gap.beforeKey()))))) {
      for (MergedRows.KeyedParts row; (row = rows.next()) != null; ) {
        try (VisibleEntries cells =
            others.read(row, List.of(CellSpan.ALL), false, context.nowSeconds())) {
          if (row.rowKey().compareTo(last) > 0 && cells.next() != null) {
            last = row.rowKey();
            add(RowKeys.decodeKey(last), out);
          }
        }
      }
    }
    return last;
  }

  private RowRange.@Nullable Bound bound(@Nullable Bytes key) {
    return key == null ? null : RowRange.Bound.atKey(context.options().partitioner(), key, true);
  }

  private void add(Bytes key, @Nullable WritableFile out) throws IOException {
    if (count++ < MAX_SHOWN_KEYS) {
      shown.add(show(key));
    }
    if (out != null) {
      unwritten.add(Bytes.utf8(key.toHex() + "\n"));
      if (unwritten.length() >= BUFFER_BYTES) {
        writeOut(out);
      }
    }
  }

  private void writeOut(WritableFile out) throws IOException {
    out.write(listedBytes, unwritten.array(), 0, unwritten.length());
    listedBytes += unwritten.length();
    unwritten.truncate(0);
  }

  private static String edge(@Nullable Bytes key, String otherwise) {
    return key == null ? otherwise : "key " + show(key);
  }

  static String show(Bytes key) {
    return key.length() > MAX_SHOWN_KEY_BYTES
        ? key.slice(0, MAX_SHOWN_KEY_BYTES) + "..."
        : key.toString();
  }
}
