package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.SchemaEditor;
import org.thriftstore.db.Session;
import org.thriftstore.db.columns.ThriftDefinitions;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** Runs CREATE, ALTER and DROP. Its tables are the column families that Thrift would make. */
final class Cql2Definitions {
  private final Cql2Run run;
  private final SchemaEditor schema;
  private final Cql2Properties properties;

  Cql2Definitions(Cql2Run run) {
    this.run = run;
    this.schema = run.session().schema();
    this.properties = new Cql2Properties(run.session().database().settings().maxTypeDepth());
  }

  void run(Cql2Syntax.Define statement) {
    if (statement instanceof Cql2Syntax.CreateKeyspace create) {
      schema.createKeyspace(Cql2Properties.keyspace(create));
    } else if (statement instanceof Cql2Syntax.DropKeyspace drop) {
      schema.dropKeyspace(drop.name());
    } else if (statement instanceof Cql2Syntax.CreateTable create) {
      schema.createTable(newTable(create));
    } else if (statement instanceof Cql2Syntax.DropTable drop) {
      schema.dropTable(run.keyspaceOf(drop.table()), drop.table().name());
    } else if (statement instanceof Cql2Syntax.AlterProperties alter) {
      if (alter.properties().containsKey(Cql2Properties.COMPARATOR)) {
        throw invalid("Can't change CF comparator after creation");
      }
      alter(alter.table(), table -> properties.apply(table, alter.properties()));
    } else if (statement instanceof Cql2Syntax.DeclareColumn declare) {
      alter(declare.table(), table -> declare(table, declare));
    } else if (statement instanceof Cql2Syntax.DropColumn drop) {
      alter(drop.table(), table -> replace(table, existing(table, drop.column()), null));
    } else if (statement instanceof Cql2Syntax.CreateIndex create) {
      alter(create.table(), table -> withIndex(table, create));
    } else {
      dropIndex(((Cql2Syntax.DropIndex) statement).name());
    }
  }

  private Table newTable(Cql2Syntax.CreateTable create) {
    Table blank =
        Table.builder(run.keyspaceOf(create.table()), create.table().name())
            .comparator(Types.UTF8)
            .defaultValueType(Types.UTF8)
            .build();
    List<Cql2Syntax.Declaration> keys =
        create.columns().stream().filter(Cql2Syntax.Declaration::isKey).toList();
    if (keys.size() != 1) {
      throw invalid(
          keys.isEmpty()
              ? "You must specify a PRIMARY KEY"
              : "You may only specify one PRIMARY KEY");
    }
    Table table = properties.apply(blank, create.properties());
    DataType keyType = properties.type(keys.get(0).type());
    Map<Bytes, DeclaredColumn> columns = new LinkedHashMap<>();
    if (!keys.get(0).name().equalsIgnoreCase(Cql2Table.DEFAULT_KEY_NAME)) {
      Bytes alias = Bytes.utf8(keys.get(0).name());
      columns.put(alias, new DeclaredColumn(alias, keyType, Role.PARTITION_KEY, 0, null));
    }
    for (Cql2Syntax.Declaration column : create.columns()) {
      if (!column.isKey()) {
        Bytes name = nameOf(table, column.name());
        DeclaredColumn earlier =
            columns.put(name, DeclaredColumn.regular(name, properties.type(column.type())));
        if (earlier != null && earlier.role() == Role.PARTITION_KEY) {
          throw namesTheKey(column.name());
        }
      }
    }
    return table.toBuilder()
        .keyType(keyType)
        .columns(List.copyOf(columns.values()))
        .build()
        .withThriftLayout();
  }

  private void alter(Cql2Syntax.TableName name, UnaryOperator<Table> change) {
    schema.alterTable(
        run.keyspaceOf(name),
        name.name(),
        table -> {
          if (table.layout() == Layout.CQL) {
            throw invalid("Cannot modify CQL3 table " + table.name() + " through CQL2");
          }
          Table changed = change.apply(table);
          List<DeclaredColumn> columns =
              ThriftDefinitions.retypedAliases(changed, changed.columns());
          columns.addAll(changed.columns(Role.REGULAR));
          return changed.withColumns(columns).withThriftLayout();
        });
  }

  private Table declare(Table table, Cql2Syntax.DeclareColumn declare) {
    DataType type = properties.type(declare.type());
    if (declare.column().equals(Cql2Table.keyNameOf(table))) {
      if (!declare.mustExist()) {
        throw namesTheKey(declare.column());
      }
      return table.toBuilder().keyType(type).build();
    }
    Bytes name = nameOf(table, declare.column());
    DeclaredColumn old =
        declare.mustExist() ? existing(table, declare.column()) : find(table, name);
    return replace(
        table, old, DeclaredColumn.regular(name, type).withIndex(old == null ? null : old.index()));
  }

  private Table withIndex(Table table, Cql2Syntax.CreateIndex create) {
    // Here alone Cassandra takes a name as its letters, even where names are in hexadecimal.
    DeclaredColumn column = find(table, Bytes.utf8(create.column()));
    if (column == null) {
      column = find(table, nameOf(table, create.column()));
    }
    if (column == null) {
      throw invalid("No column definition found for column " + create.column());
    }
    if (column.index() != null) {
      throw invalid("Index already exists");
    }
    IndexDefinition index = new IndexDefinition(create.name(), IndexDefinition.Kind.KEYS, Map.of());
    return replace(table, column, column.withIndex(index));
  }

  private void dropIndex(String name) {
    Session session = run.session();
    String keyspaceName = session.requireKeyspace();
    Keyspace keyspace = session.describe(keyspaceName);
    for (Table table : keyspace == null ? List.<Table>of() : keyspace.tables().values()) {
      if (table.columns().stream().anyMatch(column -> hasIndex(column, name))) {
        schema.alterTable(
            keyspaceName,
            table.name(),
            current ->
                current.withColumns(
                    Lists.transform(
                        current.columns(),
                        column -> hasIndex(column, name) ? column.withIndex(null) : column)));
        return;
      }
    }
    throw invalid(
        "Index '%s' could not be found in any of the column families of keyspace '%s'"
            .formatted(name, keyspaceName));
  }

  private static boolean hasIndex(DeclaredColumn column, String name) {
    return column.index() != null && column.index().name().equals(name);
  }

  private Bytes nameOf(Table table, String column) {
    return run.bytesOf(Cql2Term.of(column), table.thriftComparators().get(table.isSuper() ? 1 : 0));
  }

  private DeclaredColumn existing(Table table, String column) {
    DeclaredColumn found = find(table, nameOf(table, column));
    if (found == null) {
      throw invalid("Column '%s' was not found in CF '%s'".formatted(column, table.name()));
    }
    return found;
  }

  private static @Nullable DeclaredColumn find(Table table, Bytes name) {
    return Iterables.find(table.columns(Role.REGULAR), column -> column.name().equals(name), null);
  }

  private static Table replace(
      Table table, @Nullable DeclaredColumn old, @Nullable DeclaredColumn replacement) {
    List<DeclaredColumn> columns = new ArrayList<>(table.columns());
    columns.remove(old);
    if (replacement != null) {
      columns.add(replacement);
    }
    return table.withColumns(columns);
  }

  private static RequestException namesTheKey(String column) {
    return invalid("Invalid column name: " + column + ", because it equals to the key_alias.");
  }
}
