package org.thriftstore.cql.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.types.collection.CollectionFormat;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.model.types.tuple.FieldsType;
import org.thriftstore.model.types.tuple.UserType;

/**
 * One row, with its partition's static values.
 *
 * @param clustering empty in the row that stands for a partition with only static values
 * @param firstCellName the first that was read of the row's own cells, or empty if it has none
 */
public record TableRow(
    Bytes key,
    List<Bytes> keyParts,
    List<Bytes> clustering,
    Bytes firstCellName,
    RowCells statics,
    RowCells own) {

  /** The column's value. A multi-cell one without cells is null, and only its format varies. */
  public @Nullable Bytes value(CqlColumn column, CollectionFormat format) {
    if (column.isInPrimaryKey()) {
      List<Bytes> parts = column.role() == DeclaredColumn.Role.CLUSTERING ? clustering : keyParts;
      return column.position() < parts.size() ? parts.get(column.position()) : null;
    }
    if (column.isMultiCell()) {
      if (elements(column).isEmpty()) {
        return null;
      }
      return column.type() instanceof CollectionType type
          ? format.pack(parts(column), type)
          : fields(column, (UserType) column.type());
    }
    Cell cell = cell(column);
    return cell == null ? null : cell.value();
  }

  /** The cell of a column that is neither multi-cell nor in the primary key. */
  public @Nullable Cell cell(CqlColumn column) {
    return cellsOf(column).cell(column);
  }

  /** A set's members, a list's items, or a map's keys and values in turn. */
  public List<Bytes> parts(CqlColumn column) {
    CollectionType type = (CollectionType) column.type().unreversed();
    if (!column.isMultiCell()) {
      Bytes whole = value(column, CollectionFormat.NATIVE);
      return whole == null ? List.of() : type.split(whole);
    }
    CollectionType.Kind kind = type.kind();
    List<Bytes> parts = new ArrayList<>();
    for (Cell element : elements(column)) {
      if (kind != CollectionType.Kind.LIST) {
        parts.add(nameOfElement(element));
      }
      if (kind != CollectionType.Kind.SET) {
        parts.add(element.value());
      }
    }
    return parts;
  }

  private Bytes fields(CqlColumn column, UserType type) {
    @Nullable Bytes[] fields = new Bytes[type.fieldTypes().size()];
    for (Cell field : elements(column)) {
      int place = nameOfElement(field).unsignedShortAt(0);
      // A read that was planned before ALTER TYPE may meet a later field.
      if (place < fields.length) {
        fields[place] = field.value();
      }
    }
    return FieldsType.join(Arrays.asList(fields));
  }

  /** The cells of a multi-cell column, in the order of their names. */
  public List<Cell> elements(CqlColumn column) {
    return cellsOf(column).elements(column);
  }

  private static Bytes nameOfElement(Cell element) {
    List<Bytes> parts = Composites.split(element.name());
    return parts.get(parts.size() - 1);
  }

  private RowCells cellsOf(CqlColumn column) {
    return column.isStatic() ? statics : own;
  }
}
