package org.thriftstore.model.schema.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;

/**
 * A table being put together from what Cassandra says of it. It comes out as Thrift or CQL would
 * have made it here, and what cannot be served is left out by name.
 */
public final class TableDraft {
  static final String CUSTOM_INDEX = "it is a custom index, and no class is loaded by name";

  private final String keyspace;
  private final String name;
  private final TableBuilder table;
  private final List<DeclaredColumn> columns = new ArrayList<>();
  private final Set<String> unknownValidators = new TreeSet<>();
  private final List<Omission> omissions = new ArrayList<>();

  public TableDraft(String keyspace, String name) {
    this.keyspace = keyspace;
    this.name = name;
    this.table = Table.builder(keyspace, name).id(idFromName(keyspace, name));
  }

  /** The id that Cassandra 1.2 and 2.0 give a table, and later ones their system tables. */
  public static UUID idFromName(String keyspace, String name) {
    return UUID.nameUUIDFromBytes((keyspace + name).getBytes(UTF_8));
  }

  /** Takes the layout, the types and the settings. The columns go through the draft. */
  public TableBuilder table() {
    return table;
  }

  /**
   * A type that orders cells, without which the table cannot be served.
   *
   * @throws RequestException if it is not known here
   */
  public static DataType ordering(String className) {
    try {
      return TypeParser.parse(className);
    } catch (RequestException e) {
      throw RequestException.invalid(
          "its cells are ordered by " + className + ", which is not known here");
    }
  }

  /** A type that only checks values. One that is not known here gives way to BytesType. */
  public DataType validator(String className) {
    try {
      return TypeParser.parse(className);
    } catch (RequestException e) {
      return unknownValidator(className);
    }
  }

  DataType unknownValidator(String typeName) {
    unknownValidators.add(typeName);
    return Types.BYTES;
  }

  public void add(DeclaredColumn column) {
    IndexDefinition index = column.index();
    if (index != null && index.kind() == IndexDefinition.Kind.CUSTOM) {
      omitIndex(index.name(), CUSTOM_INDEX);
      columns.add(column.withIndex(null));
    } else {
      columns.add(column);
    }
  }

  void omitIndex(String index, String reason) {
    omissions.add(new Omission(Omission.Kind.INDEX, keyspace, index, reason));
  }

  void triggers(Map<String, Map<String, String>> optionsByName) {
    if (!optionsByName.isEmpty()) {
      table.mapOption(
          TableOption.TRIGGERS,
          Maps.transformValues(optionsByName, it -> CatalogCodec.textMapToJson(it).toString()));
    }
    for (String trigger : optionsByName.keySet()) {
      omissions.add(
          new Omission(
              Omission.Kind.TRIGGER, keyspace, name + "." + trigger, "triggers are never run"));
    }
  }

  static String defaultName(Role role, int position) {
    return switch (role) {
      case PARTITION_KEY -> position == 0 ? "key" : "key" + (position + 1);
      case CLUSTERING -> "column" + (position + 1);
      default -> "value";
    };
  }

  public Table build(Consumer<Omission> omitted) {
    if (table.build().layout() != Layout.CQL) {
      Stream.of(Role.PARTITION_KEY, Role.CLUSTERING, Role.COMPACT_VALUE)
          .filter(this::hasOnlyDefaultNames)
          .forEach(role -> columns.removeIf(column -> column.role() == role));
    }
    Table built = table.columns(columns).build().withThriftLayout();
    if (built.layout() == Layout.FLAT) {
      columns.removeIf(column -> column.role() == Role.COMPACT_VALUE);
    }
    omissions.forEach(omitted);
    if (!unknownValidators.isEmpty()) {
      omitted.accept(
          new Omission(
              Omission.Kind.VALIDATORS,
              keyspace,
              name + ".validators",
              String.join(" and ", unknownValidators)
                  + " is not known here, so such values can only be served as plain bytes"));
    }
    return built.withColumns(columns);
  }

  /** Such columns say nothing that CQL would not make up. */
  private boolean hasOnlyDefaultNames(Role role) {
    return columns.stream()
        .filter(column -> column.role() == role)
        .allMatch(
            column ->
                column.index() == null
                    && (role == Role.COMPACT_VALUE || !(column.type() instanceof CompositeType))
                    && column.name().toUtf8().equals(defaultName(role, column.position())));
  }
}
