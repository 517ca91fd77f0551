package org.thriftstore.legacy.node;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.Omission;
import org.thriftstore.model.types.DataType;

/** Narrows a schema to what will be served, in definitions that pass our own rules. */
final class ServableSchema {
  static final String USERS = "system_auth";

  private final Exclusions excluded;
  private final Remarks remarks;

  ServableSchema(Exclusions excluded, Remarks remarks) {
    this.excluded = excluded;
    this.remarks = remarks;
  }

  Map<String, Keyspace> of(FoundSchema schema) {
    schema.omissions().stream().filter(it -> isWanted(it.keyspace())).forEach(this::omit);
    Map<String, Keyspace> served = new TreeMap<>();
    for (Keyspace keyspace : schema.keyspaces().values()) {
      if (!isWanted(keyspace.name())) {
        continue;
      }
      Keyspace checked = keyspace.withTables(Map.of());
      for (Table table : keyspace.tables().values()) {
        if (excluded.has(table.keyspace(), table.name())) {
          remarks.note("Left out by --exclude: table " + table.qualifiedName());
          continue;
        }
        try {
          checked = checked.with(checked(checked, table));
        } catch (RequestException e) {
          omit(new Omission(Omission.Kind.TABLE, table.keyspace(), table.name(), e.getMessage()));
        }
      }
      if (excluded.hasKeyspace(keyspace.name())) {
        remarks.note("Left out by --exclude: keyspace " + keyspace.name());
      } else {
        served.put(keyspace.name(), checked);
      }
    }
    return served;
  }

  private static boolean isWanted(String keyspace) {
    return !FoundSchema.isSystem(keyspace) || keyspace.equals(USERS);
  }

  private void omit(Omission omission) {
    // A table's triggers and validators go with it.
    String owner = omission.name().replaceFirst("\\..*", "");
    if (excluded.has(omission.keyspace(), omission.name())
        || excluded.has(omission.keyspace(), owner)) {
      remarks.note("Left out by --exclude: " + omission);
    } else {
      remarks.needExclusion("the " + omission, omission.qualifiedName());
    }
  }

  private Table checked(Keyspace keyspace, Table table) {
    try {
      return SchemaRules.checkedTable(keyspace, table);
    } catch (RequestException e) {
      Table relaxed = SchemaRules.checkedTable(keyspace, withoutOddities(keyspace, table));
      remarks.note(
          "%s keeps all of its data, but not all of its settings: %s"
              .formatted(table.qualifiedName(), e.getMessage()));
      return relaxed;
    }
  }

  /** Early releases took definitions that meant nothing, and that later ones refuse. */
  private static Table withoutOddities(Keyspace keyspace, Table table) {
    Set<String> indexNames = new HashSet<>();
    keyspace.tables().values().stream()
        .flatMap(other -> other.columns().stream())
        .flatMap(column -> Stream.ofNullable(column.index()))
        .forEach(index -> indexNames.add(index.name()));
    List<DeclaredColumn> columns = new ArrayList<>();
    for (DeclaredColumn column : table.columns()) {
      IndexDefinition index = table.isSuper() || table.isCounter() ? null : column.index();
      if (index != null && !(index.name().matches("\\w+") && indexNames.add(index.name()))) {
        index = new IndexDefinition("", index.kind(), index.declaredOptions());
      }
      boolean misfits =
          column.role() == Role.REGULAR && column.type().isCounter() != table.isCounter();
      DataType type = misfits ? table.defaultValueType() : column.type();
      columns.add(new DeclaredColumn(column.name(), type, column.role(), column.position(), index));
    }
    return table.toBuilder()
        .columns(columns)
        .gcGraceSeconds(Math.max(0, table.gcGraceSeconds()))
        .defaultTtlSeconds(Math.min(table.defaultTtlSeconds(), SchemaRules.MAX_TTL_SECONDS))
        .option(TableOption.MIN_COMPACTION_THRESHOLD, null)
        .option(TableOption.MAX_COMPACTION_THRESHOLD, null)
        .option(TableOption.MIN_INDEX_INTERVAL, null)
        .option(TableOption.MAX_INDEX_INTERVAL, null)
        .build();
  }
}
