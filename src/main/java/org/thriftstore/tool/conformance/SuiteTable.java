package org.thriftstore.tool.conformance;

import com.google.common.collect.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;

/**
 * A column family, with the types in which checks spell its names.
 *
 * @param subcomparator null unless it is a super column family
 */
public record SuiteTable(String name, DataType comparator, @Nullable DataType subcomparator) {
  public static final SuiteTable BYTES = standard("Bytes", Types.BYTES);
  public static final SuiteTable ASCII = standard("Ascii", Types.ASCII);
  public static final SuiteTable TEXT = standard("Text", Types.UTF8);
  public static final SuiteTable LONG = standard("Long", Types.LONG);
  public static final SuiteTable LEXICAL_UUID = standard("LexicalUuid", Types.LEXICAL_UUID);
  public static final SuiteTable TIME_UUID = standard("TimeUuid", Types.TIME_UUID);
  public static final SuiteTable SUPER = new SuiteTable("SuperText", Types.UTF8, Types.UTF8);
  public static final SuiteTable SUPER_LONG = new SuiteTable("SuperLong", Types.LONG, Types.LONG);

  /** Holds the same rows on every run, so that a scan of all of it has one right answer. */
  public static final SuiteTable FIXED_ROWS = standard("FixedRows", Types.UTF8);

  /** The families of the suite's keyspace, which a classic server can declare. */
  static final ImmutableList<SuiteTable> PERMANENT =
      ImmutableList.of(
          BYTES, ASCII, TEXT, LONG, LEXICAL_UUID, TIME_UUID, SUPER, SUPER_LONG, FIXED_ROWS);

  public static SuiteTable standard(String name, DataType comparator) {
    return new SuiteTable(name, comparator, null);
  }

  CfDef definition(String keyspace) {
    CfDef standard =
        CfDef.of(keyspace, name)
            .with("comparator_type", comparator.className())
            .with("comment", Table.SCRATCH_COMMENT);
    return subcomparator == null
        ? standard
        : standard
            .with("column_type", "Super")
            .with("subcomparator_type", subcomparator.className());
  }
}
