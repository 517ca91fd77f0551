package org.thriftstore.legacy.encoding.rows;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.Shards;
import org.thriftstore.model.Bytes;

/**
 * Reads the rows of one 3.x partition as cells and deletions, in our order. Numbers are varints,
 * and timestamps, times and ttls count from the bases in the {@link RowFormat}.
 *
 * <pre>
 * item        byte flags: 01 the partition ends, 02 marker, 04 has a timestamp, 08 has a ttl,
 *             10 deleted, 20 has every column, 40 multi-cell columns have deletions, 80 a byte of
 *             flags follows (01 static)
 * marker      byte kind, short count, clustering, sizes, the deletion that it ends or starts, or both
 * row         clustering unless static, sizes, [timestamp [ttl, expires at]], [deletion], [columns],
 *             then for each column a cell, or [deletion] count and cells
 * sizes       only in an SSTable: of the rest of this item, and of the item before
 * clustering  for each 32 values two bits each (1 empty, 2 null), then the values that are neither
 * columns     of under 64, a bit for each that is missing; otherwise how many are missing, and the
 *             indexes of those or of the rest, whichever are fewer
 * cell        byte flags: 01 deleted, 02 expiring, 04 empty, 08 the row's timestamp, 10 the row's
 *             ttl; [timestamp], [deleted or expires at], [ttl], [length, element], [value]
 * </pre>
 */
public final class RowDecoder {
  private static final int END = 0x01;
  private static final int MARKER = 0x02;
  private static final int HAS_TIMESTAMP = 0x04;
  private static final int HAS_TTL = 0x08;
  private static final int HAS_DELETION = 0x10;
  private static final int HAS_ALL_COLUMNS = 0x20;
  private static final int HAS_COLUMN_DELETIONS = 0x40;
  private static final int MORE_FLAGS = 0x80;
  private static final int STATIC = 0x01;

  private static final int CELL_DELETED = 0x01;
  private static final int CELL_EXPIRING = 0x02;
  private static final int CELL_EMPTY = 0x04;
  private static final int CELL_ROW_TIMESTAMP = 0x08;
  private static final int CELL_ROW_TTL = 0x10;

  private static final int NEVER = Integer.MAX_VALUE;

  private final BoundedInput in;
  private final RowFormat format;
  private final boolean sized;
  private final CellNames names;
  private final ItemHeads heads;
  private final Interleaver out;
  private final boolean counters;
  private final boolean inNameOrder;

  private boolean ended;
  private boolean rangeOpen;
  private boolean inRow;
  private int flags;
  private boolean isStatic;
  private long itemEnd;
  private Bytes prefix = Bytes.EMPTY;
  private long rowTimestamp;
  private int rowTtl;
  private int rowExpiresAt;
  private List<RowFormat.ColumnFormat> columns = List.of();
  private int nextColumn;
  private Bytes elements = Bytes.EMPTY;
  private int elementsLeft;

  /** With {@code sized}, it reads an SSTable. */
  public RowDecoder(BoundedInput in, RowFormat format, boolean sized) {
    this.in = in;
    this.format = format;
    this.sized = sized;
    names = new CellNames(format.table(), format.clusteringWidths().size());
    heads = new ItemHeads(in, format);
    inNameOrder = format.isInNameOrder();
    out = new Interleaver(format.table().table().comparator());
    counters = format.table().table().isCounter();
  }

  /** Reads the static row, which comes first if it is there at all. */
  public List<Piece> readStaticRow() {
    List<Piece> pieces = new ArrayList<>();
    do {
      step();
      for (Piece piece = out.poll(); piece != null; piece = out.poll()) {
        pieces.add(piece);
      }
    } while (inRow);
    return pieces;
  }

  /** Null at the end of a partition. The call after that starts on another. */
  public @Nullable Piece next() {
    while (true) {
      Piece piece = out.poll();
      if (piece != null) {
        return piece;
      }
      if (ended) {
        ended = false;
        return null;
      }
      step();
    }
  }

  private void step() {
    if (!inRow) {
      readItem();
    } else if (elementsLeft > 0) {
      elementsLeft--;
      RowFormat.ColumnFormat column = columns.get(nextColumn - 1);
      Atom.Written cell = readCell(column, elements);
      if (column.wanted()) {
        out.add(cell);
      }
    } else if (nextColumn < columns.size()) {
      startMultiCell(columns.get(nextColumn++));
    } else {
      inRow = false;
      checkSize();
      // The declared columns of a compact table wait for their places among its other cells.
      if (!names.isOneCellPerRow()) {
        out.release();
      }
    }
  }

  private void readItem() {
    flags = in.readUnsignedByte();
    if ((flags & END) != 0) {
      if (flags != END || rangeOpen) {
        throw in.damaged(rangeOpen ? "a range deletion with no end" : "unknown flags");
      }
      out.release();
      ended = true;
      return;
    }
    isStatic = (flags & MORE_FLAGS) != 0 && (in.readUnsignedByte() & STATIC) != 0;
    if ((flags & MARKER) != 0) {
      readMarker();
    } else {
      prefix = names.prefix(isStatic ? null : heads.readClustering());
      readSize();
      readRow();
    }
  }

  private void readMarker() {
    ItemHeads.Bound bound = heads.readBound();
    readSize();
    DeletionTime deletion = format.readDeletion(in);
    if (bound.ends() && bound.starts()) {
      deletion = format.readDeletion(in);
    }
    checkSize();
    rangeOpen = bound.starts();
    out.add(
        names.boundary(
            bound.values(),
            bound.whole(),
            bound.after(),
            rangeOpen ? deletion : DeletionTime.NONE));
  }

  private void readRow() {
    boolean live = (flags & HAS_TIMESTAMP) != 0;
    boolean expiring = live && (flags & HAS_TTL) != 0;
    rowTimestamp = live ? format.readTimestamp(in) : Long.MIN_VALUE;
    rowTtl = expiring ? format.readTtl(in) : 0;
    rowExpiresAt = expiring ? format.readSeconds(in) : NEVER;
    DeletionTime deletion =
        (flags & HAS_DELETION) != 0 ? format.readDeletion(in) : DeletionTime.NONE;
    columns =
        (flags & HAS_ALL_COLUMNS) != 0 ? format.columns(isStatic) : heads.readColumns(isStatic);
    nextColumn = 0;
    inRow = true;
    if (names.isOneCellPerRow() && !isStatic) {
      readOnlyCell(deletion);
      return;
    }
    if (!deletion.isNone() && !names.isOneCellPerRow()) {
      out.add(new Piece.DeletedRange(CellNames.startingWith(prefix), deletion));
    }
    if (live && names.isCql() && !isStatic && !counters) {
      out.hold(
          cell(
              CellNames.append(prefix, Bytes.EMPTY),
              Bytes.EMPTY,
              rowTimestamp,
              rowTtl,
              rowExpiresAt));
    }
    while (nextColumn < columns.size() && !columns.get(nextColumn).multiCell()) {
      RowFormat.ColumnFormat column = columns.get(nextColumn++);
      Atom.Written cell = readCell(column, names.cell(prefix, isStatic, column.name()));
      if (column.wanted()) {
        out.hold(cell);
      }
    }
    if (!inNameOrder) {
      out.sortHeld();
    }
  }

  private void readOnlyCell(DeletionTime deletion) {
    Atom.Written only =
        deletion.isNone()
            ? null
            : new Atom.Tombstone(prefix, deletion.timestamp(), deletion.deletedAtSeconds());
    if (columns.size() > 1 || (!columns.isEmpty() && columns.get(0).multiCell())) {
      throw in.misfit("several columns in a row", format.table().table());
    }
    if (!columns.isEmpty()) {
      Atom.Written cell = readCell(columns.get(nextColumn++), prefix);
      only = deletion.deletes(cell.timestamp()) ? only : cell;
    }
    if (only != null) {
      out.add(only);
    }
  }

  private void startMultiCell(RowFormat.ColumnFormat column) {
    elements = names.elements(prefix, column.name());
    DeletionTime deletion =
        (flags & HAS_COLUMN_DELETIONS) != 0 ? format.readDeletion(in) : DeletionTime.NONE;
    if (!deletion.isNone() && column.wanted()) {
      out.add(new Piece.DeletedRange(CellNames.startingWith(elements), deletion));
    }
    elementsLeft = in.count(in.readVarint());
  }

  private Atom.Written readCell(RowFormat.ColumnFormat column, Bytes name) {
    int kind = in.readUnsignedByte();
    long timestamp = (kind & CELL_ROW_TIMESTAMP) != 0 ? rowTimestamp : format.readTimestamp(in);
    int seconds = rowExpiresAt;
    int ttl = rowTtl;
    if ((kind & CELL_ROW_TTL) == 0) {
      seconds = (kind & (CELL_DELETED | CELL_EXPIRING)) != 0 ? format.readSeconds(in) : NEVER;
      ttl = (kind & CELL_EXPIRING) != 0 ? format.readTtl(in) : 0;
    }
    Bytes fullName = column.multiCell() ? CellNames.append(name, in.readWithVarintLength()) : name;
    Bytes value = (kind & CELL_EMPTY) != 0 ? Bytes.EMPTY : RowFormat.readValue(in, column.width());
    return cell(fullName, value, timestamp, ttl, seconds);
  }

  private Atom.Written cell(Bytes name, Bytes value, long timestamp, int ttl, int seconds) {
    if (ttl < 0) {
      throw in.damaged("a time to live of " + ttl);
    }
    if (ttl == 0 && seconds != NEVER) {
      return new Atom.Tombstone(name, timestamp, seconds);
    }
    if (counters) {
      Shards shards = value.isEmpty() ? new Shards(List.of()) : in.shardsOf(value);
      return new Atom.Counter(name, shards, timestamp, Long.MIN_VALUE);
    }
    return new Atom.Value(name, value, timestamp, ttl, ttl == 0 ? 0 : seconds);
  }

  private void readSize() {
    if (sized) {
      long size = in.readVarint();
      itemEnd = in.position() + size;
      in.readVarint();
    }
  }

  private void checkSize() {
    if (sized && in.position() != itemEnd) {
      throw in.damaged("a row that should end at byte " + itemEnd);
    }
  }
}
