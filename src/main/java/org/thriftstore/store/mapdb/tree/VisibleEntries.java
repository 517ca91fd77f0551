package org.thriftstore.store.mapdb.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.CellSpan;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.MergedRow;

/**
 * The entries that a client can see in some spans of one row. See {@link DeadSpans} for the rest.
 * They may be used only until this is closed, as the {@link Lease} says.
 */
public final class VisibleEntries implements AutoCloseable {
  /** Ends the read, and takes the longest run of dead cells if it is worth remembering. */
  interface Ending {
    void end(@Nullable CellSpan deadRun);
  }

  private static final int LONG_RUN_ENTRIES = 64;

  private final Tree tree;
  private final MergedRow row;
  private final List<CellSpan> spans;
  private final boolean reversed;
  private final List<CellSpan> knownDead;
  private final Ending ending;

  private int spansStarted;
  private @Nullable CellSpan current;
  private @Nullable Entry peeked;
  private boolean closed;
  private @Nullable CellSpan longestRun;
  private long longestRunEntries = LONG_RUN_ENTRIES;

  /** The spans are disjoint and in key order. */
  VisibleEntries(
      Tree tree,
      MergedRow row,
      List<CellSpan> spans,
      boolean reversed,
      List<CellSpan> knownDead,
      Ending ending) {
    this.tree = tree;
    this.row = row;
    this.spans = spans;
    this.reversed = reversed;
    this.knownDead = knownDead;
    this.ending = ending;
  }

  /** What {@link #next} will give. */
  public @Nullable Entry peek() {
    peeked = next();
    return peeked;
  }

  public @Nullable Entry next() {
    if (peeked != null) {
      Entry entry = peeked;
      peeked = null;
      return entry;
    }
    while (!closed && (current != null || spansStarted < spans.size())) {
      CellSpan span = current != null ? current : startSpan();
      Entry entry = step();
      if (entry != null && !row.isVisible(entry)) {
        entry = skipDead(entry, span);
      }
      if (entry != null) {
        return entry;
      }
      current = null;
    }
    return null;
  }

  private @Nullable Entry step() {
    // A stop does not wait for the end of a wide row.
    tree.checkOpen();
    return row.next();
  }

  private CellSpan startSpan() {
    CellSpan span = spans.get(reversed ? spans.size() - 1 - spansStarted : spansStarted);
    spansStarted++;
    row.seek(span, reversed);
    current = span;
    return span;
  }

  /** Moves from a dead entry to the next visible one in the span. */
  private @Nullable Entry skipDead(Entry first, CellSpan span) {
    Entry entry = first;
    Entry last = first;
    CellSpan jumped = null;
    long entries = 0;
    while (entry != null && !row.isVisible(entry)) {
      last = entry;
      entries++;
      CellSpan known = knownDeadAt(entry);
      if (known != null) {
        jumped = jumped == null ? known : jumped.hull(known);
        row.seek(reversed ? span.before(known.from()) : span.startingAt(known.to()), reversed);
      }
      entry = step();
    }
    if (entries > longestRunEntries) {
      longestRunEntries = entries;
      CellSpan run = spanOf(first).hull(spanOf(last));
      longestRun = jumped == null ? run : run.hull(jumped);
    }
    return entry;
  }

  private static CellSpan spanOf(Entry entry) {
    // A copy, so that a remembered span does not keep a block in memory.
    return CellSpan.of(Bytes.wrap(entry.key().toArray()));
  }

  private @Nullable CellSpan knownDeadAt(Entry entry) {
    for (int i = 0; i < knownDead.size(); i++) {
      if (knownDead.get(i).contains(entry.key())) {
        return knownDead.get(i);
      }
    }
    return null;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      peeked = null;
      ending.end(longestRun);
    }
  }
}
