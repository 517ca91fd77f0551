package org.thriftstore.protocol.thrift.transport;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.SampleCalls;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;

/** Random calls that name things which exist often enough to get past validation. */
final class PlausibleCalls extends SampleCalls {
  static final String KEYSPACE = "Fuzz";

  private static final List<String> FAMILIES =
      List.of("Plain", "Super", "Counts", "Parts", "Indexed");
  private static final List<String> TYPES =
      List.of(
          "BytesType",
          "UTF8Type",
          "LongType",
          "TimeUUIDType",
          "CounterColumnType",
          "CompositeType(LongType,UTF8Type)",
          "ReversedType(IntegerType)",
          "DynamicCompositeType(a=>AsciiType)",
          "ReversedType(".repeat(500),
          "SetType(LongType)");
  private static final List<String> ODDITIES =
      List.of("", "0", "-1", "system", "a\nb", "é", "9".repeat(60), "x".repeat(70_000));
  private static final List<Bytes> BINARIES =
      Stream.of(
              "",
              "",
              "61",
              "62",
              "ff",
              "0000000000000001",
              "0008000000000000000100",
              "000800000000000000010000016101",
              "ffff00",
              "00".repeat(16))
          .map(Bytes::fromHex)
          .toList();
  private static final List<Integer> INTEGERS =
      List.of(0, 1, 1, 2, 100, 100, -1, Integer.MAX_VALUE, Integer.MIN_VALUE);

  PlausibleCalls(Generation generation, Random random) throws IOException {
    super(generation, random);
  }

  static KsDef keyspace() {
    ColumnDef index = new ColumnDef(Bytes.utf8("a"), "BytesType", IndexType.KEYS, null, null);
    return KsDef.simple(
        KEYSPACE,
        1,
        List.of(
            CfDef.of(KEYSPACE, "Plain"),
            CfDef.of(KEYSPACE, "Super").with("column_type", "Super"),
            CfDef.of(KEYSPACE, "Counts").with("default_validation_class", "CounterColumnType"),
            CfDef.of(KEYSPACE, "Parts").with("comparator_type", "CompositeType(LongType,UTF8Type)"),
            CfDef.of(KEYSPACE, "Indexed").with("column_metadata", List.of(index))));
  }

  @Override
  protected String string(String field) {
    if (random.nextInt(12) == 0) {
      return pick(ODDITIES);
    }
    return switch (field) {
      case "keyspace" -> KEYSPACE;
      case "column_type" -> pick(List.of("Standard", "Super"));
      case "strategy_class" -> "SimpleStrategy";
      case "caching", "speculative_retry" -> "NONE";
      case "start_token", "end_token", "cells_per_row_to_cache" ->
          Long.toString(random.nextLong(Long.MAX_VALUE) >> random.nextInt(64));
      default -> field.endsWith("_type") || field.endsWith("_class") ? pick(TYPES) : pick(FAMILIES);
    };
  }

  @Override
  protected Bytes binary() {
    return random.nextInt(200) == 0 ? Bytes.wrap(new byte[70_000]) : pick(BINARIES);
  }

  @Override
  protected int integer() {
    return pick(INTEGERS);
  }

  @Override
  protected int containerSize() {
    return pick(List.of(0, 1, 1, 1, 2));
  }

  @Override
  protected boolean setsOptionalField() {
    return random.nextBoolean();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
