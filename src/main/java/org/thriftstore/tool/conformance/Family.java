package org.thriftstore.tool.conformance;

import com.google.common.collect.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;

/**
 * A column family, with the types in which checks spell its names.
 *
 * @param subcomparator null unless it is a super column family
 */
public record Family(String name, DataType comparator, @Nullable DataType subcomparator) {
  public static final Family BYTES = standard("Bytes", Types.BYTES);
  public static final Family ASCII = standard("Ascii", Types.ASCII);
  public static final Family TEXT = standard("Text", Types.UTF8);
  public static final Family LONG = standard("Long", Types.LONG);
  public static final Family LEXICAL_UUID = standard("LexicalUuid", Types.LEXICAL_UUID);
  public static final Family TIME_UUID = standard("TimeUuid", Types.TIME_UUID);
  public static final Family SUPER = new Family("SuperText", Types.UTF8, Types.UTF8);
  public static final Family SUPER_LONG = new Family("SuperLong", Types.LONG, Types.LONG);

  /** Holds the same rows on every run, so that a scan of all of it has one right answer. */
  public static final Family FIXED_ROWS = standard("FixedRows", Types.UTF8);

  /** The families of the suite's keyspace, which a classic server can declare. */
  static final ImmutableList<Family> PERMANENT =
      ImmutableList.of(
          BYTES, ASCII, TEXT, LONG, LEXICAL_UUID, TIME_UUID, SUPER, SUPER_LONG, FIXED_ROWS);

  public static Family standard(String name, DataType comparator) {
    return new Family(name, comparator, null);
  }

  CfDef definition(String keyspace) {
    CfDef standard = CfDef.of(keyspace, name).with("comparator_type", comparator.className());
    return subcomparator == null
        ? standard
        : standard
            .with("column_type", "Super")
            .with("subcomparator_type", subcomparator.className());
  }
}
