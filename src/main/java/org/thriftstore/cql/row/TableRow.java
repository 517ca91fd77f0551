package org.thriftstore.cql.row;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.CollectionFormat;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.composite.Composites;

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

  /** The column's value. A collection with no elements is null. */
  public @Nullable Bytes value(CqlColumn column, CollectionFormat format) {
    if (column.isInPrimaryKey()) {
      List<Bytes> parts = column.role() == DeclaredColumn.Role.CLUSTERING ? clustering : keyParts;
      return column.position() < parts.size() ? parts.get(column.position()) : null;
    }
    if (column.type() instanceof CollectionType type) {
      List<Bytes> parts = parts(column, type.kind());
      return parts.isEmpty() ? null : format.pack(parts, type);
    }
    Cell cell = cell(column);
    return cell == null ? null : cell.value();
  }

  /** The cell of a column that is neither a collection nor in the primary key. */
  public @Nullable Cell cell(CqlColumn column) {
    return cellsOf(column).cell(column);
  }

  /** A set's members, a list's items, or a map's keys and values in turn. */
  public List<Bytes> parts(CqlColumn column, CollectionType.Kind kind) {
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

  /** The cells of a collection, in the order of their names. */
  public List<Cell> elements(CqlColumn column) {
    return cellsOf(column).elements(column);
  }

  /** A set's member or a map's key. */
  public static Bytes nameOfElement(Cell element) {
    List<Bytes> parts = Composites.split(element.name());
    return parts.get(parts.size() - 1);
  }

  private RowCells cellsOf(CqlColumn column) {
    return column.isStatic() ? statics : own;
  }
}
