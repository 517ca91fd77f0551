package org.thriftstore.db;

import static org.thriftstore.model.RequestException.invalid;
import static org.thriftstore.model.RequestException.plainlyInvalid;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.thriftstore.model.AlreadyExistsException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Catalog;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;

/** What makes a definition valid, whether it comes from Thrift, CQL or the configuration file. */
public final class SchemaRules {
  /** Twenty years, as in Cassandra. */
  public static final int MAX_TTL_SECONDS = 20 * 365 * 24 * 60 * 60;

  private static final int MAX_NAME_LENGTH = 48;

  private SchemaRules() {}

  static void checkName(String kind, String name) {
    if (name.length() > MAX_NAME_LENGTH || !name.matches("\\w+")) {
      throw invalid(
          "%s name must be 1 to %d letters, digits or underscores (got \"%s\")"
              .formatted(kind, MAX_NAME_LENGTH, name));
    }
  }

  static void checkKeyspaceIsNew(Catalog catalog, String name) {
    for (String existing : catalog.keyspaces().keySet()) {
      if (existing.equalsIgnoreCase(name)) {
        String conflict =
            "Keyspace names must be case-insensitively unique (\"%s\" conflicts with \"%s\")"
                .formatted(name, existing);
        throw existing.equals(name)
            ? new AlreadyExistsException(
                name, "", "Cannot add existing keyspace \"" + name + "\". " + conflict)
            : invalid(conflict);
      }
    }
  }

  static String qualifiedStrategy(String strategy) {
    return qualified("locator", strategy);
  }

  /** A speculative_retry setting as Cassandra spells it. */
  public static String speculativeRetry(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    if (upper.equals("NONE") || upper.equals("ALWAYS")) {
      return upper;
    }
    for (String unit : List.of("PERCENTILE", "ms")) {
      if (upper.endsWith(unit.toUpperCase(Locale.ROOT))) {
        Double amount = Doubles.tryParse(upper.substring(0, upper.length() - unit.length()));
        if (amount != null) {
          return amount + unit;
        }
      }
    }
    throw misconfigured(
        "speculative_retry must be NONE, ALWAYS, a number of ms or a PERCENTILE (got "
            + text
            + ")");
  }

  /** A class name, in that package of Cassandra's unless it has one of its own. */
  public static String qualified(String subpackage, String className) {
    return className.contains(".")
        ? className
        : "org.apache.cassandra." + subpackage + "." + className;
  }

  /** The keyspace as it is stored: with its strategy's full name, and its tables checked. */
  static Keyspace checkedKeyspace(Keyspace keyspace) {
    if (keyspace.strategyClass().isEmpty()) {
      throw misconfigured("Keyspace " + keyspace.name() + " needs a replication strategy");
    }
    Keyspace checked =
        keyspace
            .withTables(Map.of())
            .withSettings(
                qualifiedStrategy(keyspace.strategyClass()),
                keyspace.strategyOptions(),
                keyspace.durableWrites());
    for (Table table : keyspace.tables().values()) {
      checked = checked.with(checkedTable(checked, table));
    }
    return checked;
  }

  /** The table as it is stored in the keyspace, with a name for each index. */
  public static Table checkedTable(Keyspace keyspace, Table table) {
    checkTypes(table);
    checkSettings(table);
    return withNamedIndexes(keyspace, table);
  }

  /** Refuses a change after which the cells that are stored would be misread. */
  static void checkKeepsCellsReadable(Table current, Table changed) {
    if (current.isSuper() != changed.isSuper()) {
      throw misconfigured("types do not match: a column family stays Standard or Super");
    }
    if (!changed.comparator().canReplace(current.comparator())) {
      throw misconfigured("comparators do not match or are not compatible.");
    }
  }

  private static void checkTypes(Table table) {
    if (table.comparator().components().stream().anyMatch(DataType::isCounter)) {
      throw misconfigured("CounterColumnType is not a valid comparator");
    }
    if (table.keyType().isCounter()) {
      throw misconfigured("CounterColumnType is not a valid key validator");
    }
    for (DeclaredColumn column : table.columns()) {
      boolean inKey =
          column.role() == DeclaredColumn.Role.PARTITION_KEY
              || column.role() == DeclaredColumn.Role.CLUSTERING;
      if (column.type().isCounter() != (table.isCounter() && !inKey)) {
        throw misconfigured(
            (column.type().isCounter()
                    ? "Cannot add a counter column (%s) in a non counter column family"
                    : "Cannot add a non counter column (%s) in a counter column family")
                .formatted(label(table, column)));
      }
    }
  }

  private static void checkSettings(Table table) {
    if (table.defaultTtlSeconds() < 0 || table.defaultTtlSeconds() > MAX_TTL_SECONDS) {
      throw misconfigured("default_time_to_live must be from 0 to " + MAX_TTL_SECONDS);
    }
    if (table.gcGraceSeconds() < 0) {
      throw misconfigured("gc_grace_seconds must not be negative");
    }
    double maxThreshold = number(table, TableOption.MAX_COMPACTION_THRESHOLD);
    double minThreshold = number(table, TableOption.MIN_COMPACTION_THRESHOLD);
    if (maxThreshold != 0 && (minThreshold < 2 || minThreshold > maxThreshold)) {
      throw misconfigured("Min compaction threshold must be from 2 to max compaction threshold");
    }
    double minInterval = number(table, TableOption.MIN_INDEX_INTERVAL);
    if (minInterval < 1 || minInterval > number(table, TableOption.MAX_INDEX_INTERVAL)) {
      throw misconfigured("Min index interval must be from 1 to max index interval");
    }
  }

  private static double number(Table table, TableOption option) {
    try {
      return Double.parseDouble(String.valueOf(table.option(option)));
    } catch (NumberFormatException e) {
      throw misconfigured(option.key() + " must be a number (got " + table.option(option) + ")");
    }
  }

  private static Table withNamedIndexes(Keyspace keyspace, Table table) {
    Set<String> taken = new HashSet<>();
    for (Table other : keyspace.without(table.name()).tables().values()) {
      other.columns().stream()
          .map(DeclaredColumn::index)
          .filter(Objects::nonNull)
          .forEach(index -> taken.add(index.name()));
    }
    for (DeclaredColumn column : table.columns()) {
      if (column.index() != null) {
        checkIndex(table, column.index(), taken);
      }
    }
    List<DeclaredColumn> columns = new ArrayList<>();
    for (DeclaredColumn column : table.columns()) {
      IndexDefinition index = column.index();
      if (index != null && index.name().isEmpty()) {
        String stem = (table.name() + "_" + label(table, column) + "_idx").replaceAll("\\W", "");
        String name = stem;
        for (int suffix = 1; !taken.add(name); suffix++) {
          name = stem + "_" + suffix;
        }
        index = new IndexDefinition(name, index.kind(), index.declaredOptions());
      }
      columns.add(column.withIndex(index));
    }
    return table.withColumns(columns);
  }

  private static void checkIndex(Table table, IndexDefinition index, Set<String> taken) {
    if (table.isSuper()) {
      throw misconfigured("Secondary indexes are not supported on super column families");
    }

    if (index.kind() == IndexDefinition.Kind.CUSTOM) {
      throw misconfigured("Custom indexes are not supported, as no class is loaded by name");
    }
    if (!index.name().matches("\\w*")) {
      throw misconfigured("Illegal index name " + index.name());
    }
    if (!index.name().isEmpty() && !taken.add(index.name())) {
      throw misconfigured("Duplicate index name " + index.name());
    }
  }

  private static String label(Table table, DeclaredColumn column) {
    Bytes name = column.name();
    if (table.layout() == Layout.CQL || column.role() != DeclaredColumn.Role.REGULAR) {
      return name.toUtf8();
    }
    return (table.isSuper() ? table.comparator().components().get(1) : table.comparator())
        .format(name);
  }

  static Table existingTable(Keyspace keyspace, String name) {
    Table table = keyspace.tables().get(name);
    if (table == null) {
      throw plainlyInvalid(
          name.isEmpty()
              ? "non-empty columnfamily is required"
              : "unconfigured columnfamily " + name);
    }
    return table;
  }

  static Table servedTable(Keyspace keyspace, String name) {
    Table table = existingTable(keyspace, name);
    String refusal = table.refusal();
    if (refusal != null) {
      throw invalid(refusal);
    }
    return table;
  }

  static RequestException noSuchKeyspace(String name) {
    return plainlyInvalid("Keyspace " + name + " does not exist");
  }

  static RequestException systemIsReadOnly() {
    return new RequestException(
        RequestException.Kind.UNAUTHORIZED, "system keyspace is not user-modifiable");
  }

  /** The refusal of a definition. */
  public static RequestException misconfigured(String message) {
    return new RequestException(RequestException.Kind.CONFIGURATION, message);
  }
}
