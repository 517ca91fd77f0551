package org.thriftstore.store.mapdb.row;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;

/** A row's parts read as one: for each cell key the entry that stands, tombstones included. */
public final class MergedRow {
  private final List<RowPart> parts;
  private final long nowSeconds;
  private final EntryCursor[] cursors;
  private final @Nullable Entry[] heads;

  /** The cursors that gave the last result. They move only when the next one is asked for. */
  private final int[] spent;

  private int spentCount;
  private CellSpan span = CellSpan.ALL;
  private boolean reversed;
  private boolean singleKey;
  private @Nullable RangeDeletions deletions;

  public MergedRow(List<RowPart> parts, long nowSeconds) {
    this.parts = parts;
    this.nowSeconds = nowSeconds;
    cursors = new EntryCursor[parts.size()];
    heads = new Entry[parts.size()];
    spent = new int[parts.size()];
    for (int i = 0; i < cursors.length; i++) {
      cursors[i] = new EntryCursor(parts.get(i));
    }
  }

  /** Starts on a span, from its end if reversed. */
  public void seek(CellSpan newSpan, boolean newReversed) {
    span = newSpan;
    reversed = newReversed;
    spentCount = 0;
    singleKey = span.isSingleKey();
    for (int i = 0; i < cursors.length; i++) {
      EntryCursor cursor = cursors[i];
      heads[i] =
          singleKey
              ? cursor.find(span.from())
              : withinSpan(reversed ? cursor.lower(span.to()) : cursor.ceiling(span.from()));
    }
  }

  /** The next entry in the span. */
  public @Nullable Entry next() {
    for (int i = 0; i < spentCount; i++) {
      heads[spent[i]] = advance(cursors[spent[i]]);
    }
    spentCount = 0;
    Entry best = null;
    for (int i = 0; i < heads.length; i++) {
      Entry head = heads[i];
      if (head == null) {
        continue;
      }
      int order = best == null ? -1 : reversed ? best.compareTo(head) : head.compareTo(best);
      if (best == null || order < 0) {
        best = head;
        spent[0] = i;
        spentCount = 1;
      } else if (order == 0) {
        best = Entry.reconcile(best, head, nowSeconds);
        spent[spentCount++] = i;
      }
    }
    return best;
  }

  /** Whether an entry that {@link #next} gave is a cell that a client can see. */
  public boolean isVisible(Entry entry) {
    return entry.isLive(nowSeconds) && !deletions().covers(entry);
  }

  /** The visible entry with this key. */
  public @Nullable Entry visibleAt(Bytes cellKey) {
    seek(CellSpan.of(cellKey), false);
    Entry entry = next();
    return entry != null && isVisible(entry) ? entry : null;
  }

  /** The row's range deletions. Call {@link #seek} first. */
  public RangeDeletions deletions() {
    if (deletions == null) {
      deletions = new RangeDeletions(parts);
    }
    return deletions;
  }

  /** Whether the row has a visible cell, or a deletion that was made after the given time. */
  public boolean hasTraceSince(long seconds) {
    if (hasRangeDeletionSince(seconds)) {
      return true;
    }
    for (Entry entry = next(); entry != null; entry = next()) {
      if ((entry.isLive(nowSeconds) || entry.deletedAtSeconds() > seconds)
          && !deletions().covers(entry)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the row has any range deletion, or a dead cell in these spans, from after that time.
   */
  public boolean hasTombstoneSince(long seconds, List<CellSpan> spans) {
    if (hasRangeDeletionSince(seconds)) {
      return true;
    }
    for (CellSpan wanted : spans) {
      seek(wanted, false);
      for (Entry entry = next(); entry != null; entry = next()) {
        if (!entry.isLive(nowSeconds) && entry.deletedAtSeconds() > seconds) {
          return true;
        }
      }
    }
    return false;
  }

  /** Leaves the row at the start of all its cells. */
  private boolean hasRangeDeletionSince(long seconds) {
    seek(CellSpan.ALL, false);
    for (Bytes key = EntryKeys.BEFORE_CELLS; key != null; key = deletions().nextChange()) {
      Entry deletion = deletions().inForceAt(key);
      if (deletion != null && deletion.deletedAtSeconds() > seconds) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Entry advance(EntryCursor cursor) {
    return singleKey ? null : withinSpan(reversed ? cursor.previous() : cursor.next());
  }

  private @Nullable Entry withinSpan(@Nullable Entry entry) {
    boolean within =
        entry != null
            && (reversed
                ? entry.compareKeyTo(span.from()) >= 0
                : entry.compareKeyTo(span.to()) < 0);
    return within ? entry : null;
  }
}
