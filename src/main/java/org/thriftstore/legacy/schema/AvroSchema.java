package org.thriftstore.legacy.schema;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.DeclaredColumn.Role;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableBuilder;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.schema.rows.FoundSchema;
import org.thriftstore.model.schema.rows.Omission;
import org.thriftstore.model.schema.rows.TableDraft;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;

/**
 * Reads the schema of 0.7 to 1.0 from {@code system.Schema}. The row "Last Migration" has a cell of
 * that name, with the current version as a UUID. The row whose key spells that UUID has a cell for
 * each keyspace, which holds a KsDef in Avro, and the cell "Avro/Schema", which says how to read
 * them. The fields are named as Thrift's are.
 */
final class AvroSchema {
  private static final Bytes LAST_MIGRATION = Bytes.utf8("Last Migration");
  private static final Bytes WRITERS_SCHEMA = Bytes.utf8("Avro/Schema");
  private static final String FACTOR = "replication_factor";

  private final List<Omission> omissions = new ArrayList<>();

  private AvroSchema() {}

  /**
   * The schema, or null if the node has stored none.
   *
   * @param rowOf gives the live cells of a row by its key
   */
  static @Nullable FoundSchema read(Function<Bytes, Map<Bytes, Bytes>> rowOf) {
    Bytes version = rowOf.apply(LAST_MIGRATION).get(LAST_MIGRATION);
    if (version == null) {
      return null;
    }
    Map<Bytes, Bytes> cells = new HashMap<>(rowOf.apply(Bytes.utf8(Types.UUID.format(version))));
    Bytes schema = requireNonNull(cells.remove(WRITERS_SCHEMA), "its latest version is missing");
    AvroSchema reader = new AvroSchema();
    Map<String, Keyspace> keyspaces = new HashMap<>();
    for (Bytes encoded : cells.values()) {
      Keyspace keyspace = reader.keyspace(AvroDecoder.decode(schema.toUtf8(), encoded));
      keyspaces.put(keyspace.name(), keyspace);
    }
    return new FoundSchema(keyspaces, reader.omissions);
  }

  private Keyspace keyspace(JsonObject definition) {
    String name = text(definition, "name");
    String strategy = text(definition, "strategy_class");
    Map<String, String> options = new HashMap<>(map(definition, "strategy_options"));
    if (strategy.endsWith(".NetworkTopologyStrategy")) {
      options.remove(FACTOR);
    } else if (definition.has(FACTOR)) {
      options.put(FACTOR, text(definition, FACTOR));
    }
    Map<String, Table> tables = new HashMap<>();
    for (JsonElement element : definition.getAsJsonArray("cf_defs")) {
      String table = text(element.getAsJsonObject(), "name");
      try {
        tables.put(table, table(new TableDraft(name, table), element.getAsJsonObject()));
      } catch (RequestException e) {
        omissions.add(new Omission(Omission.Kind.TABLE, name, table, e.getMessage()));
      }
    }
    boolean durable = !text(definition, "durable_writes").equals("false");
    return new Keyspace(name, strategy, options, durable, tables);
  }

  private Table table(TableDraft draft, JsonObject definition) {
    DataType keyType = draft.validator(text(definition, "key_validation_class"));
    DataType comparator = TableDraft.ordering(text(definition, "comparator_type"));
    TableBuilder table = draft.table().keyType(keyType).comparator(comparator);
    table.defaultValueType(draft.validator(text(definition, "default_validation_class")));
    if (text(definition, "column_type").equals("Super")) {
      DataType subcomparator = TableDraft.ordering(text(definition, "subcomparator_type"));
      table.layout(Layout.SUPER).comparator(CompositeType.of(comparator, subcomparator));
    }
    if (definition.has("gc_grace_seconds")) {
      table.gcGraceSeconds(definition.get("gc_grace_seconds").getAsInt());
    }
    for (TableOption option : TableOption.values()) {
      JsonElement value = definition.get(option.key());
      if (value != null) {
        table.option(option, value.isJsonObject() ? value.toString() : value.getAsString());
      }
    }
    Bytes alias = Bytes.fromHex(text(definition, "key_alias"));
    if (!alias.isEmpty() && keyType.components().size() == 1) {
      draft.add(new DeclaredColumn(alias, keyType, Role.PARTITION_KEY, 0, null));
    }
    if (definition.has("column_metadata")) {
      for (JsonElement column : definition.getAsJsonArray("column_metadata")) {
        draft.add(column(draft, column.getAsJsonObject()));
      }
    }
    return draft.build(omissions::add);
  }

  private static DeclaredColumn column(TableDraft draft, JsonObject definition) {
    DeclaredColumn column =
        DeclaredColumn.regular(
            Bytes.fromHex(text(definition, "name")),
            draft.validator(text(definition, "validation_class")));
    return definition.has("index_type")
        ? column.withIndex(
            new IndexDefinition(
                text(definition, "index_name"),
                IndexDefinition.Kind.valueOf(text(definition, "index_type")),
                definition.has("index_options") ? map(definition, "index_options") : null))
        : column;
  }

  private static String text(JsonObject definition, String field) {
    return definition.has(field) ? definition.get(field).getAsString() : "";
  }

  private static Map<String, String> map(JsonObject definition, String field) {
    return definition.has(field) ? CatalogCodec.textMap(definition.get(field)) : Map.of();
  }
}
