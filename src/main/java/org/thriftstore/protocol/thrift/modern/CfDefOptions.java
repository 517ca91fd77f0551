package org.thriftstore.protocol.thrift.modern;

import static java.util.Objects.requireNonNullElse;
import static org.thriftstore.db.SchemaRules.qualified;
import static org.thriftstore.db.SchemaRules.speculativeRetry;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.thriftstore.db.columns.ThriftDefinitions;
import org.thriftstore.model.schema.Caching;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.TriggerDef;

/** Keeps the fields of a CfDef that only read back, spelt as Cassandra 2.1 would spell them. */
final class CfDefOptions {
  private static final Set<String> ROW_CACHING = Set.of("ALL", "ROWS_ONLY");
  private static final String DEFAULT_CELLS_PER_ROW = "100";
  private static final int DEFAULT_MAX_INDEX_INTERVAL = 2048;

  private CfDefOptions() {}

  static void copy(CfDef definition, TableBuilder table) {
    Map<String, Object> fields = StructCodec.of(CfDef.class).toMap(definition);
    for (TableOption option : TableOption.values()) {
      Object value = fields.get(option.key());
      if (value instanceof String || value instanceof Number || value instanceof Boolean) {
        table.option(option, value.toString());
      }
    }
    if (definition.bloomFilterFpChance() != null && definition.bloomFilterFpChance() == 0) {
      // Cassandra 1.0 and 1.1 describe their default so, and clients send it back.
      table.option(TableOption.BLOOM_FILTER_FP_CHANCE, null);
    }
    table.option(TableOption.SPECULATIVE_RETRY, speculativeRetry(definition.speculativeRetry()));
    copyCaching(definition, table);
    copyIndexIntervals(definition, table);
    copyClassesAndTheirOptions(definition, table);
  }

  private static void copyCaching(CfDef definition, TableBuilder table) {
    Caching.set(table, definition.caching());
    // The field's default is sent whether or not rows are cached, and only then means something.
    String cells = definition.cellsPerRowToCache().toUpperCase(Locale.ROOT);
    if (!cells.equals(DEFAULT_CELLS_PER_ROW)
        || ROW_CACHING.contains(table.build().option(TableOption.CACHING))) {
      table.option(TableOption.CELLS_PER_ROW_TO_CACHE, cells);
    }
  }

  private static void copyIndexIntervals(CfDef definition, TableBuilder table) {
    Integer min =
        definition.minIndexInterval() == null
            ? definition.indexInterval()
            : definition.minIndexInterval();
    if (min != null) {
      int max =
          requireNonNullElse(
              definition.maxIndexInterval(), Math.max(min, DEFAULT_MAX_INDEX_INTERVAL));
      table.option(TableOption.MIN_INDEX_INTERVAL, min.toString());
      table.option(TableOption.MAX_INDEX_INTERVAL, Integer.toString(max));
    }
  }

  private static void copyClassesAndTheirOptions(CfDef definition, TableBuilder table) {
    if (definition.compactionStrategy() != null) {
      table.option(
          TableOption.COMPACTION_STRATEGY,
          qualified("db.compaction", definition.compactionStrategy()));
    }
    if (definition.compactionStrategyOptions() != null) {
      table.mapOption(
          TableOption.COMPACTION_STRATEGY_OPTIONS, definition.compactionStrategyOptions());
    }
    if (definition.compressionOptions() != null) {
      ThriftDefinitions.setCompression(table, definition.compressionOptions());
    }
    Map<String, String> triggers = new HashMap<>();
    for (TriggerDef trigger : requireNonNullElse(definition.triggers(), List.<TriggerDef>of())) {
      triggers.put(trigger.name(), CatalogCodec.textMapToJson(trigger.options()).toString());
    }
    table.mapOption(TableOption.TRIGGERS, triggers);
  }
}
