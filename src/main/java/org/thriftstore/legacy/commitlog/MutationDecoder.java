package org.thriftstore.legacy.commitlog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.cells.CellDecoder;
import org.thriftstore.legacy.encoding.rows.RowDecoder;
import org.thriftstore.legacy.encoding.rows.RowFormat;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.ReleaseLine;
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
public final class MutationDecoder {
  private static final int EMPTY = 0x01;
  private static final int DELETED = 0x04;
  private static final int HAS_STATIC_ROW = 0x08;
  private static final int HAS_ESTIMATE = 0x10;

  private static final int ID_BYTES = 16;

  private final Path file;
  private final ReleaseLine release;
  private final Function<TableRef, @Nullable OldTable> tables;
  private final BiConsumer<OldTable, RowPieces> updates;

  /**
   * Prepares to read what that release wrote.
   *
   * @param tables null for a table to pass over, whose changes need fit no schema
   */
  public MutationDecoder(
      Path file,
      ReleaseLine release,
      Function<TableRef, @Nullable OldTable> tables,
      BiConsumer<OldTable, RowPieces> updates) {
    this.file = file;
    this.release = release;
    this.tables = tables;
    this.updates = updates;
  }

  /** Reads one mutation, which lies at that offset of the file. */
  public void decode(Bytes mutation, long offset) {
    BoundedInput in = new BoundedInput(file, mutation, offset);
    fitting(
        in,
        () -> {
          if (release == ReleaseLine.V3) {
            readRows(in, mutation);
          } else {
            readCells(in, true);
          }
        });
  }

  /** Reads a logged batch from before 3.0: an int count, and mutations with nothing between. */
  public void decodeBatch(Bytes batch) {
    BoundedInput in = new BoundedInput(file, batch, 0);
    for (int left = in.count(in.readInt()); left > 0; left--) {
      fitting(in, () -> readCells(in, false));
    }
  }

  private static void fitting(BoundedInput in, Runnable reading) {
    try {
      reading.run();
    } catch (RequestException | IndexOutOfBoundsException e) {
      throw in.damaged("a key or name that does not fit its table (" + e.getMessage() + ")");
    }
  }

  private void readCells(BoundedInput in, boolean isAlone) {
    String keyspace = release.isAtLeast(ReleaseLine.V2_0) ? "" : in.readText();
    Bytes key = release == ReleaseLine.V0_6 ? Bytes.utf8(in.readText()) : in.readWithShortLength();
    for (int left = in.count(in.readInt()); left > 0; left--) {
      TableRef ref = readTableRef(in, keyspace);
      if (ref == null) {
        continue;
      }
      OldTable table = tables.apply(ref);
      if (table == null && left == 1 && isAlone) {
        return;
      }
      DeletionTime deletion = CellDecoder.readDeletion(in);
      List<Piece> pieces = readEntries(in, table);
      if (table != null) {
        updates.accept(table, new RowPieces(file, table.head(key, deletion), pieces));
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

  private void readRows(BoundedInput in, Bytes mutation) {
    int count = in.count(in.readVarint());
    while (count > 0 && in.remaining() > 0) {
      OldTable table = tables.apply(readId(in));
      int keyAt = mutation.length() - (int) in.remaining();
      if (table != null) {
        readPartition(in, table);
      } else if (count == 1) {
        return;
      } else {
        in.readWithVarintLength();
        int next = mutation.length() - (int) in.remaining();
        in.skip(nextTable(mutation, next, mutation.slice(keyAt, next)) - next);
      }
    }
  }

  /**
   * Where the next wanted table starts, or else the end. Rows cannot be measured without their
   * types, which a dropped table no longer has, but each id is followed by the same key.
   */
  private int nextTable(Bytes mutation, int from, Bytes framedKey) {
    for (int at = from; at + ID_BYTES + framedKey.length() < mutation.length(); at++) {
      if (mutation.byteAt(at + ID_BYTES) == framedKey.byteAt(0)
          && mutation.slice(at + ID_BYTES, mutation.length()).startsWith(framedKey)
          && tables.apply(
                  new TableRef.Identified(
                      new UUID(mutation.longAt(at), mutation.longAt(at + Long.BYTES))))
              != null) {
        return at;
      }
    }
    return mutation.length();
  }

  private void readPartition(BoundedInput in, OldTable table) {
    Bytes key = in.readWithVarintLength();
    int flags = in.readUnsignedByte();
    if ((flags & EMPTY) != 0) {
      return;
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
    updates.accept(table, new RowPieces(file, table.head(key, deletion), pieces));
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
