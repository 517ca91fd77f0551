package org.thriftstore.legacy.sstable;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.rows.RowDecoder;
import org.thriftstore.legacy.encoding.rows.RowFormat;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.ring.Partitioners;

/**
 * The rows of Data.db. Each is its key, after a two-byte length, and then a {@link RowBody}.
 *
 * <p>Before e, the key under RandomPartitioner is its token in decimal, a colon and the key itself.
 * In 0.6 all that is text, in Java's modified UTF-8.
 */
final class SstableRows implements PieceStream {
  /** What follows a row's key, in one family of versions. */
  interface RowBody {
    /** Reads up to the first cell, and gives the deletion of the whole row. */
    DeletionTime start();

    /** Null at the end of the row. */
    @Nullable Piece next();
  }

  private final SstableFiles files;
  private final OldTable table;
  private final BoundedInput in;
  private final long length;
  private final @Nullable RowIndex index;
  private final RowBody body;
  private long rowEnd;
  private boolean inRow;
  private boolean ended;

  private SstableRows(SstableFiles files, Sstable sstable, OldTable table, LongConsumer bytesRead) {
    this.files = files;
    this.table = table;
    in = files.content(bytesRead);
    length = in.remaining();
    index = files.isCompressed() ? null : new RowIndex(files, length);
    SstableName name = sstable.name();
    if (name.version().isAtLeast("ma")) {
      BoundedInput header =
          new BoundedInput(name.file(SstableName.STATISTICS), sstable.statistics().rowFormat(), 0);
      body = new BodyOfRows(in, new RowDecoder(in, RowFormat.ofSstable(header, table), true));
    } else {
      body = new BodyOfCells(in, name.version(), table.table().isSuper());
    }
  }

  static PieceStream open(Sstable sstable, OldTable table, LongConsumer bytesRead) {
    SstableFiles files = new SstableFiles(sstable.name());
    try {
      return new SstableRows(files, sstable, table, bytesRead);
    } catch (RuntimeException e) {
      files.close();
      throw e;
    }
  }

  @Override
  public @Nullable RowHead nextRow() {
    in.limit(length);
    long start = in.position();
    if (start >= length) {
      finish();
      return null;
    }
    Bytes stored = index == null ? in.readWithShortLength() : readListedKey(index, start);
    inRow = true;
    try {
      return table.head(keyOf(stored), body.start());
    } catch (RequestException e) {
      throw in.misfit("a key (" + e.getMessage() + ")", table.table());
    }
  }

  @Override
  public @Nullable Piece nextPiece() {
    if (!inRow) {
      return null;
    }
    try {
      Piece piece = body.next();
      inRow = piece != null;
      if (!inRow && index != null && in.position() != rowEnd) {
        throw index.mismatch("a row ends at byte " + in.position() + ", and not as listed");
      }
      return piece;
    } catch (RequestException | IndexOutOfBoundsException e) {
      // The table's comparator met a name that is not of its type.
      throw in.misfit("a cell name (" + e.getMessage() + ")", table.table());
    }
  }

  private Bytes readListedKey(RowIndex listed, long start) {
    int keyLength = in.readUnsignedShort();
    Bytes stored = in.readBytes(Math.min(keyLength, Math.max(0, in.remaining())));
    rowEnd = listed.endOf(stored, start);
    in.limit(rowEnd);
    return stored;
  }

  private Bytes keyOf(Bytes stored) {
    SstableVersion version = files.name().version();
    if (version.isAtLeast("e")) {
      return stored;
    }
    Bytes key = version.isAtLeast("b") ? stored : Bytes.utf8(in.textOf(stored));
    if (!table.partitioner().className().equals(Partitioners.RANDOM.className())) {
      return key;
    }
    int digits = 0;
    while (digits < key.length() && Character.isDigit(key.byteAt(digits))) {
      digits++;
    }
    if (digits == 0 || digits == key.length() || key.byteAt(digits) != ':') {
      throw in.misfit("a key that RandomPartitioner did not write", table.table());
    }
    return key.slice(digits + 1, key.length());
  }

  private void finish() {
    if (!ended) {
      ended = true;
      if (in.position() > length) {
        throw in.damaged("more than its stated length");
      }
      in.requireEnd();
      if (index != null) {
        index.requireEnd();
      }
    }
  }

  @Override
  public void close() {
    files.close();
  }
}
