package org.thriftstore.legacy.merge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowPieces;

/** Puts changes to any number of tables in order, in bounded memory, by way of scratch files. */
public final class RowSorter implements AutoCloseable {
  private static final long DEFAULT_BUDGET_BYTES = 32 << 20;

  private record Sorting(Admission admission, RowBuffer buffer, List<Run> runs) {}

  private final Path scratch;
  private final long budgetBytes;
  private final Map<UUID, Sorting> tables = new HashMap<>();
  private long heldBytes;

  public RowSorter(Path scratch) {
    this(scratch, DEFAULT_BUDGET_BYTES);
  }

  RowSorter(Path scratch, long budgetBytes) {
    this.scratch = scratch;
    this.budgetBytes = budgetBytes;
  }

  /** Adds a change, whose boundaries, if it has any, come in their order. */
  public void add(OldTable table, RowPieces update) {
    Sorting sorting = sortingOf(table);
    RangesOfBoundaries ranges = new RangesOfBoundaries();
    List<Piece> pieces = new ArrayList<>(update.pieces().size());
    for (Piece given : update.pieces()) {
      Piece piece = ranges.convert(given);
      if (piece != null && !sorting.admission.isDropped(piece)) {
        sorting.admission.check(piece, update.file());
        pieces.add(piece);
      }
    }
    RowPieces admitted = new RowPieces(update.file(), update.head(), pieces);
    sorting.buffer.add(admitted);
    heldBytes += RowBuffer.heapBytes(admitted);
    if (heldBytes > budgetBytes) {
      tables.values().forEach(this::spill);
      heldBytes = 0;
    }
  }

  /** Adds all of a source, a part of a row at a time. */
  void addAll(OldTable table, PieceStream source, Path file) {
    for (RowHead head = source.nextRow(); head != null; head = source.nextRow()) {
      RangesOfBoundaries ranges = new RangesOfBoundaries();
      List<Piece> pieces = new ArrayList<>();
      long bytes = 0;
      for (Piece given = source.nextPiece(); given != null; given = source.nextPiece()) {
        Piece piece = ranges.convert(given);
        if (piece != null) {
          pieces.add(piece);
          bytes += RowBuffer.heapBytes(piece);
        }
        if (bytes > budgetBytes / 8) {
          add(table, new RowPieces(file, head, pieces));
          pieces.clear();
          bytes = 0;
        }
      }
      add(table, new RowPieces(file, head, pieces));
    }
  }

  /** What was added for the table so far. The sources last until this is closed. */
  public List<PieceSource> sources(OldTable table) {
    Sorting sorting = sortingOf(table);
    spill(sorting);
    return List.copyOf(sorting.runs);
  }

  @Override
  public void close() {
    tables.values().forEach(it -> it.runs.forEach(Run::delete));
    tables.clear();
  }

  private Sorting sortingOf(OldTable table) {
    return tables.computeIfAbsent(
        table.table().id(),
        id -> new Sorting(new Admission(table), new RowBuffer(table), new ArrayList<>()));
  }

  private void spill(Sorting sorting) {
    if (!sorting.buffer.isEmpty()) {
      sorting.runs.add(sorting.buffer.spill(scratch));
    }
  }

  /** A boundary means nothing once it is parted from the next, so each pair becomes a range. */
  private static final class RangesOfBoundaries {
    private Atom.@Nullable Boundary last;

    @Nullable Piece convert(Piece piece) {
      if (!(piece instanceof Atom.Boundary boundary)) {
        return piece;
      }
      Atom.Boundary start = last;
      last = boundary;
      return start == null || start.deletion().isNone()
          ? null
          : new Piece.DeletedRange(start.upTo(boundary), start.deletion());
    }
  }
}
