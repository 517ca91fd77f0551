package org.thriftstore.legacy.commitlog;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.cells.CellDecoder;
import org.thriftstore.legacy.encoding.rows.RowDecoder;
import org.thriftstore.legacy.encoding.rows.RowFormat;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.LogPosition;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowPieces;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;

/**
 * Reads a mutation: one key's changes in some tables. {@link CellDecoder} has the entries and the
 * deletions before 3.0. A key has a two-byte length, as text has.
 *
 * <pre>
 * 0.6         keyspace, key as text, int count; for each table its name twice, its kind and two
 *             comparators as text, deletion, int count, entries
 * 0.7 to 1.1  keyspace, key, int count; for each table int id, byte 1, the id again, deletion,
 *             int count, entries
 * 1.2 to 2.2  [before 2.0, keyspace], key, int count; for each table byte 1, 16-byte id, deletion,
 *             int count, ranges (first name, last name, deletion), int count, entries
 * 3.x         varint count; for each table 16-byte id, varint length and key, byte flags (01 empty,
 *             04 deleted, 08 static row, 10 estimate), {@link RowFormat}, [deletion], [static row],
 *             [varint estimate], the items of {@link RowDecoder}
 * </pre>
 */
final class MutationDecoder {
  private static final int EMPTY = 0x01;
  private static final int DELETED = 0x04;
  private static final int HAS_STATIC_ROW = 0x08;
  private static final int HAS_ESTIMATE = 0x10;

  private final Segment segment;
  private final ReleaseLine release;
  private final Function<TableRef, @Nullable OldTable> tables;
  private final BiPredicate<OldTable, LogPosition> wanted;
  private final Consumer<LoggedUpdate> updates;

  MutationDecoder(
      Segment segment,
      Function<TableRef, @Nullable OldTable> tables,
      BiPredicate<OldTable, LogPosition> wanted,
      Consumer<LoggedUpdate> updates) {
    this.segment = segment;
    this.release = segment.release();
    this.tables = tables;
    this.wanted = wanted;
    this.updates = updates;
  }

  void decode(LogPosition position, Bytes mutation) {
    BoundedInput in =
        new BoundedInput(segment.file(), mutation, position.offset() - mutation.length());
    List<LoggedUpdate> decoded = new ArrayList<>();
    try {
      if (release == ReleaseLine.V3) {
        readRows(in, position, decoded);
      } else {
        readCells(in, position, decoded);
      }
    } catch (RequestException | IndexOutOfBoundsException e) {
      throw in.damaged("a key or name that does not fit its table (" + e.getMessage() + ")");
    }
    decoded.forEach(updates);
  }

  private void readCells(BoundedInput in, LogPosition position, List<LoggedUpdate> decoded) {
    String keyspace = release.isAtLeast(ReleaseLine.V2_0) ? "" : in.readText();
    Bytes key = release == ReleaseLine.V0_6 ? Bytes.utf8(in.readText()) : in.readWithShortLength();
    for (int left = in.count(in.readInt()); left > 0; left--) {
      TableRef ref = readTableRef(in, keyspace);
      if (ref == null) {
        continue;
      }
      OldTable table =
          segment.header().isFlushed(ref, position.offset()) ? null : tables.apply(ref);
      table = table != null && wanted.test(table, position) ? table : null;
      if (table == null && left == 1) {
        return;
      }
      DeletionTime deletion = CellDecoder.readDeletion(in);
      List<Piece> pieces = readEntries(in, table);
      if (table != null) {
        decoded.add(update(table, position, table.head(key, deletion), pieces));
      }
    }
  }

  /** Null where the mutation has a place for a table, and nothing in it. */
  private @Nullable TableRef readTableRef(BoundedInput in, String keyspace) {
    if (release == ReleaseLine.V0_6) {
      in.readText();
      String table = in.readText();
      if (table.isEmpty()) {
        return null;
      }
      for (int i = 0; i < 3; i++) {
        in.skip(in.readUnsignedShort());
      }
      return new TableRef.Named(keyspace, table);
    }
    boolean numbered = !release.isAtLeast(ReleaseLine.V1_2);
    in.skip(numbered ? Integer.BYTES : 0);
    if (in.readUnsignedByte() == 0) {
      return null;
    }
    return numbered ? new TableRef.Numbered(in.readInt()) : readId(in);
  }

  private List<Piece> readEntries(BoundedInput in, @Nullable OldTable table) {
    CellDecoder cells =
        new CellDecoder(
            in, table != null && table.table().isSuper() && !release.isAtLeast(ReleaseLine.V2_0));
    List<Piece> pieces = new ArrayList<>();
    for (int left = release.isAtLeast(ReleaseLine.V1_2) ? in.count(in.readInt()) : 0;
        left > 0;
        left--) {
      addIfAny(pieces, cells.readRange(in.readWithShortLength()));
    }
    for (int left = in.count(in.readInt()); left > 0; left--) {
      if (table == null) {
        CellDecoder.skipEntry(in);
        continue;
      }
      addIfAny(pieces, cells.readEntry(in.readWithShortLength()));
      while (cells.hasSubcolumn()) {
        pieces.add(cells.readSubcolumn());
      }
    }
    return pieces;
  }

  private void readRows(BoundedInput in, LogPosition position, List<LoggedUpdate> decoded) {
    for (int left = in.count(in.readVarint()); left > 0; left--) {
      OldTable table = tables.apply(readId(in));
      if (table == null || (left == 1 && !wanted.test(table, position))) {
        return;
      }
      Bytes key = in.readWithVarintLength();
      int flags = in.readUnsignedByte();
      if ((flags & EMPTY) != 0) {
        continue;
      }
      RowFormat format = RowFormat.ofMutation(in, table, (flags & HAS_STATIC_ROW) != 0);
      DeletionTime deletion = (flags & DELETED) != 0 ? format.readDeletion(in) : DeletionTime.NONE;
      RowDecoder rows = new RowDecoder(in, format, false);
      List<Piece> pieces = (flags & HAS_STATIC_ROW) != 0 ? rows.readStaticRow() : new ArrayList<>();
      if ((flags & HAS_ESTIMATE) != 0) {
        in.readVarint();
      }
      for (Piece piece = rows.next(); piece != null; piece = rows.next()) {
        pieces.add(piece);
      }
      if (wanted.test(table, position)) {
        decoded.add(update(table, position, table.head(key, deletion), pieces));
      }
    }
  }

  private LoggedUpdate update(
      OldTable table, LogPosition position, RowHead head, List<Piece> pieces) {
    return new LoggedUpdate(table, position, new RowPieces(segment.file(), head, pieces));
  }

  private static TableRef readId(BoundedInput in) {
    return new TableRef.Identified(new UUID(in.readLong(), in.readLong()));
  }

  private static void addIfAny(List<Piece> pieces, @Nullable Piece piece) {
    if (piece != null) {
      pieces.add(piece);
    }
  }
}
