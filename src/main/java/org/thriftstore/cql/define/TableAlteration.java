package org.thriftstore.cql.define;

import static org.thriftstore.db.SchemaRules.misconfigured;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.plan.TypeResolver;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.Name;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.FreezableType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.composite.CompositeType;

/** Works out what ALTER TABLE makes of a table's definition. */
final class TableAlteration {
  private final Table table;
  private final CqlView view;
  private final TypeResolver resolver;

  TableAlteration(Table table, TypeResolver resolver) {
    this.resolver = resolver;
    this.table = table;
    this.view = new CqlView(table);
  }

  Table apply(Definition.Alteration alteration, long nowMicros) {
    if (alteration instanceof Definition.AddColumn add) {
      return add(add.column());
    } else if (alteration instanceof Definition.ChangeType change) {
      return changeType(existing(change.column()), resolver.resolve(change.type()));
    } else if (alteration instanceof Definition.DropColumn drop) {
      return drop(drop.column(), Objects.requireNonNullElse(drop.timestamp(), nowMicros));
    } else if (alteration instanceof Definition.RenameColumns rename) {
      Table renamed = table;
      for (List<Name> pair : Lists.partition(rename.oldAndNewNames(), 2)) {
        renamed = new TableAlteration(renamed, resolver).rename(pair.get(0), pair.get(1));
      }
      return renamed;
    }
    return TableSettings.apply(table, ((Definition.SetOptions) alteration).properties());
  }

  /** The table with another definition in place of a column's, which it need not have declared. */
  static Table replacing(Table table, CqlColumn column, @Nullable DeclaredColumn replacement) {
    List<DeclaredColumn> columns = new ArrayList<>(table.columns());
    columns.removeIf(it -> it.role() == column.role() && it.name().equals(column.storedName()));
    if (replacement != null) {
      columns.add(replacement);
    }
    return table.withColumns(columns);
  }

  private Table add(Definition.ColumnDeclaration declaration) {
    Name name = declaration.name();
    if (view.isDense()) {
      throw invalid("Cannot add new column to a COMPACT STORAGE table");
    }
    if (declaration.isStatic() && table.layout() != Layout.CQL) {
      throw invalid("Static columns are not allowed in COMPACT STORAGE tables");
    }
    if (declaration.isStatic() && view.clustering().isEmpty()) {
      throw invalid(NewTable.STATIC_NEEDS_CLUSTERING);
    }
    DeclaredColumn column = NewTable.declare(declaration, storedName(name), resolver);
    for (CqlColumn other : view.columns()) {
      if (other.name().equals(name.text()) || other.storedName().equals(column.name())) {
        throw invalid(
            "Invalid column name %s because it conflicts with %s"
                .formatted(
                    name, other.isInPrimaryKey() ? "a PRIMARY KEY part" : "an existing column"));
      }
    }
    if (table.isCounter() && table.droppedColumns().containsKey(column.name())) {
      throw invalid("Cannot re-add previously dropped counter column " + name);
    }
    List<DeclaredColumn> columns = new ArrayList<>(table.columns());
    columns.add(column);
    return table.toBuilder().columns(columns).comparator(comparatorWith(column)).build();
  }

  private Bytes storedName(Name name) {
    DataType nameType = view.columnNameType();
    return nameType == null || nameType.equals(Types.UTF8)
        ? Bytes.utf8(name.text())
        : nameType.parse(name.spelling());
  }

  /**
   * The comparator remembers each multi-cell column there has been, as its tombstones may remain.
   */
  private DataType comparatorWith(DeclaredColumn column) {
    if (!(column.type() instanceof FreezableType type) || !type.isMultiCell()) {
      return table.comparator();
    }
    if (table.layout() != Layout.CQL) {
      throw invalid(
          "Cannot use non-frozen collections with "
              + (table.isSuper() ? "super column families" : "a non-composite PRIMARY KEY"));
    }
    Map<Bytes, FreezableType> multiCell = new HashMap<>();
    if (Iterables.getLast(table.comparator().components())
        instanceof ColumnToCollectionType known) {
      multiCell.putAll(known.columns());
    }
    FreezableType previous = multiCell.put(column.name(), type);
    if (previous != null && !type.canReadValuesOf(previous)) {
      throw invalid(
          ("Cannot add a collection with the name %s because a collection with the same name and a"
                  + " different type has already been used in the past")
              .formatted(column.name().toUtf8()));
    }
    return CompositeType.ofCqlTable(Lists.transform(view.clustering(), CqlColumn::type), multiCell);
  }

  private Table changeType(CqlColumn column, DataType requested) {
    if (column.isInPrimaryKey() && requested.isCounter()) {
      throw invalid("counter type is not supported for PRIMARY KEY part " + column);
    }
    boolean isClustering = column.role() == Role.CLUSTERING;
    if (isClustering && table.layout() != Layout.CQL) {
      throw invalid("Cannot alter clustering column " + column + " in a non-CQL3 table");
    }
    DataType type =
        column.type() instanceof ReversedType && !(requested instanceof ReversedType)
            ? new ReversedType(requested)
            : requested;
    // A blob can read any value, but a multi-cell column is not one value.
    boolean readable =
        type.canReadValuesOf(column.type()) && column.isMultiCell() == type.isMultiCell();
    if (!(isClustering ? type.canReplace(column.type()) : readable)) {
      throw misconfigured(
          "Cannot change %s from type %s to type %s: types are %s."
              .formatted(
                  column,
                  CqlTypes.nameOf(column.type()),
                  CqlTypes.nameOf(type),
                  isClustering ? "not order-compatible" : "incompatible"));
    }
    DeclaredColumn changed = column.definition().withType(type);
    TableBuilder builder = replacing(table, column, changed).toBuilder();
    switch (column.role()) {
      case PARTITION_KEY ->
          builder.keyType(view.hasCompositeKey() ? withComponent(table.keyType(), changed) : type);
      case CLUSTERING -> builder.comparator(withComponent(table.comparator(), changed));
      case COMPACT_VALUE -> builder.defaultValueType(type);
      case REGULAR, STATIC -> builder.comparator(comparatorWith(changed));
    }
    return builder.build();
  }

  private static DataType withComponent(DataType whole, DeclaredColumn part) {

    List<DataType> components = new ArrayList<>(whole.components());
    components.set(part.position(), part.type());
    return new CompositeType(components);
  }

  private Table drop(Name name, long nowMicros) {
    if (table.layout() != Layout.CQL) {
      throw invalid("Cannot drop columns from a non-CQL3 table");
    }
    CqlColumn column = existing(name);
    if (column.isInPrimaryKey()) {
      throw invalid("Cannot drop PRIMARY KEY part " + column);
    }
    return replacing(table, column, null).toBuilder()
        .droppedColumn(column.storedName(), nowMicros)
        .build();
  }

  private Table rename(Name from, Name to) {
    CqlColumn column = Scope.find(view, from);
    if (column == null) {
      throw invalid("Cannot rename unknown column %s in table %s".formatted(from, table.name()));
    }
    if (Scope.find(view, to) != null) {
      throw invalid(
          "Cannot rename column %s to %s in table %s; another column of that name already exist"
              .formatted(from, to, table.name()));
    }
    if (column.role() == Role.REGULAR || column.isStatic()) {
      throw invalid("Cannot rename non PRIMARY KEY part " + from);
    }
    if (column.index() != null) {
      throw invalid("Cannot rename column " + from + " because it is secondary indexed");
    }
    DeclaredColumn renamed =
        new DeclaredColumn(
            Bytes.utf8(to.text()), column.type(), column.role(), column.position(), null);
    return replacing(table, column, renamed);
  }

  private CqlColumn existing(Name name) {
    CqlColumn column = Scope.find(view, name);
    if (column == null) {
      throw invalid("Column %s was not found in table %s".formatted(name, table.name()));
    }
    return column;
  }
}
