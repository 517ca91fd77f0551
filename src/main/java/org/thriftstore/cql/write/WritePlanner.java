package org.thriftstore.cql.write;

import static java.util.Objects.requireNonNull;
import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.thriftstore.cql.plan.Choices;
import org.thriftstore.cql.plan.Expression;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.syntax.Operator;
import org.thriftstore.cql.syntax.Relation;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.cql.syntax.Write.Guard;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** Checks one INSERT, UPDATE or DELETE against its table, and makes its plan. */
public final class WritePlanner {
  private static final String UNKNOWN = "Unknown identifier %s";

  private final Write write;
  private final Scope scope;
  private final CqlView view;
  private final Operations planner;
  private final Map<CqlColumn, Choices> keyValues = new HashMap<>();
  private final List<Operation> operations = new ArrayList<>();
  private final List<ColumnCondition> conditions = new ArrayList<>();

  private WritePlanner(Write write, Scope scope) {
    this.write = write;
    this.scope = scope;
    this.view = scope.view();
    this.planner = new Operations(scope);
  }

  public static WritePlan plan(Write write, Scope scope) {
    return new WritePlanner(write, scope).build();
  }

  private WritePlan build() {
    Table table = view.table();
    WriteSettings settings =
        WriteSettings.plan(write.using(), table.keyspace(), table.name(), scope.markers());
    if (inserts() && table.isCounter()) {
      throw invalid("INSERT statements are not allowed on counter tables, use UPDATE instead");
    }
    Expression json = null;
    if (write instanceof Write.Insert insert) {
      planInsert(insert);
    } else if (write instanceof Write.InsertJson insert) {
      json = scope.plan(insert.json(), scope.spec("[json]", Types.UTF8));
      view.visibleColumns()
          .forEach(column -> insert(column, execution -> execution.jsonRow().get(column.name())));
    } else if (write instanceof Write.Update update) {
      planUpdate(update);
    } else if (write instanceof Write.Delete delete) {
      planDelete(delete);
    }
    planGuard();

    boolean onStaticRow = touchesOnlyStatics() && hasNoClustering();

    return new WritePlan(
        scope.layout(),
        Suppliers.memoize(() -> address(onStaticRow)),
        json,
        onStaticRow,
        settings,
        effects(onStaticRow),
        write.guard().kind(),
        conditions);
  }

  private boolean inserts() {
    return write instanceof Write.Insert || write instanceof Write.InsertJson;
  }

  private void insert(CqlColumn column, Expression value) {
    if (column.isInPrimaryKey()) {
      keyValues.put(column, execution -> Collections.singletonList(value.evaluate(execution)));
    } else {
      operations.add(Operations.set(column, value));
    }
  }

  private void planInsert(Write.Insert insert) {
    if (insert.columns().size() != insert.values().size()) {
      throw invalid("Unmatched column names/values");
    }
    Set<CqlColumn> seen = new HashSet<>();
    for (int i = 0; i < insert.columns().size(); i++) {
      CqlColumn column = scope.column(insert.columns().get(i), UNKNOWN);
      if (!seen.add(column)) {
        throw invalid("Multiple definitions found for column " + column);
      }
      insert(column, scope.plan(insert.values().get(i), scope.spec(column)));
    }
  }

  private void planUpdate(Write.Update update) {
    for (Write.Assignment assignment : update.assignments()) {
      CqlColumn column = scope.column(assignment.target().column(), UNKNOWN);
      operations.add(planner.assign(column, assignment));
      if (column.isInPrimaryKey()) {
        throw invalid("PRIMARY KEY part " + column + " found in SET part");
      }
    }
    update.where().forEach(this::planRelation);
  }

  private void planDelete(Write.Delete delete) {
    for (Write.Element target : delete.targets()) {
      CqlColumn column = scope.column(target.column(), UNKNOWN);
      if (column.isInPrimaryKey()) {
        throw invalid(
            "Invalid identifier %s for deletion (should not be a PRIMARY KEY part)"
                .formatted(column));
      }
      operations.add(planner.delete(column, target));
    }
    delete.where().forEach(this::planRelation);
  }

  private void planRelation(Relation relation) {
    if (relation.subject() != Relation.Subject.COLUMN) {
      throw invalid(
          (relation.subject() == Relation.Subject.TOKEN
                  ? "The token function"
                  : "Multi-column relations")
              + " cannot be used in WHERE clauses for UPDATE and DELETE statements: "
              + relation);
    }
    CqlColumn column = scope.column(relation.columns().get(0), "Unknown key identifier %s");
    if (!column.isInPrimaryKey()) {
      throw invalid("Non PRIMARY KEY " + column + " found in where clause");
    }
    Operator operator = relation.operator();
    if (operator != Operator.EQUAL
        && !(operator == Operator.IN && column.role() == Role.PARTITION_KEY)) {
      throw invalid("Invalid operator %s for PRIMARY KEY part %s".formatted(operator, column));
    }
    Choices values = scope.planOperand(operator, relation.operand(), scope.spec(column));
    if (keyValues.put(column, values) != null) {
      throw invalid("Multiple definitions found for PRIMARY KEY part " + column);
    }
  }

  private void planGuard() {
    if (write.guard().kind() == Guard.Kind.NONE) {
      return;
    }
    if (view.table().isCounter()) {
      throw invalid("Conditional updates are not supported on counter tables");
    }
    if (write.using().timestamp() != null) {
      throw invalid("Cannot provide custom timestamp for conditional updates");
    }
    write.guard().conditions().forEach(it -> conditions.add(ColumnCondition.plan(it, scope)));
    conditions.sort(Comparator.comparing(condition -> condition.column().isStatic()));
    if (write instanceof Write.Delete) {
      checkConditionalDelete();
    }
  }

  private void checkConditionalDelete() {
    boolean onlyStaticConditions =
        !conditions.isEmpty() && conditions.stream().allMatch(it -> it.column().isStatic());
    List<CqlColumn> needed = touchesOnlyStatics() ? List.of() : view.clustering();
    for (CqlColumn column : Iterables.concat(view.partitionKey(), needed)) {
      if (keyValues.containsKey(column)) {
        continue;
      }
      if (onlyStaticConditions) {
        checkDeletesOnlyStatics(column);
      }
      throw invalid(
          ("DELETE statements must restrict all %s KEY columns with equality relations in order to"
                  + " use IF conditions%s, but column '%s' is not restricted")
              .formatted(
                  onlyStaticConditions ? "PARTITION" : "PRIMARY",
                  onlyStaticConditions ? " on static columns" : "",
                  column));
    }
  }

  private void checkDeletesOnlyStatics(CqlColumn missing) {
    for (Operation operation : operations) {
      if (!operation.column().isStatic()) {
        throw invalid(
            "Primary key column '%s' must be specified in order to delete column '%s'"
                .formatted(missing, operation.column()));
      }
    }
  }

  private boolean touchesOnlyStatics() {
    return !operations.isEmpty()
        && operations.stream().allMatch(operation -> operation.column().isStatic())
        && conditions.stream().allMatch(condition -> condition.column().isStatic());
  }

  private boolean hasNoClustering() {
    return view.clustering().stream().noneMatch(keyValues::containsKey);
  }

  private RowAddress address(boolean onStaticRow) {
    List<Choices> partitionKey = view.partitionKey().stream().map(this::mandatory).toList();
    List<Choices> clustering = onStaticRow ? List.of() : clustering();
    CqlColumn value = view.compactValue();
    if (lacksCompactValue() && !requireNonNull(value).name().isEmpty()) {
      throw invalid("Column " + value + " is mandatory for this COMPACT STORAGE table");
    }
    return new RowAddress(scope.layout(), partitionKey, clustering);
  }

  private boolean lacksCompactValue() {
    return view.isDense() && operations.isEmpty() && !(write instanceof Write.Delete);
  }

  private Choices mandatory(CqlColumn column) {
    Choices values = keyValues.get(column);
    if (values == null) {
      throw invalid("Missing mandatory PRIMARY KEY part " + column);
    }
    return values;
  }

  /** The leading clustering values. A dense table's cells may be named by just the first few. */
  private List<Choices> clustering() {
    boolean deletes = write instanceof Write.Delete;
    if (touchesOnlyStatics() && !inserts()) {
      throw invalid(
          ("Invalid restriction on clustering column %s since the %s statement modifies only static"
                  + " columns")
              .formatted(
                  Iterables.find(view.clustering(), keyValues::containsKey),
                  deletes ? "DELETE" : "UPDATE"));
    }
    boolean namesMayStopShort = view.table().layout() == Layout.DENSE;
    List<Choices> prefix = new ArrayList<>();
    for (CqlColumn column : view.clustering()) {
      if (keyValues.containsKey(column) && prefix.size() < column.position()) {
        throw invalid(
            "Missing PRIMARY KEY part %s since %s is set"
                .formatted(view.clustering().get(prefix.size()), column));
      }
      if (keyValues.containsKey(column) || !(deletes || namesMayStopShort)) {
        prefix.add(mandatory(column));
      }
    }
    if (prefix.size() < view.clustering().size() && (prefix.isEmpty() || !namesMayStopShort)) {
      CqlColumn missing = view.clustering().get(prefix.size());
      if (!deletes) {
        throw invalid("Missing PRIMARY KEY part " + missing);
      }
      if (!prefix.isEmpty()) {
        checkDeletesOnlyStatics(missing);
      }
    }
    return prefix;
  }

  private List<Consumer<RowChanges>> effects(boolean onStaticRow) {
    List<Consumer<RowChanges>> effects = new ArrayList<>();
    if (write instanceof Write.Delete && operations.isEmpty()) {
      effects.add(RowChanges::deleteRows);
    } else if (lacksCompactValue()) {
      CqlColumn compactValue = requireNonNull(view.compactValue());
      effects.add(row -> row.set(compactValue, Bytes.EMPTY));
    } else if (inserts() && view.table().layout() == Layout.CQL && !onStaticRow) {
      effects.add(RowChanges::markRow);
    }
    // As in Cassandra, a DELETE that names no row leaves the columns of rows alone.
    boolean namesNoRow = !view.clustering().isEmpty() && hasNoClustering();
    for (Operation operation : operations) {
      if (operation.column().isStatic() || !namesNoRow) {
        effects.add(operation.effect());
      }
    }
    return effects;
  }
}
