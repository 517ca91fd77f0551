package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;
import static org.thriftstore.model.RequestException.plainlyInvalid;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.store.Store;

/**
 * A table as one Thrift request sees it: the checks of its keys, names and values, and the cell
 * names that they stand for. Wherever a method takes a {@code parent}, it is the super column that
 * holds the names, or null for the row's own columns or super columns.
 */
public final class ThriftTable {
  private static final int MAX_BYTES = 0xFFFF;

  private final Table table;
  private final Store store;
  private final boolean classic;
  private @Nullable Map<Bytes, DeclaredColumn> declared;

  private ThriftTable(Table table, Store store, boolean classic) {
    this.table = table;
    this.store = store;
    this.classic = classic;
  }

  /**
   * Finds a table on which the session has the permission.
   *
   * @param classic whether to check names as Cassandra 0.6 did, to which any bytes were ASCII
   */
  public static ThriftTable open(
      Session session, String keyspace, String name, Permission permission, boolean classic) {
    Table table = session.table(keyspace, name, permission);
    return new ThriftTable(table, session.storeOf(table), classic);
  }

  public Table table() {
    return table;
  }

  Store store() {
    return store;
  }

  /** Checks that the table holds counters, or that it does not. */
  public void requireCounters(boolean counters) {
    if (table.isCounter() != counters) {
      throw plainlyInvalid(
          "invalid operation for %scommutative columnfamily %s"
              .formatted(counters ? "non " : "", table.name()));
    }
  }

  void checkKey(Bytes key) {
    if (key.isEmpty()) {
      throw plainlyInvalid("Key may not be empty");
    }
    if (key.length() > MAX_BYTES) {
      throw plainlyInvalid(
          "Key length of " + key.length() + " is longer than maximum of " + MAX_BYTES);
    }
    table.keyType().validate(key);
  }

  void checkParent(@Nullable Bytes parent) {
    if (parent != null) {
      if (!table.isSuper()) {
        throw plainlyInvalid("supercolumn parameter is invalid for standard CF " + table.name());
      }
      checkName(null, parent);
    }
  }

  /** Checks the parent of a column that is to be written or singled out. */
  void checkParentOfColumn(@Nullable Bytes parent) {
    if (holdsSuperColumns(parent)) {
      throw plainlyInvalid("supercolumn parameter is not optional for super CF " + table.name());
    }
    checkParent(parent);
  }

  /** Whether the names under this parent are those of super columns. */
  boolean holdsSuperColumns(@Nullable Bytes parent) {
    return parent == null && table.isSuper();
  }

  DataType comparator(@Nullable Bytes parent) {
    return table.isSuper()
        ? table.comparator().components().get(parent == null ? 0 : 1)
        : table.comparator();
  }

  void checkName(@Nullable Bytes parent, Bytes name) {
    if (name.isEmpty()) {
      throw plainlyInvalid("column name must not be empty");
    }
    checkBound(parent, name);
    if (table.layout() == Layout.CQL) {
      cqlColumnOf(name);
    }
  }

  /** Checks one end of a range of names, which is open if it is empty. */
  void checkBound(@Nullable Bytes parent, Bytes bound) {
    if (bound.length() > MAX_BYTES) {
      throw plainlyInvalid("column name length must not be greater than " + MAX_BYTES);
    }
    DataType comparator = comparator(parent);
    if (!bound.isEmpty() && !(classic && comparator.equals(Types.ASCII))) {
      comparator.validate(bound);
    }
  }

  /** Whether {@code first} sorts after {@code last}, neither of them being open. */
  boolean isBackwards(@Nullable Bytes parent, Bytes first, Bytes last) {
    return !first.isEmpty() && !last.isEmpty() && comparator(parent).compare(first, last) > 0;
  }

  /** Checks a range of names, which is given in the order of traversal. */
  void checkRange(@Nullable Bytes parent, ColumnRange range) {
    if (range.count() < 0) {
      throw plainlyInvalid("get_slice requires non-negative count");
    }
    checkBound(parent, range.start());
    checkBound(parent, range.finish());
    if (isBackwards(parent, range.first(), range.last())) {
      throw plainlyInvalid("range finish must come after start in the order of traversal");
    }
  }

  static Bytes cellName(@Nullable Bytes parent, Bytes name) {
    return parent == null ? name : Composites.of(parent, name);
  }

  /** The cells of the columns or super columns from {@code first} to {@code last}. */
  NameRange cellsBetween(@Nullable Bytes parent, Bytes first, Bytes last) {
    if (!table.isSuper()) {
      return NameRange.closed(first, last);
    }
    return NameRange.closed(
        superBound(parent, first, Composites.End.BEFORE),
        superBound(parent, last, Composites.End.AFTER));
  }

  private static Bytes superBound(@Nullable Bytes parent, Bytes name, Composites.End side) {
    if (parent == null) {
      return name.isEmpty() ? name : Composites.build(false, List.of(name), side);
    }
    return name.isEmpty()
        ? Composites.build(false, List.of(parent), side)
        : Composites.of(parent, name);
  }

  /** Checks the value of a column whose name is valid. */
  void checkValue(@Nullable Bytes parent, Bytes name, Bytes value) {
    DeclaredColumn column = declaredColumn(name);
    try {
      valueTypeOf(column, name).validate(value);
    } catch (RequestException e) {
      throw invalid(
              "(%s) [%s][%s][%s] failed validation"
                  .formatted(
                      e.getMessage(),
                      table.keyspace(),
                      table.name(),
                      comparator(parent).format(name)))
          .summarizedAs("A value does not fit its type in " + table.qualifiedName());
    }
    IndexDefinition index = column == null ? null : column.index();
    if (index != null && value.length() >= MAX_BYTES) {
      throw plainlyInvalid(
          "Can't index column value of size %d for index %s of %s: it must be under %d bytes"
              .formatted(value.length(), index.name(), table.qualifiedName(), MAX_BYTES));
    }
  }

  /** Checks a column's name, and gives its validator. */
  public DataType checkedValueType(Bytes name) {
    checkName(null, name);
    return valueType(name);
  }

  /** The validator of a column whose name is valid, or null if the column is not declared. */
  public @Nullable DataType declaredValueType(Bytes name) {
    DeclaredColumn column = declaredColumn(name);
    return column == null ? null : valueTypeOf(column, name);
  }

  /** The validator of a column or subcolumn whose name is valid. */
  DataType valueType(Bytes name) {
    return valueTypeOf(declaredColumn(name), name);
  }

  private DataType valueTypeOf(@Nullable DeclaredColumn column, Bytes name) {
    if (column == null) {
      return table.defaultValueType();
    }
    return column.type() instanceof FreezableType type
            && type.isMultiCell()
            && table.layout() == Layout.CQL
        ? type.valueType(Lists.reverse(Composites.split(name)).get(0))
        : column.type();
  }

  private @Nullable DeclaredColumn declaredColumn(Bytes name) {
    if (table.columns().isEmpty()) {
      return null;
    }
    return table.layout() == Layout.CQL ? cqlColumnOf(name) : declaredColumns().get(name);
  }

  private Map<Bytes, DeclaredColumn> declaredColumns() {
    if (declared == null) {
      declared = new HashMap<>();
      for (DeclaredColumn column : table.columns()) {
        if (column.role() == DeclaredColumn.Role.REGULAR
            || column.role() == DeclaredColumn.Role.STATIC) {
          declared.put(column.name(), column);
        }
      }
    }
    return declared;
  }

  /**
   * The column that a cell of a CQL table belongs to, or null for a row marker. A name that CQL
   * could not read back is refused.
   */
  private @Nullable DeclaredColumn cqlColumnOf(Bytes cellName) {
    List<Bytes> components = Composites.split(cellName);
    int position = table.columns(DeclaredColumn.Role.CLUSTERING).size();
    if (components.size() <= position) {
      throw invalid(
          "Not enough components (found %d but %d expected) for column name since %s is a CQL3 table"
              .formatted(components.size(), position + 1, table.name()));
    }
    Bytes name = components.get(position);
    DeclaredColumn column = declaredColumns().get(name);
    if (column == null && !name.isEmpty() && !table.droppedColumns().containsKey(name)) {
      throw invalid(
          "Invalid cell for CQL3 table %s: it has no column %s"
              .formatted(table.name(), name.toUtf8()));
    }
    boolean namesElement = components.size() > position + 1;
    if (column != null && namesElement != column.type().isMultiCell()) {
      throw invalid(
          "Invalid collection component, %s is %sa collection"
              .formatted(name.toUtf8(), namesElement ? "not " : ""));
    }
    return column;
  }
}
