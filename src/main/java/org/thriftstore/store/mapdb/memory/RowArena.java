package org.thriftstore.store.mapdb.memory;

import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.row.Leaf;
import org.thriftstore.store.mapdb.row.RowKeys;

/**
 * Rows in the order of their arrival, each a key and perhaps a leaf, packed into a few large arrays
 * under a hash table of numbers. The garbage collector has nothing to trace or copy for a row.
 * Nothing that was added ever changes, and readers take no lock.
 */
final class RowArena {
  static final long ABSENT = -1;

  /** An address is a slab's number and an offset in it. */
  private static final int OFFSET_BITS = 20;

  private static final int ADDRESS_BITS = 36;
  private static final long ADDRESS_MASK = (1L << ADDRESS_BITS) - 1;

  /** With its header such an array fills a region of a small heap, where it is never moved. */
  private static final int MAX_SLAB_BYTES = (1 << OFFSET_BITS) - 64;

  /** A slab is this part of all before it, so that little of the heap lies unused. */
  private static final int GROWTH_DIVISOR = 4;

  /** The lengths of the key and of the leaf. */
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private static final int MIN_TABLE_SLOTS = 4;

  /** The table is a quarter to a half full, and the list of addresses at least half. */
  private static final int INDEX_BYTES_PER_ROW = 5 * Long.BYTES;

  /** Each slot is zero, or a row's hash above its address. A hash is never zero. */
  private volatile AtomicLongArray table = new AtomicLongArray(MIN_TABLE_SLOTS);

  private volatile byte[][] slabs = {};
  private volatile int rowCount;
  private long[] addresses = {};
  private int usedInLastSlab;
  private long slabBytes;

  static int hash(Bytes rowKey) {
    return Math.max(1, (int) (RowKeys.fingerprint(rowKey) >>> ADDRESS_BITS));
  }

  int rowCount() {
    return rowCount;
  }

  /** The row's address, or {@link #ABSENT}. */
  long find(Bytes rowKey, int hash) {
    AtomicLongArray current = table;
    for (int probe = hash; ; probe++) {
      long slot = current.get(probe & (current.length() - 1));
      if (slot == 0) {
        return ABSENT;
      }
      if (slot >>> ADDRESS_BITS == hash && keyAt(slot & ADDRESS_MASK).equals(rowKey)) {
        return slot & ADDRESS_MASK;
      }
    }
  }

  /** Adds a row that it does not have, and gives the growth in bytes of heap. */
  synchronized long add(Bytes rowKey, int hash, Bytes leaf) {
    int size = HEADER_BYTES + rowKey.length() + leaf.length();
    long growth = INDEX_BYTES_PER_ROW + makeRoom(size);
    long address = (long) (slabs.length - 1) << OFFSET_BITS | usedInLastSlab;
    byte[] slab = slabs[slabs.length - 1];
    BigEndian.INT.set(slab, usedInLastSlab, rowKey.length());
    BigEndian.INT.set(slab, usedInLastSlab + Integer.BYTES, leaf.length());
    rowKey.copyTo(slab, usedInLastSlab + HEADER_BYTES);
    leaf.copyTo(slab, usedInLastSlab + HEADER_BYTES + rowKey.length());
    usedInLastSlab += size;
    addresses[rowCount] = address;
    insert(table, (long) hash << ADDRESS_BITS | address);
    rowCount = rowCount + 1;
    return growth;
  }

  /** Gives the size of the slab that it added, if any. */
  private long makeRoom(int size) {
    if (rowCount == addresses.length) {
      addresses = Arrays.copyOf(addresses, Math.max(1, 2 * rowCount));
    }
    if (2 * rowCount >= table.length()) {
      AtomicLongArray larger = new AtomicLongArray(2 * table.length());
      for (int i = 0; i < table.length(); i++) {
        if (table.get(i) != 0) {
          insert(larger, table.get(i));
        }
      }
      table = larger;
    }
    if (slabs.length > 0 && usedInLastSlab + size <= slabs[slabs.length - 1].length) {
      return 0;
    }
    checkState(slabs.length < 1 << (ADDRESS_BITS - OFFSET_BITS), "A memtable is over 64 GB");
    // Past half a region an array takes all of it.
    long wanted = slabBytes / GROWTH_DIVISOR;
    int bytes = Math.max(size, wanted > MAX_SLAB_BYTES / 2 ? MAX_SLAB_BYTES : (int) wanted);
    byte[][] more = Arrays.copyOf(slabs, slabs.length + 1);
    more[slabs.length] = new byte[bytes];
    slabs = more;
    slabBytes += bytes;
    usedInLastSlab = 0;
    return bytes;
  }

  private static void insert(AtomicLongArray into, long slot) {
    int mask = into.length() - 1;
    int place = (int) (slot >>> ADDRESS_BITS) & mask;
    while (into.getPlain(place) != 0) {
      place = (place + 1) & mask;
    }
    into.setRelease(place, slot);
  }

  /** The addresses of all rows but the first so many to arrive. */
  synchronized long[] addressesAfter(int rows) {
    return Arrays.copyOfRange(addresses, rows, rowCount);
  }

  /** A view, which keeps its whole slab in memory. */
  Bytes keyAt(long address) {
    byte[] slab = slabOf(address);
    int offset = offsetOf(address);
    return Bytes.wrap(slab, offset + HEADER_BYTES, (int) BigEndian.INT.get(slab, offset));
  }

  /** A copy, so that a cell in a slow client's reply keeps no slab in memory. */
  @Nullable Leaf leafAt(long address) {
    byte[] slab = slabOf(address);
    int offset = offsetOf(address);
    int start = offset + HEADER_BYTES + (int) BigEndian.INT.get(slab, offset);
    int end = start + (int) BigEndian.INT.get(slab, offset + Integer.BYTES);
    return start == end ? null : new Leaf(Bytes.wrap(Arrays.copyOfRange(slab, start, end)), null);
  }

  private byte[] slabOf(long address) {
    return slabs[(int) (address >>> OFFSET_BITS)];
  }

  private static int offsetOf(long address) {
    return (int) address & ((1 << OFFSET_BITS) - 1);
  }
}
