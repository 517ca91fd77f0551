package org.thriftstore.legacy.merge;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.legacy.OldData;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.CollectionType;
import org.thriftstore.model.types.collection.ColumnToCollectionType;
import org.thriftstore.model.types.collection.ListType;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.collection.SetType;
import org.thriftstore.model.types.composite.CompositeType;

/**
 * The tables of an archive as its answers define them, so that readers are tested by themselves.
 */
public final class SampleTables {
  private SampleTables() {}

  /** By name, in the order of their creation. */
  public static Map<String, OldTable> of(OldData data) throws IOException {
    JsonObject expected = data.expected();
    String version = expected.get("release").getAsString();
    ReleaseLine release =
        version.startsWith("3")
            ? ReleaseLine.V3
            : ReleaseLine.valueOf("V" + version.substring(0, 3).replace('.', '_'));
    Partitioner partitioner = Partitioners.forName(expected.get("partitioner").getAsString());
    Map<String, OldTable> tables = new LinkedHashMap<>();
    expected
        .getAsJsonObject("families")
        .asMap()
        .forEach(
            (name, family) ->
                tables.put(
                    name,
                    new OldTable(
                        family(name, family.getAsJsonObject().getAsJsonObject("definition")),
                        partitioner,
                        release)));
    if (expected.has("cql")) {
      tables.put("events", new OldTable(events(), partitioner, release));
    }
    return tables;
  }

  /** Every row head and atom that the sources merge to. */
  public static List<Object> merged(OldTable table, List<PieceSource> sources, Path scratch) {
    List<Object> all = new ArrayList<>();
    try (RowStream rows = new Merge(table, scratch, 0, bytes -> {}).rows(List.of(sources))) {
      for (RowHead head = rows.nextRow(); head != null; head = rows.nextRow()) {
        all.add(head);
        for (Atom atom = rows.nextAtom(); atom != null; atom = rows.nextAtom()) {
          all.add(atom);
        }
      }
    }
    return all;
  }

  private static Table family(String name, JsonObject definition) {
    DataType comparator = type(definition, "comparator_type");
    boolean isSuper = definition.has("subcomparator_type");
    List<DeclaredColumn> columns = new ArrayList<>();
    if (definition.has("column_metadata")) {
      for (JsonElement column : definition.getAsJsonArray("column_metadata")) {
        columns.add(
            DeclaredColumn.regular(
                Bytes.fromHex(column.getAsJsonObject().get("name").getAsString()),
                type(column.getAsJsonObject(), "validation_class")));
      }
    }
    return Table.builder("Fixture", name)
        .layout(isSuper ? Layout.SUPER : Layout.DENSE)
        .comparator(
            isSuper
                ? CompositeType.of(comparator, type(definition, "subcomparator_type"))
                : comparator)
        .defaultValueType(type(definition, "default_validation_class"))
        .columns(columns)
        .build()
        .withThriftLayout();
  }

  private static DataType type(JsonObject definition, String field) {
    return definition.has(field)
        ? TypeParser.parse(definition.get(field).getAsString())
        : Types.BYTES;
  }

  private static Table events() {
    Map<Bytes, CollectionType> collections =
        Map.of(
            Bytes.utf8("tags"),
            new SetType(Types.UTF8),
            Bytes.utf8("steps"),
            new ListType(Types.INT32),
            Bytes.utf8("scores"),
            new MapType(Types.UTF8, Types.INT32));
    List<DeclaredColumn> columns = new ArrayList<>();
    collections.forEach((name, type) -> columns.add(DeclaredColumn.regular(name, type)));
    columns.add(DeclaredColumn.regular(Bytes.utf8("note"), Types.UTF8));
    columns.add(
        new DeclaredColumn(Bytes.utf8("owner"), Types.UTF8, DeclaredColumn.Role.STATIC, 0, null));
    return Table.builder("Fixture", "events")
        .layout(Layout.CQL)
        .comparator(
            CompositeType.of(
                new ReversedType(Types.INT32),
                Types.INT32,
                Types.UTF8,
                new ColumnToCollectionType(collections)))
        .columns(columns)
        .build();
  }
}
