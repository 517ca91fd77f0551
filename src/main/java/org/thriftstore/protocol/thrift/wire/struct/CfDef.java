package org.thriftstore.protocol.thrift.wire.struct;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.idl.Default;
import org.thriftstore.protocol.thrift.wire.idl.Optional;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/**
 * A column family's definition. It has too many fields to construct by position: use {@link #of}
 * and {@link #with}, or {@link StructCodec#fromMap}.
 */
public record CfDef(
    @Required(1) String keyspace,
    @Required(2) String name,
    @Optional(3) @Default("Standard") String columnType,
    @Optional(5) @Default("BytesType") String comparatorType,
    @Optional(6) @Nullable String subcomparatorType,
    @Optional(8) @Nullable String comment,
    @Optional(9) @Nullable Double rowCacheSize,
    @Optional(11) @Nullable Double keyCacheSize,
    @Optional(12) @Nullable Double readRepairChance,
    @Optional(13) @Nullable List<ColumnDef> columnMetadata,
    @Optional(14) @Nullable Integer gcGraceSeconds,
    @Optional(15) @Nullable String defaultValidationClass,
    @Optional(16) @Nullable Integer id,
    @Optional(17) @Nullable Integer minCompactionThreshold,
    @Optional(18) @Nullable Integer maxCompactionThreshold,
    @Optional(19) @Nullable Integer rowCacheSavePeriodInSeconds,
    @Optional(20) @Nullable Integer keyCacheSavePeriodInSeconds,
    @Optional(21) @Nullable Integer memtableFlushAfterMins,
    @Optional(22) @Nullable Integer memtableThroughputInMb,
    @Optional(23) @Nullable Double memtableOperationsInMillions,
    @Optional(24) @Nullable Boolean replicateOnWrite,
    @Optional(25) @Nullable Double mergeShardsChance,
    @Optional(26) @Nullable String keyValidationClass,
    @Optional(27) @Nullable String rowCacheProvider,
    @Optional(28) @Nullable Bytes keyAlias,
    @Optional(29) @Nullable String compactionStrategy,
    @Optional(30) @Nullable Map<String, String> compactionStrategyOptions,
    @Optional(31) @Nullable Integer rowCacheKeysToSave,
    @Optional(32) @Nullable Map<String, String> compressionOptions,
    @Optional(33) @Nullable Double bloomFilterFpChance,
    @Optional(34) @Default("keys_only") String caching,
    @Optional(37) @Nullable Double dclocalReadRepairChance,
    @Optional(38) @Nullable Boolean populateIoCacheOnFlush,
    @Optional(39) @Nullable Integer memtableFlushPeriodInMs,
    @Optional(40) @Nullable Integer defaultTimeToLive,
    @Optional(41) @Nullable Integer indexInterval,
    @Optional(42) @Default("NONE") String speculativeRetry,
    @Optional(43) @Nullable List<TriggerDef> triggers,
    @Optional(44) @Default("100") String cellsPerRowToCache,
    @Optional(45) @Nullable Integer minIndexInterval,
    @Optional(46) @Nullable Integer maxIndexInterval) {

  public static CfDef of(String keyspace, String name) {
    return StructCodec.of(CfDef.class).fromMap(Map.of("keyspace", keyspace, "name", name));
  }

  /** A copy with one field changed, by its name in the IDL. Null gives the field its default. */
  public CfDef with(String field, @Nullable Object value) {
    StructCodec<CfDef> codec = StructCodec.of(CfDef.class);
    Map<String, Object> values = codec.toMap(this);
    values.compute(field, (unusedName, unusedValue) -> value);
    return codec.fromMap(values);
  }
}
