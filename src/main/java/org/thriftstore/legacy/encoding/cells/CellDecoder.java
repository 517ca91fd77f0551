package org.thriftstore.legacy.encoding.cells;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.types.composite.Composites;

/**
 * Reads the cells of one table, as 0.6 to 2.2 wrote them. A name has a two-byte length, and a value
 * a four-byte one.
 *
 * <pre>
 * deletion      int deleted at, in seconds; long timestamp, or Long.MIN_VALUE for none
 * cell          name, byte kind, and by kind:
 *   0 plain       long timestamp, value
 *   1 deleted     long timestamp, a value that is the int time of deletion
 *   2 expiring    int ttl, int expires at, long timestamp, value
 *   4 counter     long timestamp of its last deletion, long timestamp, a value of {@link Shards}
 *   16 range      the last name, deletion                                      (from 1.2)
 * super column  name, deletion, int count, cells                               (before 2.0)
 * </pre>
 *
 * From 2.0 a subcolumn is a cell with a two-part name, as it is here.
 */
public final class CellDecoder {
  private static final int PLAIN = 0;
  private static final int DELETED = 1;
  private static final int EXPIRING = 2;
  private static final int COUNTER = 4;
  private static final int RANGE = 16;
  private static final int DELETION_BYTES = Integer.BYTES + Long.BYTES;

  private final BoundedInput in;
  private final boolean nested;
  private Bytes superName = Bytes.EMPTY;
  private int subcolumnsLeft;

  /** With {@code nested}, the row is a list of super columns. */
  public CellDecoder(BoundedInput in, boolean nested) {
    this.in = in;
    this.nested = nested;
  }

  public static DeletionTime readDeletion(BoundedInput in) {
    int deletedAtSeconds = in.readInt();
    return DeletionTime.of(in.readLong(), deletedAtSeconds);
  }

  /** Passes over a cell or super column of a table whose kind is not known. */
  public static void skipEntry(BoundedInput in) {
    Bytes name = in.readWithShortLength();
    int kind = in.readUnsignedByte();
    CellDecoder cells = new CellDecoder(in, false);
    // In a super column this is the first byte of a time, which no kind is as great as.
    if (kind <= RANGE) {
      cells.readCell(name, kind);
      return;
    }
    in.skip(DELETION_BYTES - 1);
    for (int left = in.count(in.readInt()); left > 0; left--) {
      cells.readEntry(in.readWithShortLength());
    }
  }

  /**
   * Reads the cell or the head of the super column whose name was just read. Null if that changes
   * nothing. Then call {@link #readSubcolumn} while {@link #hasSubcolumn}.
   */
  public @Nullable Piece readEntry(Bytes name) {
    if (!nested) {
      return readCell(name, in.readUnsignedByte());
    }
    superName = name;
    DeletionTime deletion = readDeletion(in);
    subcolumnsLeft = in.count(in.readInt());
    return deletion.isNone()
        ? null
        : new Piece.DeletedRange(Composites.startingWith(false, List.of(name)), deletion);
  }

  public boolean hasSubcolumn() {
    return subcolumnsLeft > 0;
  }

  public Piece readSubcolumn() {
    subcolumnsLeft--;
    Bytes name = Composites.of(superName, in.readWithShortLength());
    return readWritten(name, in.readUnsignedByte());
  }

  /** Reads the rest of a range deletion. One with no last name deleted nothing. */
  public @Nullable Piece readRange(Bytes first) {
    Bytes last = in.readWithShortLength();
    DeletionTime deletion = readDeletion(in);
    return last.isEmpty() || deletion.isNone()
        ? null
        : new Piece.DeletedRange(NameRange.closed(first, last), deletion);
  }

  private @Nullable Piece readCell(Bytes name, int kind) {
    return kind == RANGE ? readRange(name) : readWritten(name, kind);
  }

  private Atom.Written readWritten(Bytes name, int kind) {
    switch (kind) {
      case PLAIN -> {
        long timestamp = in.readLong();
        return new Atom.Value(name, in.readWithIntLength(), timestamp, 0, 0);
      }
      case DELETED -> {
        long timestamp = in.readLong();
        if (in.readInt() != Integer.BYTES) {
          throw in.damaged("a deleted cell without its time");
        }
        return new Atom.Tombstone(name, timestamp, in.readInt());
      }
      case EXPIRING -> {
        int ttlSeconds = in.readInt();
        int expiresAtSeconds = in.readInt();
        long timestamp = in.readLong();
        if (ttlSeconds <= 0) {
          throw in.damaged("a time to live of " + ttlSeconds);
        }
        return new Atom.Value(
            name, in.readWithIntLength(), timestamp, ttlSeconds, expiresAtSeconds);
      }
      case COUNTER -> {
        long lastDelete = in.readLong();
        long timestamp = in.readLong();
        return new Atom.Counter(name, in.shardsOf(in.readWithIntLength()), timestamp, lastDelete);
      }
      default -> throw in.damaged("a cell of the unknown kind " + kind);
    }
  }
}
