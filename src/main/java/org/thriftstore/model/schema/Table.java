package org.thriftstore.model.schema;

import com.google.common.collect.ImmutableSortedMap;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/**
 * A column family or CQL table.
 *
 * @param id new at every creation, so that a table made again never meets its forerunner's cells
 * @param comparator orders whole cell names, so a super column family's is a composite of two
 * @param columns only those that were declared; CQL makes up "key", "column1" and "value" for the
 *     rest
 * @param defaultTtlSeconds applied above the engine, to writes that give no time to live
 * @param options the settings that only read back, by {@link TableOption#key}
 * @param droppedColumns for each column that CQL dropped, the timestamp up to which its cells are
 *     hidden
 */
public record Table(
    UUID id,
    String keyspace,
    String name,
    Layout layout,
    DataType keyType,
    DataType comparator,
    DataType defaultValueType,
    List<DeclaredColumn> columns,
    int gcGraceSeconds,
    int defaultTtlSeconds,
    Map<String, String> options,
    Map<Bytes, Long> droppedColumns) {

  public static final int DEFAULT_GC_GRACE_SECONDS = 864_000;

  /** The comment of a table whose rows nobody will want back, such as a benchmark's. */
  public static final String SCRATCH_COMMENT = "thriftstore:scratch";

  /** The option that holds {@link #refusal}. */
  public static final String REFUSAL_OPTION = "refusal";

  public Table {
    columns = List.copyOf(columns);
    options = ImmutableSortedMap.copyOf(options);
    droppedColumns = ImmutableSortedMap.copyOf(droppedColumns);
  }

  /** Starts a new dense table of bytes, with a new id and the default settings. */
  public static TableBuilder builder(String keyspace, String name) {
    return new Table(
            UUID.randomUUID(),
            keyspace,
            name,
            Layout.DENSE,
            Types.BYTES,
            Types.BYTES,
            Types.BYTES,
            List.of(),
            DEFAULT_GC_GRACE_SECONDS,
            0,
            Map.of(),
            Map.of())
        .toBuilder();
  }

  public TableBuilder toBuilder() {
    return new TableBuilder(this);
  }

  /** The option's value, or else its default, which the options of old releases lack. */
  public @Nullable String option(TableOption option) {
    String value = options.get(option.key());
    return value == null ? option.defaultValue() : value;
  }

  /** The value of an option that holds a map. */
  public Map<String, String> mapOption(TableOption option) {
    String json = option(option);
    return json == null ? Map.of() : CatalogCodec.textMap(JsonParser.parseString(json));
  }

  public String qualifiedName() {
    return keyspace + "." + name;
  }

  /** Why a table that an engine found cannot be served, or null if it can. */
  public @Nullable String refusal() {
    return options.get(REFUSAL_OPTION);
  }

  public boolean isScratch() {
    return SCRATCH_COMMENT.equals(option(TableOption.COMMENT));
  }

  public boolean isSuper() {
    return layout == Layout.SUPER;
  }

  /** The comparator or, in a super column family, the comparator and the subcomparator. */
  public List<DataType> thriftComparators() {
    return isSuper() ? comparator.components() : List.of(comparator);
  }

  /** Whether its cells are counters. A table never mixes them with other cells. */
  public boolean isCounter() {
    return defaultValueType.isCounter();
  }

  /** The declared columns that play this role, by position. */
  public List<DeclaredColumn> columns(DeclaredColumn.Role role) {
    return columns.stream()
        .filter(column -> column.role() == role)
        .sorted(Comparator.comparingInt(DeclaredColumn::position))
        .toList();
  }

  /**
   * Works the indexes out afresh, so keep the result off a hot path. An index that is declared on
   * counters only reads back: no release could search one.
   */
  public List<Index> indexes() {
    List<Index> indexes = new ArrayList<>();
    for (DeclaredColumn column : columns) {
      if (column.index() != null && !isCounter()) {
        indexes.add(new Index(this, column, column.index()));
      }
    }
    return indexes;
  }

  /** A standard column family is flat once it declares columns, and dense until then. */
  public Table withThriftLayout() {
    if (layout == Layout.SUPER || layout == Layout.CQL) {
      return this;
    }
    boolean dense =
        columns(DeclaredColumn.Role.REGULAR).isEmpty()
            || !columns(DeclaredColumn.Role.CLUSTERING).isEmpty();
    return toBuilder().layout(dense ? Layout.DENSE : Layout.FLAT).build();
  }

  public Table withColumns(List<DeclaredColumn> newColumns) {
    return toBuilder().columns(newColumns).build();
  }
}
