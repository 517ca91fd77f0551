package org.thriftstore.model.schema;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a table that have no effect here but read back, named as in Thrift's CfDef. Each
 * is kept as text, and a map as a JSON object. The defaults are those of Cassandra 2.1.
 */
public enum TableOption {
  COMMENT(""),
  READ_REPAIR_CHANCE("0.0"),
  DCLOCAL_READ_REPAIR_CHANCE("0.1"),
  MIN_COMPACTION_THRESHOLD("4"),
  MAX_COMPACTION_THRESHOLD("32"),
  COMPACTION_STRATEGY("org.apache.cassandra.db.compaction.SizeTieredCompactionStrategy"),
  COMPACTION_STRATEGY_OPTIONS("{}"),
  COMPRESSION_OPTIONS(
      "{\"sstable_compression\":\"org.apache.cassandra.io.compress.LZ4Compressor\"}"),
  BLOOM_FILTER_FP_CHANCE(null),
  /** ALL, KEYS_ONLY, ROWS_ONLY or NONE. */
  CACHING("KEYS_ONLY"),
  /** A number, or ALL. */
  CELLS_PER_ROW_TO_CACHE("0"),
  MEMTABLE_FLUSH_PERIOD_IN_MS("0"),
  SPECULATIVE_RETRY("99.0PERCENTILE"),
  MIN_INDEX_INTERVAL("128"),
  MAX_INDEX_INTERVAL("2048"),
  /** A map from each trigger's name to its options, which are a JSON object too. */
  TRIGGERS("{}"),

  // Cassandra had given these up by 2.1.
  ID(null),
  INDEX_INTERVAL(null),
  POPULATE_IO_CACHE_ON_FLUSH(null),
  REPLICATE_ON_WRITE(null),
  MERGE_SHARDS_CHANCE(null),
  ROW_CACHE_SIZE(null),
  KEY_CACHE_SIZE(null),
  ROW_CACHE_PROVIDER(null),
  ROW_CACHE_KEYS_TO_SAVE(null),
  ROW_CACHE_SAVE_PERIOD_IN_SECONDS(null),
  KEY_CACHE_SAVE_PERIOD_IN_SECONDS(null),
  MEMTABLE_FLUSH_AFTER_MINS(null),
  MEMTABLE_THROUGHPUT_IN_MB(null),
  MEMTABLE_OPERATIONS_IN_MILLIONS(null);

  private final @Nullable String defaultValue;

  TableOption(@Nullable String defaultValue) {
    this.defaultValue = defaultValue;
  }

  /** Its name in a CfDef, and in {@link Table#options}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public @Nullable String defaultValue() {
    return defaultValue;
  }
}
