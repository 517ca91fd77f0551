package org.thriftstore.legacy.sstable;

import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.cells.CellDecoder;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.model.Bytes;

/**
 * A row of 0.6 to 2.2, whose entries {@link CellDecoder} describes.
 *
 * <pre>
 * a to hf   size of the rest (an int before d, then a long); a Bloom filter and an index of the
 *           cells, each after its int length; deletion; int count; entries
 * ia to ic  long size of the rest; deletion; int count; entries
 * ja to lb  deletion; entries; an empty name
 * </pre>
 */
final class BodyOfCells implements SstableRows.RowBody {
  private final BoundedInput in;
  private final SstableVersion version;
  private final boolean sized;
  private final CellDecoder cells;
  private long end;

  BodyOfCells(BoundedInput in, SstableVersion version, boolean isSuper) {
    this.in = in;
    this.version = version;
    sized = !version.isAtLeast("ja");
    cells = new CellDecoder(in, isSuper && sized);
  }

  @Override
  public DeletionTime start() {
    if (!sized) {
      return CellDecoder.readDeletion(in);
    }
    long size = version.isAtLeast("d") ? in.readLong() : in.readInt();
    if (size < 0 || size > in.remaining()) {
      throw in.damaged("a row of " + size + " bytes where " + in.remaining() + " are left");
    }
    end = in.position() + size;
    in.limit(end);
    if (!version.isAtLeast("ia")) {
      in.skip(in.readInt());
      in.skip(in.readInt());
    }
    DeletionTime deletion = CellDecoder.readDeletion(in);
    // Cassandra, too, goes by the size when it reads a whole row.
    in.count(in.readInt());
    return deletion;
  }

  @Override
  public @Nullable Piece next() {
    Piece piece = null;
    while (piece == null) {
      if (cells.hasSubcolumn()) {
        return cells.readSubcolumn();
      }
      if (sized && in.position() >= end) {
        if (in.position() > end) {
          throw in.damaged("a row that should end at byte " + end);
        }
        return null;
      }
      Bytes name = in.readWithShortLength();
      if (!sized && name.isEmpty()) {
        return null;
      }
      piece = cells.readEntry(name);
    }
    return piece;
  }
}
