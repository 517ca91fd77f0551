package org.thriftstore.legacy.merge;

import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

/** Which of a source's pieces belong to a table as it is now. */
final class Admission {
  private final Table table;
  private final DataType names;
  private final boolean system;
  private final boolean mayDrop;
  private final int columnComponent;
  private final Set<Bytes> multiCellColumns;

  Admission(OldTable stored) {
    table = stored.table();
    system = stored.isSystem();
    mayDrop =
        table.layout() == Layout.CQL
            && (system || table.isCounter() || !table.droppedColumns().isEmpty());
    names = stored.table().comparator();
    columnComponent = stored.columnComponent();
    multiCellColumns =
        Iterables.getLast(names.components()) instanceof ColumnToCollectionType multiCell
            ? multiCell.columns().keySet()
            : Set.of();
  }

  /** Whether it is a cell from before its column was dropped, or an element of one that is gone. */
  boolean isDropped(Piece piece) {
    if (!mayDrop || !(piece instanceof Atom.Written cell)) {
      return false;
    }
    List<Bytes> parts = partsOf(cell.name());
    if (parts.size() <= columnComponent) {
      return false;
    }
    Bytes column = parts.get(columnComponent);
    if (column.isEmpty() && table.isCounter()) {
      // 1.2 and early 2.0 write row markers among counters, where our tables can have none.
      return true;
    }
    Long droppedAt = table.droppedColumns().get(column);
    boolean stray = parts.size() > columnComponent + 1 && !multiCellColumns.contains(column);
    return droppedAt == null ? stray && system : stray || cell.timestamp() <= droppedAt;
  }

  /** Refuses what could not be ordered or stored. */
  void check(Piece piece, Path file) {
    if (piece instanceof Piece.DeletedRange deleted) {
      checkName(deleted.range().start(), file);
      checkName(deleted.range().end(), file);
      return;
    }
    Bytes name = ((Atom) piece).name();
    checkName(name, file);
    if (piece instanceof Atom.Written && name.isEmpty()) {
      throw misfit(file, "a cell with no name");
    }
    if (table.isCounter() ? piece instanceof Atom.Value : piece instanceof Atom.Counter) {
      throw misfit(file, table.isCounter() ? "a cell that is no counter" : "a counter");
    }
  }

  private void checkName(Bytes name, Path file) {
    try {
      if (!name.isEmpty()) {
        names.validate(name);
      }
    } catch (RequestException e) {
      if (!isOnlyBadText(name)) {
        Bytes shown = name.slice(0, Math.min(name.length(), 40));
        throw misfit(file, "the cell name " + shown + " (" + e.getMessage() + ")");
      }
    }
  }

  /** Early releases let malformed text in. It is ordered as bytes, so it can stay. */
  private boolean isOnlyBadText(Bytes name) {
    if (!(names instanceof CompositeType)) {
      return isText(names);
    }
    Bytes blanked = Bytes.wrap(name.toArray());
    List<Bytes> parts = partsOf(blanked);
    List<DataType> types = names.components();
    for (int i = 0; i < Math.min(parts.size(), types.size()); i++) {
      Bytes part = parts.get(i);
      // The name of a column also says how an element after it is ordered.
      if (isText(types.get(i)) && !(table.layout() == Layout.CQL && i == columnComponent)) {
        Arrays.fill(part.array(), part.offset(), part.offset() + part.length(), (byte) ' ');
      }
    }
    try {
      names.validate(blanked);
      return true;
    } catch (RequestException e) {
      return false;
    }
  }

  private static boolean isText(DataType type) {
    return type.unreversed().equals(Types.UTF8) || type.unreversed().equals(Types.ASCII);
  }

  /** None, if it is no composite. */
  private static List<Bytes> partsOf(Bytes name) {
    try {
      return Composites.split(name);
    } catch (IndexOutOfBoundsException e) {
      return List.of();
    }
  }

  private UnreadableFileException misfit(Path file, String what) {
    return UnreadableFileException.misfit(file, what, table);
  }
}
