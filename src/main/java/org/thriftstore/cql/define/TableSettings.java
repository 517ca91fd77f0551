package org.thriftstore.cql.define;

import static org.thriftstore.db.SchemaRules.misconfigured;
import static org.thriftstore.model.RequestException.invalid;
import static org.thriftstore.model.schema.TableOption.BLOOM_FILTER_FP_CHANCE;
import static org.thriftstore.model.schema.TableOption.CACHING;
import static org.thriftstore.model.schema.TableOption.COMMENT;
import static org.thriftstore.model.schema.TableOption.COMPACTION_STRATEGY;
import static org.thriftstore.model.schema.TableOption.COMPACTION_STRATEGY_OPTIONS;
import static org.thriftstore.model.schema.TableOption.COMPRESSION_OPTIONS;
import static org.thriftstore.model.schema.TableOption.DCLOCAL_READ_REPAIR_CHANCE;
import static org.thriftstore.model.schema.TableOption.ID;
import static org.thriftstore.model.schema.TableOption.INDEX_INTERVAL;
import static org.thriftstore.model.schema.TableOption.MAX_COMPACTION_THRESHOLD;
import static org.thriftstore.model.schema.TableOption.MAX_INDEX_INTERVAL;
import static org.thriftstore.model.schema.TableOption.MEMTABLE_FLUSH_PERIOD_IN_MS;
import static org.thriftstore.model.schema.TableOption.MIN_COMPACTION_THRESHOLD;
import static org.thriftstore.model.schema.TableOption.MIN_INDEX_INTERVAL;
import static org.thriftstore.model.schema.TableOption.POPULATE_IO_CACHE_ON_FLUSH;
import static org.thriftstore.model.schema.TableOption.READ_REPAIR_CHANCE;
import static org.thriftstore.model.schema.TableOption.REPLICATE_ON_WRITE;
import static org.thriftstore.model.schema.TableOption.SPECULATIVE_RETRY;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.syntax.Definition;
import org.thriftstore.db.SchemaRules;
import org.thriftstore.model.schema.Caching;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;

/**
 * The properties of CREATE TABLE and ALTER TABLE, kept under the names that Thrift has for them.
 */
final class TableSettings {
  private static final String GC_GRACE = "gc_grace_seconds";
  private static final String DEFAULT_TTL = "default_time_to_live";
  private static final String COMPACTION = "compaction";
  private static final String COMPRESSION = "compression";
  private static final String COMPRESSOR = "sstable_compression";

  private static final String CRC_CHECK_CHANCE = "crc_check_chance";
  private static final String LEVELED = "LeveledCompactionStrategy";

  private static final List<TableOption> INTEGERS =
      List.of(MIN_INDEX_INTERVAL, MAX_INDEX_INTERVAL, MEMTABLE_FLUSH_PERIOD_IN_MS);
  private static final List<TableOption> DECIMALS =
      List.of(READ_REPAIR_CHANCE, DCLOCAL_READ_REPAIR_CHANCE, BLOOM_FILTER_FP_CHANCE);
  private static final List<TableOption> TEXTS = List.of(COMMENT, CACHING, SPECULATIVE_RETRY);

  /** Old schema files still hold these. */
  private static final List<TableOption> IGNORED =
      List.of(ID, INDEX_INTERVAL, REPLICATE_ON_WRITE, POPULATE_IO_CACHE_ON_FLUSH);

  private static final Set<String> KNOWN =
      Stream.concat(
              Stream.of(
                  GC_GRACE,
                  DEFAULT_TTL,
                  COMPACTION,
                  COMPRESSION,
                  CRC_CHECK_CHANCE,
                  "cdc",
                  "extensions"),
              Stream.of(INTEGERS, DECIMALS, TEXTS, IGNORED)
                  .flatMap(List::stream)
                  .map(TableOption::key))
          .collect(Collectors.toUnmodifiableSet());

  private static final Set<String> STRATEGIES =
      Set.of(
          "SizeTieredCompactionStrategy",
          LEVELED,
          "DateTieredCompactionStrategy",
          "TimeWindowCompactionStrategy");
  private static final Set<String> COMPRESSORS =
      Set.of("LZ4Compressor", "SnappyCompressor", "DeflateCompressor");

  private final PropertyValues values;
  private final TableBuilder table;

  private TableSettings(PropertyValues values, TableBuilder table) {
    this.values = values;
    this.table = table;
  }

  static Table apply(Table table, Definition.Properties properties) {
    TableSettings settings =
        new TableSettings(new PropertyValues(properties, KNOWN), table.toBuilder());
    settings.setPlainValues();
    settings.setCompaction();
    settings.setCompression();
    settings.setCrcCheckChance();
    settings.setCaching();
    settings.fixFalsePositiveChance();
    Table changed = settings.table.build();
    if (changed.isCounter() && changed.defaultTtlSeconds() > 0) {
      throw invalid("Cannot set default_time_to_live on a table with counters");
    }
    return changed;
  }

  private void setPlainValues() {
    INTEGERS.forEach(option -> set(option, values.integer(option.key())));
    DECIMALS.forEach(option -> set(option, values.decimal(option.key())));
    set(COMMENT, values.text(COMMENT.key()));
    Optional.ofNullable(values.integer(GC_GRACE)).ifPresent(table::gcGraceSeconds);
    Optional.ofNullable(values.integer(DEFAULT_TTL)).ifPresent(table::defaultTtlSeconds);
    Optional.ofNullable(values.text(SPECULATIVE_RETRY.key()))
        .ifPresent(text -> set(SPECULATIVE_RETRY, SchemaRules.speculativeRetry(text)));
    Double falsePositives = values.decimal(BLOOM_FILTER_FP_CHANCE.key());
    if (falsePositives != null && falsePositives == 0) {
      throw misconfigured("Zero false positives is impossible; bloom_filter_fp_chance must be > 0");
    }
  }

  /** CQL stores the default, which depends on the compaction strategy, and Thrift reads it back. */
  private void fixFalsePositiveChance() {
    Map<String, String> options = table.build().options();
    if (!options.containsKey(BLOOM_FILTER_FP_CHANCE.key())) {
      boolean isLeveled = options.getOrDefault(COMPACTION_STRATEGY.key(), "").endsWith(LEVELED);
      set(BLOOM_FILTER_FP_CHANCE, isLeveled ? 0.1 : 0.01);
    }
  }

  private void setCompaction() {
    Map<String, String> options = values.map(COMPACTION);
    if (options.isEmpty()) {
      return;
    }
    String strategy = subOption(options, "class", COMPACTION);
    set(
        COMPACTION_STRATEGY,
        className("db.compaction", strategy, STRATEGIES, "compaction strategy"));
    options.remove("class");
    table.mapOption(COMPACTION_STRATEGY_OPTIONS, options);
    set(MIN_COMPACTION_THRESHOLD, threshold(options, "min_threshold"));
    set(MAX_COMPACTION_THRESHOLD, threshold(options, "max_threshold"));
  }

  private static @Nullable Integer threshold(Map<String, String> options, String name) {
    String text = options.get(name);
    return text == null ? null : PropertyValues.parseInteger(name, text);
  }

  private void setCompression() {
    Map<String, String> options = values.map(COMPRESSION);
    if (options.isEmpty()) {
      return;
    }
    translateCompression(options);
    String compressor = subOption(options, COMPRESSOR, COMPRESSION);
    if (compressor.isEmpty()) {
      options.clear();
    } else {
      options.put(COMPRESSOR, className("io.compress", compressor, COMPRESSORS, COMPRESSION));
    }
    table.mapOption(COMPRESSION_OPTIONS, options);
  }

  /** Gives the sub-options of Cassandra 3 the names that clients of 2.2 read back. */
  private static void translateCompression(Map<String, String> options) {
    Optional.ofNullable(options.remove("class")).ifPresent(it -> options.put(COMPRESSOR, it));
    Optional.ofNullable(options.remove("chunk_length_in_kb"))
        .ifPresent(it -> options.put("chunk_length_kb", it));
    String enabled = options.remove("enabled");
    if (enabled != null && !Boolean.parseBoolean(enabled)) {
      options.put(COMPRESSOR, "");
    }
  }

  /** Before Cassandra 3, it was a sub-option of the compression. */
  private void setCrcCheckChance() {
    Double chance = values.decimal(CRC_CHECK_CHANCE);
    if (chance == null) {
      return;
    }
    if (!(chance >= 0 && chance <= 1)) {
      throw misconfigured(CRC_CHECK_CHANCE + " must be from 0 to 1.0 (got " + chance + ")");
    }
    Map<String, String> options = new HashMap<>(table.build().mapOption(COMPRESSION_OPTIONS));
    if (!options.isEmpty()) {
      options.compute(CRC_CHECK_CHANCE, (key, previous) -> chance == 1 ? null : chance.toString());
      table.mapOption(COMPRESSION_OPTIONS, options);
    }
  }

  private void setCaching() {
    String name = CACHING.key();
    if (values.isMap(name)) {
      Caching.set(table, values.map(name));
    } else {
      Optional.ofNullable(values.text(name)).ifPresent(text -> Caching.set(table, text));
    }
  }

  private static String subOption(Map<String, String> options, String name, String property) {
    String value = options.get(name);
    if (value == null) {
      throw misconfigured("Missing sub-option '%s' for the '%s' option.".formatted(name, property));
    }
    return value;
  }

  /** No class is loaded, so only a short name can be known to be wrong. */
  private static String className(String subpackage, String name, Set<String> known, String use) {
    if (!name.contains(".") && !known.contains(name)) {
      throw misconfigured(
          "Unable to find " + use + " class '" + SchemaRules.qualified(subpackage, name) + "'");
    }
    return SchemaRules.qualified(subpackage, name);
  }

  private void set(TableOption option, @Nullable Object value) {
    if (value != null) {
      table.option(option, value.toString());
    }
  }
}
