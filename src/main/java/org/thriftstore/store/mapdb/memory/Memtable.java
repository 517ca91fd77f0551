package org.thriftstore.store.mapdb.memory;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.Leaf;
import org.thriftstore.store.mapdb.row.RowPart;
import org.thriftstore.store.mapdb.row.RowSource;
import org.thriftstore.store.mapdb.row.RowUpdate;

/**
 * One table's recent writes. The caller keeps writers of one row apart.
 *
 * <p>Most new rows are small and are written once, so they are only appended to an arena. A row
 * gets objects of its own when it is large or is written again, and rows are sorted only for a
 * scan.
 */
public final class Memtable implements RowSource {
  /** Every row's key, and its first write if that was small. */
  private final RowArena arena = new RowArena();

  /** The rows of which the arena does not have the latest state. */
  private final Map<Bytes, RowSlot> slots = new ConcurrentHashMap<>();

  private final ArenaOrder order = new ArenaOrder(arena);
  private final AtomicLong heapBytes = new AtomicLong();
  private final AtomicLong minTimestamp = new AtomicLong(Long.MAX_VALUE);
  private volatile boolean hasSlots;
  private volatile boolean hasPassingData;

  /** Applies an update that is not empty, and gives the growth in bytes of heap. */
  public long apply(RowUpdate update, long nowSeconds) {
    noteContents(update);
    RowSlot slot = slotOf(update.rowKey());
    long growth =
        slot == null ? applyWithoutSlot(update, nowSeconds) : slot.apply(update, nowSeconds);
    if (growth != 0) {
      heapBytes.addAndGet(growth);
    }
    return growth;
  }

  private long applyWithoutSlot(RowUpdate update, long nowSeconds) {
    Bytes rowKey = update.rowKey();
    int hash = RowArena.hash(rowKey);
    long address = arena.find(rowKey, hash);
    boolean isNew = address == RowArena.ABSENT;
    if (isNew && update.deletedSpans().isEmpty() && update.estimatedSize() <= Node.MAX_LEAF_BYTES) {
      return arena.add(rowKey, hash, Leaf.pack(update.cells()).encoded())
          + ArenaOrder.BYTES_PER_ROW;
    }
    Node first = isNew ? null : new Node(requireNonNull(arena.leafAt(address)));
    RowSlot slot = new RowSlot(MemoryRow.apply(first, update, nowSeconds));
    hasSlots = true;
    // The update may be a view of a whole log record.
    slots.put(Bytes.wrap(rowKey.toArray()), slot);
    return slot.heapBytes()
        + rowKey.length()
        + (isNew ? arena.add(rowKey, hash, Bytes.EMPTY) + ArenaOrder.BYTES_PER_ROW : 0);
  }

  /** An update that is not empty, as one more part of its row. Nothing is applied. */
  public static RowPart preview(RowUpdate update, long nowSeconds) {
    return new MemoryRow(MemoryRow.apply(null, update, nowSeconds));
  }

  private void noteContents(RowUpdate update) {
    long least = Long.MAX_VALUE;
    boolean passing = !update.deletedSpans().isEmpty();
    for (Entry cell : update.cells()) {
      least = Math.min(least, cell.timestamp());
      passing |= cell.isExpiring();
    }
    for (RowUpdate.DeletedSpan deleted : update.deletedSpans()) {
      least = Math.min(least, deleted.timestamp());
    }
    if (passing && !hasPassingData) {
      hasPassingData = true;
    }
    if (least < minTimestamp.get()) {
      minTimestamp.accumulateAndGet(least, Math::min);
    }
  }

  /** Whether it may hold cells that expire, or that a range deletion covers. */
  public boolean hasPassingData() {
    return hasPassingData;
  }

  public boolean isEmpty() {
    return rowCount() == 0;
  }

  public int rowCount() {
    return arena.rowCount();
  }

  public long heapBytes() {
    return heapBytes.get();
  }

  @Override
  public @Nullable RowPart part(Bytes rowKey) {
    if (isEmpty()) {
      return null;
    }
    RowSlot slot = slotOf(rowKey);
    if (slot != null) {
      return slot.read();
    }
    long address = arena.find(rowKey, RowArena.hash(rowKey));
    return address == RowArena.ABSENT ? null : partAt(rowKey, address);
  }

  /** The rows that it had when this was called, each as it is when the walk comes to it. */
  @Override
  public Rows rowsFrom(Bytes from) {
    PrimitiveIterator.OfLong addresses = order.from(from);
    return () -> {
      if (!addresses.hasNext()) {
        return null;
      }
      long address = addresses.nextLong();
      Bytes rowKey = Bytes.wrap(arena.keyAt(address).toArray());
      return new KeyedPart(rowKey, partAt(rowKey, address));
    };
  }

  /** A table of new rows has no slots, and need not hash its keys for them. */
  private @Nullable RowSlot slotOf(Bytes rowKey) {
    return hasSlots ? slots.get(rowKey) : null;
  }

  /** A row that the arena has no leaf of got its slot before it entered the arena. */
  private RowPart partAt(Bytes rowKey, long address) {
    RowSlot slot = slotOf(rowKey);
    return slot != null
        ? slot.read()
        : new MemoryRow(new Node(requireNonNull(arena.leafAt(address))));
  }

  @Override
  public long minTimestamp() {
    return minTimestamp.get();
  }
}
