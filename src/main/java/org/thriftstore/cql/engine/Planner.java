package org.thriftstore.cql.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.thriftstore.cql.Result;
import org.thriftstore.cql.define.DefinitionPlan;
import org.thriftstore.cql.plan.Markers;
import org.thriftstore.cql.plan.Plan;
import org.thriftstore.cql.plan.Scope;
import org.thriftstore.cql.plan.TypeResolver;
import org.thriftstore.cql.read.SelectPlan;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.cql.syntax.QualifiedName;
import org.thriftstore.cql.syntax.Select;
import org.thriftstore.cql.syntax.Statement;
import org.thriftstore.cql.syntax.Write;
import org.thriftstore.cql.write.BatchPlan;
import org.thriftstore.cql.write.WritePlan;
import org.thriftstore.cql.write.WritePlanner;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Table;

/** Plans one statement, for a session that may run it. */
final class Planner {
  private final Session session;

  private final Markers markers = new Markers();
  private final Map<QualifiedName, Scope> scopes = new HashMap<>();

  private Planner(Session session) {
    this.session = session;
  }

  static Planned plan(Statement statement, Session session) {
    // Taken first, so that a change in the meantime only makes the plan look old.
    Catalog catalog = session.database().catalog();
    Planner planner = new Planner(session);
    Plan plan = planner.plan(statement);
    return new Planned(
        statement,
        catalog,
        plan,
        planner.markers.specs(),
        planner.partitionKeyMarkers(),
        planner.columnsByTable());
  }

  private Plan plan(Statement statement) {
    if (statement instanceof Select select) {
      return new SelectPlan(select, scope(select.table()));
    } else if (statement instanceof Write write) {
      return planWrite(write);
    } else if (statement instanceof Statement.WriteBatch batch) {
      List<WritePlan> writes = batch.writes().stream().map(this::planWrite).toList();
      return new BatchPlan(batch.kind(), batch.using(), writes, markers);
    } else if (statement instanceof Statement.Use use) {
      return execution -> {
        execution.session().use(use.keyspace());
        return new Result.KeyspaceSet(use.keyspace());
      };
    } else if (statement instanceof Statement.Truncate truncate) {
      QualifiedName name = truncate.table();
      return execution -> {
        Table table = execution.session().table(name.keyspace(), name.name(), Permission.WRITE);
        execution.session().storeOf(table).truncate(table);
        return Result.DONE;
      };
    }
    return DefinitionPlan.of((Definition) statement, session.database().catalog());
  }

  private WritePlan planWrite(Write write) {
    return WritePlanner.plan(write, scope(write.table()));
  }

  private Scope scope(QualifiedName name) {
    return scopes.computeIfAbsent(
        name,
        absent ->
            new Scope(
                new CellLayout(session.uncheckedTable(name.keyspace(), name.name())),
                markers,
                session.database().partitioner(),
                TypeResolver.in(name.keyspace(), session.database().catalog())));
  }

  private Map<UUID, Set<DeclaredColumn>> columnsByTable() {
    Map<UUID, Set<DeclaredColumn>> columns = new HashMap<>();
    for (Scope scope : scopes.values()) {
      Table table = scope.layout().table();
      columns.put(table.id(), Set.copyOf(table.columns()));
    }
    return columns;
  }

  private List<Integer> partitionKeyMarkers() {
    if (scopes.size() != 1) {
      return List.of();
    }
    Scope scope = scopes.values().iterator().next();
    return markers.placesOf(scope.view().partitionKey().stream().map(scope::spec).toList());
  }
}
