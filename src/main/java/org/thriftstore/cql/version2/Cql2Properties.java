package org.thriftstore.cql.version2;

import static org.thriftstore.model.RequestException.invalid;

import com.google.common.base.Ascii;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.db.columns.ThriftDefinitions;
import org.thriftstore.model.schema.Caching;
import org.thriftstore.model.schema.CqlTypes;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;

/** The properties after WITH, and the names of types. */
final class Cql2Properties {
  static final String COMPARATOR = "comparator";

  private static final String COMPACTION_OPTIONS = "compaction_strategy_options";
  private static final String COMPRESSION_OPTIONS = "compression_parameters";

  /** Those of 0.8 and 1.0, which later releases accept and ignore. */
  private static final Set<String> OBSOLETE =
      Set.of(
          "row_cache_size",
          "key_cache_size",
          "row_cache_provider",
          "row_cache_save_period_in_seconds",
          "key_cache_save_period_in_seconds",
          "memtable_flush_after_mins",
          "memtable_throughput_in_mb",
          "memtable_operations_in_millions");

  private final int maxTypeDepth;

  Cql2Properties(int maxTypeDepth) {
    this.maxTypeDepth = maxTypeDepth;
  }

  /** The type of that word or class name. */
  DataType type(String name) {
    DataType type = name.equals("timestamp") ? Types.DATE : CqlTypes.scalar(name);
    return type == null ? TypeParser.parse(name, maxTypeDepth) : type;
  }

  /** As in Cassandra, a property that a keyspace does not have is ignored. */
  static Keyspace keyspace(Cql2Syntax.CreateKeyspace create) {
    Map<String, String> properties = create.properties();
    String strategy = properties.get("strategy_class");
    if (strategy == null) {
      throw invalid("missing required argument \"strategy_class\"");
    }
    Map<String, String> options = group(properties, "strategy_options");
    return new Keyspace(create.name(), strategy, options, true, Map.of());
  }

  Table apply(Table table, Map<String, String> properties) {
    TableBuilder builder = table.toBuilder();
    properties.forEach((name, value) -> set(builder, name, value));
    Map<String, String> compaction = group(properties, COMPACTION_OPTIONS);
    if (!compaction.isEmpty()) {
      builder.mapOption(TableOption.COMPACTION_STRATEGY_OPTIONS, compaction);
    }
    Map<String, String> compression = group(properties, COMPRESSION_OPTIONS);
    if (!compression.isEmpty()) {
      ThriftDefinitions.setCompression(builder, compression);
    }
    return builder.build();
  }

  private void set(TableBuilder table, String name, String value) {
    switch (name) {
      case COMPARATOR -> table.comparator(type(value));
      case "default_validation" -> table.defaultValueType(type(value));
      case "gc_grace_seconds" -> table.gcGraceSeconds(integer(name, value));
      case "default_time_to_live" -> table.defaultTtlSeconds(integer(name, value));
      case "caching" -> Caching.set(table, value);
      case "comment" -> table.option(TableOption.COMMENT, value);
      case "speculative_retry" ->
          table.option(TableOption.SPECULATIVE_RETRY, SchemaRules.speculativeRetry(value));
      case "compaction_strategy_class" ->
          table.option(
              TableOption.COMPACTION_STRATEGY, SchemaRules.qualified("db.compaction", value));
      case "min_compaction_threshold", "max_compaction_threshold", "memtable_flush_period_in_ms" ->
          table.option(option(name), Integer.toString(integer(name, value)));
      case "read_repair_chance", "dclocal_read_repair_chance", "bloom_filter_fp_chance" ->
          table.option(option(name), parsed(name, value, Doubles.tryParse(value)).toString());
      case "replicate_on_write", "populate_io_cache_on_flush" ->
          table.option(option(name), Boolean.toString(isTrue(value)));
      default -> {
        if (!OBSOLETE.contains(name)
            && !name.startsWith(COMPACTION_OPTIONS + ":")
            && !name.startsWith(COMPRESSION_OPTIONS + ":")) {
          throw invalid(name + " is not a valid keyword argument for CREATE COLUMNFAMILY");
        }
      }
    }
  }

  /** The properties that are written as {@code group:name}, by name. */
  static Map<String, String> group(Map<String, String> properties, String group) {
    Map<String, String> members = new LinkedHashMap<>();
    properties.forEach(
        (name, value) -> {
          if (name.startsWith(group + ":")) {
            members.put(name.substring(group.length() + 1), value);
          }
        });
    return members;
  }

  private static TableOption option(String name) {
    return TableOption.valueOf(Ascii.toUpperCase(name));
  }

  private static boolean isTrue(String value) {
    return value.matches("(?i)1|true|yes");
  }

  private static int integer(String name, String value) {
    return parsed(name, value, Ints.tryParse(value));
  }

  private static <T> T parsed(String name, String text, @Nullable T value) {
    if (value == null) {
      throw invalid(text + " not valid for \"" + name + "\"");
    }
    return value;
  }
}
