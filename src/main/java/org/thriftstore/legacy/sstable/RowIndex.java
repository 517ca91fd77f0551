package org.thriftstore.legacy.sstable;

import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/**
 * Index.db, which has each row's key and offset. It is read beside a Data.db that is not
 * compressed, where nothing else would show a file cut between two rows, or bound a row's lengths.
 *
 * <pre>
 * entry  short length, key; long offset; [from ia, int length, an index of the row's cells]
 * </pre>
 *
 * From ma the last two numbers are varints.
 */
final class RowIndex {
  private final BoundedInput in;
  private final SstableName name;
  private final long dataLength;
  private @Nullable Bytes key;
  private long offset;

  RowIndex(SstableFiles files, long dataLength) {
    this.in = files.component(SstableName.INDEX);
    this.name = files.name();
    this.dataLength = dataLength;
    advance();
  }

  /** Checks that a row is the one that the index has next, and tells where it must end. */
  long endOf(Bytes rowKey, long rowOffset) {
    if (offset != rowOffset || !rowKey.equals(key)) {
      throw mismatch("the row at byte " + rowOffset + " is not the one listed");
    }
    advance();
    if (offset <= rowOffset || offset > dataLength) {
      throw mismatch("it has no row at byte " + offset + ", which is listed");
    }
    return offset;
  }

  void requireEnd() {
    if (key != null) {
      throw mismatch("it ends before the last of the rows listed");
    }
  }

  private void advance() {
    if (in.remaining() == 0) {
      key = null;
      offset = dataLength;
      return;
    }
    boolean varints = name.version().isAtLeast("ma");
    key = in.readWithShortLength();
    offset = varints ? in.readVarint() : in.readLong();
    if (name.version().isAtLeast("ia")) {
      in.skip(varints ? in.readVarint() : in.readInt());
    }
  }

  UnreadableFileException mismatch(String what) {
    String packed =
        name.version().isAtLeast("h") ? ", or its " + SstableName.COMPRESSION + " is missing" : "";
    return new UnreadableFileException(
        name.dataFile(),
        what + " in " + in.file().getFileName() + "; one of the two is damaged" + packed);
  }
}
