package org.thriftstore.tool.client;

import com.google.common.collect.ImmutableSet;
import java.util.Map;
import java.util.function.Predicate;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.modern.CfDefParser;
import org.thriftstore.protocol.thrift.modern.CfDefPrinter;
import org.thriftstore.protocol.thrift.wire.codec.StructCodec;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;

/** Tables as the CfDefs of other servers, which may have any release's fields and classes. */
public final class CfDefs {
  private static final ImmutableSet<String> ESSENTIAL_FIELDS =
      ImmutableSet.of(
          "keyspace",
          "name",
          "column_type",
          "comparator_type",
          "subcomparator_type",
          "key_validation_class",
          "default_validation_class",
          "key_alias",
          "column_metadata",
          "comment",
          "gc_grace_seconds",
          "default_time_to_live");

  private CfDefs() {}

  /**
   * The table, with default tuning if its own is not understood.
   *
   * @throws RequestException if the definition makes no table here
   */
  public static Table toTable(CfDef definition) {
    CfDefParser parser = new CfDefParser(ForeignType::orKnown);
    try {
      return parser.create(definition);
    } catch (RequestException e) {
      return parser.create(untuned(definition));
    }
  }

  /** Only the options that the table has: an older release may not know our defaults. */
  public static CfDef of(Table table) {
    return keeping(
        CfDefPrinter.describe(table),
        field -> ESSENTIAL_FIELDS.contains(field) || table.options().containsKey(field));
  }

  public static CfDef untuned(CfDef definition) {
    return keeping(definition, ESSENTIAL_FIELDS::contains);
  }

  /**
   * The definition as its server gave it, which is what an update must start from. The columns are
   * the table's, since Cassandra 3 lists internal ones too.
   */
  public static CfDef asDescribed(Table table, KsDef keyspace) {
    CfDef made = of(table);
    return keyspace.cfDefs().stream()
        .filter(described -> described.name().equals(table.name()))
        .findFirst()
        .map(it -> table.isSuper() ? it.with("column_metadata", made.columnMetadata()) : it)
        .orElse(made);
  }

  private static CfDef keeping(CfDef definition, Predicate<String> isKept) {
    Map<String, Object> fields = StructCodec.of(CfDef.class).toMap(definition);
    fields.keySet().removeIf(isKept.negate());
    return StructCodec.of(CfDef.class).fromMap(fields);
  }
}
