package org.thriftstore.protocol.thrift.modern;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.Replication;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.data.Discovery;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;

/**
 * Keyspaces as KsDefs, and back. Clients of 0.7 need the replication factor in a field, and later
 * ones among the options, so it is stored as an option and described in both places.
 */
public final class KsDefs {
  private static final String FACTOR = "replication_factor";

  private KsDefs() {}

  public static KsDef describe(Keyspace keyspace) {
    return describe(keyspace, DataType::className);
  }

  static KsDef describe(Keyspace keyspace, Function<DataType, String> typeName) {
    return new KsDef(
        keyspace.name(),
        keyspace.strategyClass(),
        keyspace.strategyOptions(),
        factorOf(keyspace),
        Discovery.columnFamilies(keyspace).stream()
            .map(table -> CfDefPrinter.describe(table, typeName))
            .toList(),
        keyspace.durableWrites());
  }

  /** The keyspace without its tables. {@code current} is what it replaces, if anything. */
  public static Keyspace settingsOf(KsDef definition, @Nullable Keyspace current) {
    Map<String, String> options =
        new HashMap<>(requireNonNullElse(definition.strategyOptions(), Map.of()));
    Integer field = definition.replicationFactor();
    if (field != null && !Replication.countsByDataCenter(definition.strategyClass())) {
      // A client that edits a described KsDef changes one of the two, and sends the other back.
      String option = options.get(FACTOR);
      boolean optionIsAsDescribed =
          current != null && Objects.equals(option, current.strategyOptions().get(FACTOR));
      if (optionIsAsDescribed ? current != null && field != factorOf(current) : option == null) {
        options.put(FACTOR, field.toString());
      }
    }
    return new Keyspace(
        definition.name(),
        definition.strategyClass(),
        options,
        definition.durableWrites(),
        Map.of());
  }

  private static int factorOf(Keyspace keyspace) {
    Map<String, String> options = keyspace.strategyOptions();
    if (options.containsKey(FACTOR) || !Replication.countsByDataCenter(keyspace.strategyClass())) {
      return requireNonNullElse(Ints.tryParse(options.getOrDefault(FACTOR, "1")), 1);
    }
    return options.values().stream()
        .mapToInt(text -> requireNonNullElse(Ints.tryParse(text), 0))
        .sum();
  }
}
