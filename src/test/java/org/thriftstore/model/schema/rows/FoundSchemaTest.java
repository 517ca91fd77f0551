package org.thriftstore.model.schema.rows;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.schema.CqlColumn;
import org.thriftstore.model.schema.CqlView;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.Composites;

class FoundSchemaTest {
  private final ListMultimap<String, SchemaRow> rows = ArrayListMultimap.create();

  @Test
  void theAliasesOfCassandra12MakeACqlTable() {
    family(
        "comparator", "CompositeType(ReversedType(LongType),UTF8Type)",
        "key_aliases", "[\"id\"]",
        "column_aliases", "[\"at\"]");

    Table table = tableOf(FoundSchema.fromSchemaTables(rows::get));

    assertEquals(Layout.CQL, table.layout());
    assertEquals("[id, at]", new CqlView(table).columns().toString());
    assertEquals(TableDraft.idFromName("ks", "t"), table.id());
  }

  @Test
  void aThriftFamilyWithCompositeNamesKeepsItsDeclaredColumns() {
    family("comparator", "CompositeType(Int32Type,UTF8Type)", "is_dense", Bytes.fromHex("00"));
    add("schema_columns", "column_name", "column1", "type", "clustering_key");
    add("schema_columns", "column_name", "1:a", "type", "regular", "validator", "LongType");

    Table table = tableOf(FoundSchema.fromSchemaTables(rows::get));

    assertEquals(Layout.FLAT, table.layout());
    Bytes name = Composites.of(Bytes.ofInt(1), Bytes.utf8("a"));
    assertEquals(List.of(DeclaredColumn.regular(name, Types.LONG)), table.columns());
  }

  @Test
  void aCustomComparatorLeavesItsTableOutByName() {
    family("comparator", "com.acme.Shuffled");
    add("schema_functions", "function_name", "twice");

    FoundSchema found = FoundSchema.fromSchemaTables(rows::get);

    assertEquals(Map.of(), found.keyspaces().get("ks").tables());
    assertEquals(
        "[table ks.t: its cells are ordered by com.acme.Shuffled, which is not known here,"
            + " function ks.twice: user-defined functions are not run]",
        found.omissions().toString());
  }

  @Test
  void aCustomValidatorOrIndexLeavesItsTableIn() {
    family("comparator", "UTF8Type", "default_validator", "com.acme.Json");
    add(
        "schema_columns",
        "column_name",
        "a",
        "validator",
        "UTF8Type",
        "index_type",
        "CUSTOM",
        "index_name",
        "search");

    FoundSchema found = FoundSchema.fromSchemaTables(rows::get);

    assertEquals(Types.BYTES, tableOf(found).defaultValueType());
    assertEquals(List.of(), tableOf(found).indexes());
    assertEquals(
        List.of("ks.search", "ks.t.validators"),
        found.omissions().stream().map(Omission::qualifiedName).toList());
  }

  @Test
  void theStaticColumnsOfACompactTableOfCassandra3AreItsDeclaredOnes() {
    tableOfCassandra3();
    column("column1", "clustering", "text");
    column("value", "regular", "blob");
    column("State", "static", "ascii");
    add(
        "indexes",
        "index_name",
        "by_state",
        "kind",
        "KEYS",
        "options",
        packed(1, "target", "\"State\""));

    Table table = tableOf(FoundSchema.fromSystemSchema(rows::get));

    assertEquals(Layout.FLAT, table.layout());
    assertEquals(Types.UTF8, table.comparator());
    assertEquals(
        List.of(
            DeclaredColumn.regular(Bytes.utf8("State"), Types.ASCII)
                .withIndex(new IndexDefinition("by_state", IndexDefinition.Kind.KEYS, null))),
        table.columns());
  }

  @Test
  void theNamelessMapOfCassandra3HoldsSubcolumns() {
    tableOfCassandra3("super", "dense");
    column("column1", "clustering", "bigint");
    column("", "regular", "map<text, counter>");
    column("value", "regular", "counter");

    Table table = tableOf(FoundSchema.fromSystemSchema(rows::get));

    assertEquals(List.of(Types.LONG, Types.UTF8), table.thriftComparators());
    assertTrue(table.isCounter());
    assertEquals(List.of(), table.columns());
  }

  @Test
  void aDroppedCollectionStaysInTheComparator() {
    tableOfCassandra3("compound");
    add("dropped_columns", "column_name", "a", "type", "set<int>", "dropped_time", Bytes.ofLong(7));
    add("views", "view_name", "by_name");

    FoundSchema found = FoundSchema.fromSystemSchema(rows::get);

    assertEquals(
        "CompositeType(UTF8Type,ColumnToCollectionType(61:SetType(Int32Type)))",
        tableOf(found).comparator().shortName());
    assertEquals(Map.of(Bytes.utf8("a"), 7000L), tableOf(found).droppedColumns());
    assertEquals("ks.by_name", Iterables.getOnlyElement(found.omissions()).qualifiedName());
  }

  @Test
  void aUserTypeThatIsNotFrozenIsMultiCell() {
    tableOfCassandra3("compound");
    add(
        "types",
        "type_name",
        "Place",
        "field_names",
        packed(1, "at"),
        "field_types",
        packed(1, "list<int>"));
    column("a", "regular", "\"Place\"");
    column("b", "regular", "frozen<\"Place\">");

    FoundSchema found = FoundSchema.fromSystemSchema(rows::get);

    assertEquals(Set.of("Place"), found.keyspaces().get("ks").types().keySet());
    assertEquals(
        List.of(true, false),
        new CqlView(tableOf(found)).regulars().stream().map(CqlColumn::isMultiCell).toList());
    assertEquals(2, tableOf(found).comparator().components().size());
  }

  private static Table tableOf(FoundSchema found) {
    return found.keyspaces().get("ks").tables().get("t");
  }

  private void family(Object... values) {
    add("schema_keyspaces", "strategy_class", "SimpleStrategy", "strategy_options", "{}");
    add("schema_columnfamilies", values);
  }

  private void tableOfCassandra3(String... flags) {
    add("keyspaces", "replication", packed(1, "class", "SimpleStrategy"));
    add("tables", "id", Bytes.wrap(new byte[16]), "flags", packed(flags.length, flags));
    column("key", "partition_key", "blob");
  }

  private void column(String name, String kind, String type) {
    add("columns", "column_name", name, "kind", kind, "type", type);
  }

  private static Bytes packed(int count, String... parts) {
    BytesBuilder out = new BytesBuilder(16).addInt(count);
    for (String part : parts) {
      out.addInt(part.length()).add(Bytes.utf8(part));
    }
    return out.build();
  }

  private void add(String schemaTable, Object... namesAndValues) {
    Map<String, Bytes> values = new HashMap<>();
    values.put("keyspace_name", Bytes.utf8("ks"));
    values.put("table_name", Bytes.utf8("t"));
    for (List<Object> pair : Lists.partition(List.of(namesAndValues), 2)) {
      values.put(
          (String) pair.get(0),
          pair.get(1) instanceof Bytes bytes ? bytes : Bytes.utf8((String) pair.get(1)));
    }
    rows.put(schemaTable, new SchemaRow(values));
  }
}
