package org.thriftstore.legacy.encoding.rows;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.model.types.composite.Composites;

/**
 * Gives the parts of a 3.x row their names in our layout.
 *
 * <p>3.x keeps a super column as a row with a map whose name is empty. It keeps any other compact
 * table as a row for each cell, but for the declared columns, which are static.
 */
final class CellNames {
  private final Table table;
  private final boolean compound;
  private final boolean columnNames;
  private final List<Bytes> staticPrefix;
  private final boolean hasStatics;

  CellNames(OldTable stored, int clusteringCount) {
    table = stored.table();
    compound = isCompound(table);
    columnNames = hasColumnNames(stored, clusteringCount);
    staticPrefix = Collections.nCopies(clusteringCount, Bytes.EMPTY);
    hasStatics =
        isCql() && table.columns().stream().anyMatch(it -> it.role() == DeclaredColumn.Role.STATIC);
  }

  static List<DataType> clusteringTypes(OldTable stored) {
    Table table = stored.table();
    List<DataType> components = table.comparator().components();
    return switch (table.layout()) {
      case CQL, SUPER -> components.subList(0, stored.columnComponent());
      case DENSE, FLAT -> isCompound(table) ? components : List.of(table.comparator());
    };
  }

  /** Whether a row has several cells, each named after its column. */
  static boolean hasColumnNames(OldTable stored, int clusteringCount) {
    return isCompound(stored.table())
        && clusteringCount < stored.table().comparator().components().size();
  }

  /** Not so if the one clustering column is itself a composite. */
  private static boolean isCompound(Table table) {
    return table.comparator() instanceof CompositeType
        && table.columns().stream()
            .noneMatch(
                it ->
                    it.role() == DeclaredColumn.Role.CLUSTERING
                        && it.type().equals(table.comparator()));
  }

  boolean isCql() {
    return table.layout() == Layout.CQL;
  }

  /** Whether each row, but for the static one, is a single cell. */
  boolean isOneCellPerRow() {
    return !columnNames;
  }

  /** The start of the names in a row. A null clustering is the static row's. */
  Bytes prefix(@Nullable List<Bytes> clustering) {
    if (clustering == null) {
      return isCql() ? Composites.build(true, staticPrefix, Composites.End.EXACT) : Bytes.EMPTY;
    }
    if (compound) {
      return Composites.build(false, clustering, Composites.End.EXACT);
    }
    return clustering.isEmpty() ? Bytes.EMPTY : clustering.get(0);
  }

  Bytes cell(Bytes prefix, boolean isStatic, Bytes column) {
    if (isStatic && !isCql()) {
      return column;
    }
    return columnNames ? append(prefix, column) : prefix;
  }

  /** The start of the names in a multi-cell column. */
  Bytes elements(Bytes prefix, Bytes column) {
    return table.isSuper() ? prefix : append(prefix, column);
  }

  static Bytes append(Bytes prefix, Bytes component) {
    if (component.length() > Composites.MAX_COMPONENT_BYTES) {
      throw RequestException.invalid("a part of a name has " + component.length() + " bytes");
    }
    BytesBuilder name = new BytesBuilder(prefix.length() + component.length() + 3);
    return Bytes.wrap(
        name.add(prefix).addShort(component.length()).add(component).addByte(0).array());
  }

  static NameRange startingWith(Bytes prefix) {
    return Composites.startingWith(Composites.isStatic(prefix), Composites.split(prefix));
  }

  /**
   * The place before or after the rows that start with these values.
   *
   * @param whole whether the values are all of a name, though the table allows more
   */
  Atom.Boundary boundary(List<Bytes> values, boolean whole, boolean after, DeletionTime deletion) {
    if (values.isEmpty() && !after && hasStatics) {
      // A range of rows never takes in the static cells.
      return new Atom.Boundary(
          Composites.build(true, staticPrefix, Composites.End.AFTER), true, deletion);
    }
    Bytes name =
        compound && !whole
            ? Composites.build(false, values, after ? Composites.End.AFTER : Composites.End.BEFORE)
            : prefix(values);
    // An empty value of the only clustering column comes before every name that we can have.
    return new Atom.Boundary(name, after && (values.isEmpty() || !name.isEmpty()), deletion);
  }
}
