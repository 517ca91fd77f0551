package org.thriftstore.store.mapdb.row;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.Cell;

/**
 * A view of one encoded cell, tombstone or deletion boundary. The log, the memtable and the data
 * files share this encoding, so an entry moves between them as a plain copy.
 *
 * <p>A boundary says which range deletion is in force from its key up to the next boundary.
 */
public final class Entry implements Comparable<Entry> {
  /**
   * An entry taken apart, for a file that stores each part by itself.
   *
   * @param attributes the varints: of a deletion, of an expiry, and the name's length
   * @param storedName empty if the name is in the key, or if this is no cell
   */
  public record Parts(
      Bytes key, int flags, long timestamp, Bytes attributes, Bytes storedName, Bytes value) {
    /** Adds the entry's encoding. */
    public void writeTo(BytesBuilder out) {
      Varints.addSized(out, key);
      out.addByte(flags).addLong(timestamp).add(attributes).add(storedName).add(value);
    }
  }

  private static final int DELETED = 1;
  private static final int EXPIRING = 2;
  private static final int NAME_IN_KEY = 4;
  private static final int COPIED = 8;
  private static final int FIXED_BYTES = 1 + Long.BYTES;

  /** Room for the section byte, the flags, the timestamp and the varints. */
  private static final int USUAL_OVERHEAD_BYTES = 24;

  private final byte[] array;
  private final int start;
  private final int keyStart;
  private final int keyEnd;
  private final int end;
  private final @Nullable DetachedValue detached;

  Entry(byte[] array, int start, int end, @Nullable DetachedValue detached) {
    int position = start;
    int keyLength = 0;
    for (int shift = 0; ; shift += 7) {
      byte group = array[position++];
      keyLength |= (group & 0x7f) << shift;
      if (group >= 0) {
        break;
      }
    }
    this.array = array;
    this.start = start;
    this.keyStart = position;
    this.keyEnd = position + keyLength;
    this.end = end;
    this.detached = detached;
  }

  public static Entry decode(Bytes encoded) {
    return new Entry(encoded.array(), encoded.offset(), encoded.offset() + encoded.length(), null);
  }

  public static Entry ofCell(Bytes key, Cell cell) {
    Bytes name = cell.name();
    boolean nameInKey =
        name.length() < key.length() && key.slice(1, 1 + name.length()).equals(name);
    int flags = nameInKey ? NAME_IN_KEY : 0;
    if (cell.expires()) {
      flags |= cell.ttlBeforeCopySeconds() > 0 ? EXPIRING | COPIED : EXPIRING;
    }
    int bodyBytes = cell.value().length() + (nameInKey ? 0 : name.length());
    BytesBuilder out = begin(key, flags, cell.timestamp(), bodyBytes);
    if (cell.expires()) {
      Varints.add(out, cell.expiresAtSeconds());
      Varints.add(out, cell.ttlSeconds());
      if ((flags & COPIED) != 0) {
        Varints.add(out, cell.ttlBeforeCopySeconds());
      }
    }
    Varints.add(out, name.length());
    if (!nameInKey) {
      out.add(name);
    }
    return finish(out.add(cell.value()));
  }

  /** A cell's tombstone or, under a boundary key, the start of a deleted range. */
  public static Entry ofDeletion(Bytes key, long timestamp, long deletedAtSeconds) {
    BytesBuilder out = begin(key, DELETED, timestamp, 0);
    Varints.add(out, deletedAtSeconds);
    return finish(out);
  }

  /** A boundary from which no range deletion is in force. */
  public static Entry ofUndeletedBoundary(Bytes key) {
    return finish(begin(key, 0, 0, 0));
  }

  private static BytesBuilder begin(Bytes key, int flags, long timestamp, int bodyBytes) {
    BytesBuilder out = new BytesBuilder(key.length() + bodyBytes + USUAL_OVERHEAD_BYTES);
    Varints.addSized(out, key);
    return out.addByte(flags).addLong(timestamp);
  }

  private static Entry finish(BytesBuilder out) {
    return new Entry(out.array(), 0, out.length(), null);
  }

  /** Which of two entries for one cell stands. An expired cell counts as a deletion. */
  public static Entry reconcile(Entry first, Entry second, long nowSeconds) {
    int order = Long.compare(first.timestamp(), second.timestamp());
    return (order != 0 ? order : breakTie(first, second, nowSeconds)) >= 0 ? first : second;
  }

  private static int breakTie(Entry first, Entry second, long nowSeconds) {
    boolean firstLive = first.isLive(nowSeconds);
    if (firstLive != second.isLive(nowSeconds)) {
      return firstLive ? -1 : 1;
    }
    if (!firstLive) {
      return Long.compare(first.deletedAtSeconds(), second.deletedAtSeconds());
    }
    // Past the value the rules are arbitrary, but every order of arrival must give one result.
    Cell one = first.toCell();
    Cell other = second.toCell();
    int order = one.value().compareTo(other.value());
    if (order == 0) {
      order = Long.compare(first.expiresAtSeconds(), second.expiresAtSeconds());
    }
    return order != 0 ? order : one.name().compareTo(other.name());
  }

  public Bytes key() {
    return Bytes.wrap(array, keyStart, keyEnd - keyStart);
  }

  /** Without its value, if that is detached. */
  public Bytes encoded() {
    return Bytes.wrap(array, start, end - start);
  }

  public int size() {
    return end - start;
  }

  /** Its size with its value, wherever that is. */
  public int wholeSize() {
    return size() + detachedBytes();
  }

  /** How much {@link #toCell} will read from the disk. */
  public int detachedBytes() {
    return detached == null ? 0 : detached.length();
  }

  public boolean isBoundary() {
    return array[keyStart] == EntryKeys.BOUNDARY;
  }

  public boolean isDeletion() {
    return (array[keyEnd] & DELETED) != 0;
  }

  public boolean isExpiring() {
    return (array[keyEnd] & EXPIRING) != 0;
  }

  public boolean isLive(long nowSeconds) {
    return !isDeletion() && nowSeconds < expiresAtSeconds();
  }

  public long timestamp() {
    return (long) BigEndian.LONG.get(array, keyEnd + 1);
  }

  /** The greatest long if it never expires. */
  public long expiresAtSeconds() {
    return isExpiring() ? body().varint() : Long.MAX_VALUE;
  }

  /**
   * When gc grace starts: at the deletion or, as in Cassandra, when an expiring cell was written.
   */
  public long deletedAtSeconds() {
    FieldReader body = body();
    long seconds = body.varint();
    return isExpiring() ? seconds - body.varint() : seconds;
  }

  /** Whether it is deleted or expired, and for so long that a merge may drop it. */
  public boolean isPastGrace(int gcGraceSeconds, long nowSeconds) {
    // Times are whole seconds, so only a later second proves that the grace is over.
    return !isLive(nowSeconds) && deletedAtSeconds() + gcGraceSeconds < nowSeconds;
  }

  /** The deletion that this entry amounts to, under the given key. */
  public Entry asDeletionAt(Bytes key) {
    return ofDeletion(key, timestamp(), deletedAtSeconds());
  }

  public Cell toCell() {
    Cell cell = inlineCell();
    return detached == null ? cell : cell.withValue(detached.read(0, detached.length()));
  }

  /** The length of a cell's value. */
  public int valueLength() {
    return detached == null ? inlineCell().value().length() : detached.length();
  }

  /** Part of a cell's value. */
  public Bytes value(int from, int to) {
    return detached == null ? inlineCell().value().slice(from, to) : detached.read(from, to);
  }

  /** Whether it is a cell whose value is longer than this. */
  public boolean hasValueOver(int bytes) {
    return wholeSize() > bytes && !isBoundary() && !isDeletion() && valueLength() > bytes;
  }

  /** What is left of a cell in its leaf when its value is detached. */
  public Entry withoutValue() {
    return new Entry(array, start, end - inlineCell().value().length(), null);
  }

  /** Without its value, if that is detached. */
  public Parts parts() {
    int flags = array[keyEnd] & 0xff;
    FieldReader body = body();
    int nameLength = 0;
    if (isBoundary() || isDeletion()) {
      body.rest();
    } else {
      for (int times = !isExpiring() ? 0 : (flags & COPIED) == 0 ? 2 : 3; times > 0; times--) {
        body.varint();
      }
      nameLength = (int) body.varint();
    }
    int bodyStart = keyEnd + FIXED_BYTES;
    Bytes attributes = Bytes.wrap(array, bodyStart, body.position() - bodyStart);
    Bytes storedName = body.bytes((flags & NAME_IN_KEY) != 0 ? 0 : nameLength);
    return new Parts(key(), flags, timestamp(), attributes, storedName, body.rest());
  }

  private Cell inlineCell() {
    FieldReader body = body();
    long expiresAtSeconds = 0;
    int ttlSeconds = 0;
    int ttlBeforeCopySeconds = 0;
    if (isExpiring()) {
      expiresAtSeconds = body.varint();
      ttlSeconds = (int) body.varint();
      ttlBeforeCopySeconds = (array[keyEnd] & COPIED) != 0 ? (int) body.varint() : 0;
    }
    int nameLength = (int) body.varint();
    boolean nameInKey = (array[keyEnd] & NAME_IN_KEY) != 0;
    Bytes name = nameInKey ? Bytes.wrap(array, keyStart + 1, nameLength) : body.bytes(nameLength);
    return new Cell(
        name, body.rest(), timestamp(), ttlSeconds, expiresAtSeconds, ttlBeforeCopySeconds);
  }

  private FieldReader body() {
    return new FieldReader(array, keyEnd + FIXED_BYTES, end);
  }

  void copyTo(byte[] target, int offset) {
    System.arraycopy(array, start, target, offset, end - start);
  }

  public int compareKeyTo(Bytes key) {
    return Arrays.compareUnsigned(
        array, keyStart, keyEnd, key.array(), key.offset(), key.offset() + key.length());
  }

  /** Orders by key alone. */
  @Override
  public int compareTo(Entry other) {
    return Arrays.compareUnsigned(
        array, keyStart, keyEnd, other.array, other.keyStart, other.keyEnd);
  }
}
