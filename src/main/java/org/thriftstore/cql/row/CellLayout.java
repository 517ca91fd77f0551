package org.thriftstore.cql.row;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.model.types.composite.Composites.End;

/**
 * The row keys and cell names of one table. In a CQL table a name is the clustering values, the
 * column's name and perhaps an element's; a static cell has a marker and empty clustering values.
 */
public final class CellLayout {
  /** The longest key, cell name, indexed value or element of a collection. */
  public static final int MAX_BYTES = 0xFFFF;

  private final CqlView view;
  private final boolean compound;
  private final boolean compositeKey;
  private final List<Bytes> staticPrefix;
  private final Map<Bytes, CqlColumn> columnsByStoredName;

  public CellLayout(Table table) {
    view = new CqlView(table);
    compound = view.isCompound();
    compositeKey = view.hasCompositeKey();
    staticPrefix = Collections.nCopies(view.clustering().size(), Bytes.EMPTY);
    DataType nameType = view.columnNameType();
    columnsByStoredName = nameType == null ? new HashMap<>() : new TreeMap<>(nameType);
    for (CqlColumn column : Iterables.concat(view.statics(), view.regulars())) {
      columnsByStoredName.put(column.storedName(), column);
    }
  }

  public CqlView view() {
    return view;
  }

  public Table table() {
    return view.table();
  }

  /** Joins the parts of a partition key, and allows the empty key. */
  public Bytes joinKey(List<Bytes> parts) {
    return compositeKey ? Composites.build(false, parts, End.EXACT) : parts.get(0);
  }

  /** The key of a partition that can be read or written. */
  public Bytes key(List<Bytes> parts) {
    Bytes key = joinKey(parts);
    if (key.isEmpty()) {
      throw invalid("Key may not be empty");
    }
    if (key.length() > MAX_BYTES) {
      throw invalid("Key length of " + key.length() + " is longer than maximum of " + MAX_BYTES);
    }
    return key;
  }

  List<Bytes> splitKey(Bytes key) {
    return compositeKey ? Composites.split(key) : List.of(key);
  }

  /** The cell that keeps an inserted row alive while its other columns are null. */
  public Bytes rowMarker(List<Bytes> clustering) {
    return checked(Composites.build(false, with(clustering, Bytes.EMPTY), End.EXACT));
  }

  /** The cell of a column that is not multi-cell. A static column ignores the clustering. */
  public Bytes cellName(List<Bytes> clustering, CqlColumn column) {
    if (view.isDense()) {
      return checked(bound(clustering, End.EXACT));
    }
    return compound
        ? checked(Composites.build(column.isStatic(), path(clustering, column), End.EXACT))
        : column.storedName();
  }

  public Bytes elementName(List<Bytes> clustering, CqlColumn column, Bytes element) {
    return checked(
        Composites.build(column.isStatic(), with(path(clustering, column), element), End.EXACT));
  }

  /** The cells of a multi-cell column. */
  public NameRange elements(List<Bytes> clustering, CqlColumn column) {
    NameRange range = Composites.startingWith(column.isStatic(), path(clustering, column));
    checked(range.start());
    return range;
  }

  /** The rows whose clustering starts with these values; with none, the whole partition. */
  public NameRange rows(List<Bytes> prefix) {
    return prefix.isEmpty()
        ? NameRange.ALL
        : NameRange.closed(checked(bound(prefix, End.BEFORE)), bound(prefix, End.AFTER));
  }

  /** The static cells, which come before every row. */
  public NameRange statics() {
    return NameRange.closed(Bytes.EMPTY, Composites.build(true, staticPrefix, End.AFTER));
  }

  /**
   * The place before or after the rows that start with these values. Where names are not composites
   * it is the name itself, so a range must also say whether it includes its bound.
   */
  public Bytes bound(List<Bytes> prefix, End end) {
    if (prefix.isEmpty()) {
      return Bytes.EMPTY;
    }
    return compound ? Composites.build(false, prefix, end) : prefix.get(0);
  }

  /** The clustering values of a cell. A Thrift client may have left the last ones out. */
  public List<Bytes> clusteringOf(Bytes cellName) {
    return clusteringIn(split(cellName));
  }

  public boolean isStatic(Bytes cellName) {
    return table().layout() == Layout.CQL && Composites.isStatic(cellName);
  }

  List<Bytes> split(Bytes cellName) {
    return compound ? Composites.split(cellName) : List.of(cellName);
  }

  List<Bytes> clusteringIn(List<Bytes> nameParts) {
    return nameParts.subList(0, Math.min(nameParts.size(), staticPrefix.size()));
  }

  /** The column that a cell belongs to, or null for a row marker or an undeclared name. */
  @Nullable CqlColumn columnIn(List<Bytes> nameParts) {
    if (view.isDense()) {
      return view.compactValue();
    }
    int place = staticPrefix.size();
    return place < nameParts.size() ? columnsByStoredName.get(nameParts.get(place)) : null;
  }

  /** Whether the cell was written before its column was dropped. */
  boolean isDropped(Cell cell, List<Bytes> nameParts) {
    Map<Bytes, Long> dropped = table().droppedColumns();
    if (dropped.isEmpty() || nameParts.size() <= staticPrefix.size()) {
      return false;
    }
    Long droppedAt = dropped.get(nameParts.get(staticPrefix.size()));
    return droppedAt != null && (table().isCounter() || cell.timestamp() <= droppedAt);
  }

  public boolean isSameRow(List<Bytes> left, List<Bytes> right) {
    if (left.size() != right.size()) {
      return false;
    }
    for (int i = left.size() - 1; i >= 0; i--) {
      if (view.clustering().get(i).type().compare(left.get(i), right.get(i)) != 0) {
        return false;
      }
    }
    return true;
  }

  private List<Bytes> path(List<Bytes> clustering, CqlColumn column) {
    return with(column.isStatic() ? staticPrefix : clustering, column.storedName());
  }

  private static List<Bytes> with(List<Bytes> prefix, Bytes last) {
    List<Bytes> parts = new ArrayList<>(prefix.size() + 1);
    parts.addAll(prefix);
    parts.add(last);
    return parts;
  }

  private static Bytes checked(Bytes name) {
    if (name.isEmpty()) {
      throw invalid("Invalid empty value for clustering column of COMPACT TABLE");
    }
    if (name.length() > MAX_BYTES) {
      throw invalid(
          "The sum of all clustering columns is too long (%d > %d)"
              .formatted(name.length(), MAX_BYTES));
    }
    return name;
  }
}
