package org.thriftstore.store.cluster.mapping;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CatalogCodec;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.store.cluster.driver.CqlText;

/**
 * The CQL tables that a gateway makes. Each carries its Thrift definition in its comment, so the
 * two are made, replicated, backed up and dropped as one.
 */
public final class GatewayTables {
  public static final String TTL_COLUMN = "original_ttl";
  public static final String TERM_COLUMN = "index_term";
  public static final String MARK_COLUMN = "cas_version";

  private static final String SIGNATURE = "Thriftstore column family, format ";
  private static final String PREAMBLE = SIGNATURE + "1: ";

  private GatewayTables() {}

  public static boolean isOne(SystemSchemaRows table) {
    return table.comment().startsWith(SIGNATURE);
  }

  public static TableMapping mappingOf(SystemSchemaRows table) throws Unservable {
    if (!table.comment().startsWith(PREAMBLE)) {
      throw new Unservable("a newer Thriftstore made it");
    }
    Table definition;
    Set<Bytes> unfilled = new HashSet<>();
    try {
      JsonObject json =
          JsonParser.parseString(table.comment().substring(PREAMBLE.length())).getAsJsonObject();
      // The table may have been restored under another name, or altered by its operator.
      json.addProperty("keyspace", table.keyspace());
      json.addProperty("name", table.name());
      json.addProperty("gcGraceSeconds", table.gcGraceSeconds());
      json.addProperty("defaultTtlSeconds", table.defaultTtlSeconds());
      definition = CatalogCodec.tableFromJson(json);
      for (JsonElement name : json.getAsJsonArray("unfilledIndexes")) {
        unfilled.add(Bytes.fromHex(name.getAsString()));
      }
    } catch (RuntimeException e) {
      throw new Unservable("the definition in its comment is damaged");
    }
    Clustering clustering = clusteringOf(definition);
    List<String> storedOrders =
        table.columns(SystemSchemaRows.Kind.CLUSTERING).stream()
            .map(column -> column.typeName() + column.descending())
            .toList();
    if (!storedOrders.equals(ordersOf(clustering))) {
      throw new Unservable("its clustering columns are not those that its comment defines");
    }
    NavigableSet<Bytes> termNames = termNamesOf(definition);
    return new TableMapping(
        definition,
        TableMapping.Origin.GATEWAY,
        table.cqlName(),
        List.of("key"),
        clustering,
        "value",
        TableMapping.Values.ANY,
        new ImmutableSortedMap.Builder<Bytes, String>(definition.comparator()).buildOrThrow(),
        termNames,
        table.indexNames().containsKey(TERM_COLUMN) ? unfilled : termNames);
  }

  /** The statements that make a table. {@code indexClause} ends a CREATE INDEX. */
  public static List<String> create(Table table, String indexClause) {
    checkIsTable(table);
    Clustering clustering = clusteringOf(table);
    List<String> columns = new ArrayList<>(List.of("key blob"));
    List<String> directions = new ArrayList<>();
    for (int i = 0; i < clustering.columns().size(); i++) {
      String column = clustering.columns().get(i);
      columns.add(column + " " + ClusterTypes.sortingLike(clustering.types().get(i)));
      directions.add(column + (clustering.isDescending(i) ? " DESC" : " ASC"));
    }
    if (table.isCounter()) {
      columns.add("value counter");
    } else {
      columns.add("value blob");
      columns.add(TTL_COLUMN + " bigint");
      columns.add(TERM_COLUMN + " blob");
      columns.add(MARK_COLUMN + " bigint STATIC");
    }
    String creation =
        "CREATE TABLE %s (%s, PRIMARY KEY (key, %s)) WITH CLUSTERING ORDER BY (%s) AND %s"
            .formatted(
                CqlText.name(table.keyspace(), table.name()),
                String.join(", ", columns),
                String.join(", ", clustering.columns()),
                String.join(", ", directions),
                settings(table, Set.of()));
    return table.indexes().isEmpty()
        ? List.of(creation)
        : List.of(creation, createIndex(table, indexClause));
  }

  /** The statements that change a table. They leave its new indexes marked as unfilled. */
  public static List<String> alter(TableMapping current, Table changed, String indexClause) {
    checkIsTable(changed);
    if (!ordersOf(clusteringOf(changed)).equals(ordersOf(current.requireClustering()))) {
      throw current.refusal("the cluster cannot change the comparator of a table");
    }
    Set<Bytes> filled = Sets.difference(current.termNames(), current.unfilledIndexes());
    String update = describe(changed, Sets.difference(termNamesOf(changed), filled));
    if (!changed.indexes().isEmpty()) {
      return List.of(update, createIndex(changed, indexClause));
    }
    String index = CqlText.name(changed.keyspace(), indexName(changed));
    return current.termNames().isEmpty()
        ? List.of(update)
        : List.of(update, "DROP INDEX IF EXISTS " + index);
  }

  /** The statement that records a table's definition. */
  public static String describe(Table table, Set<Bytes> unfilledIndexes) {
    return "ALTER TABLE %s WITH %s"
        .formatted(CqlText.name(table.keyspace(), table.name()), settings(table, unfilledIndexes));
  }

  private static String settings(Table table, Set<Bytes> unfilledIndexes) {
    JsonObject json = CatalogCodec.tableToJson(table);
    JsonArray unfilled = new JsonArray();
    unfilledIndexes.forEach(name -> unfilled.add(name.toHex()));
    json.add("unfilledIndexes", unfilled);
    return CqlText.settings(table, PREAMBLE + json);
  }

  private static String createIndex(Table table, String indexClause) {
    return "CREATE INDEX IF NOT EXISTS %s ON %s (%s)%s"
        .formatted(
            CqlText.name(indexName(table)),
            CqlText.name(table.keyspace(), table.name()),
            TERM_COLUMN,
            indexClause);
  }

  private static String indexName(Table table) {
    return table.name() + "_" + TERM_COLUMN;
  }

  private static void checkIsTable(Table table) {
    if (table.layout() == Layout.CQL
        || table.indexes().stream().anyMatch(index -> index.onlyCellName() == null)) {
      throw RequestException.invalid(
          table.qualifiedName() + " is a CQL3 table, which the cluster makes from CQL itself");
    }
  }

  private static Clustering clusteringOf(Table table) {
    return table.isSuper()
        ? new Clustering(
            List.of("column1", "column2"),
            table.comparator().components(),
            Clustering.Form.ALL_COMPONENTS)
        : new Clustering(
            List.of("column1"), List.of(table.comparator()), Clustering.Form.WHOLE_NAME);
  }

  private static List<String> ordersOf(Clustering clustering) {
    List<String> orders = new ArrayList<>();
    for (DataType type : clustering.types()) {
      orders.add(ClusterTypes.sortingLike(type) + clustering.isDescending(orders.size()));
    }
    return orders;
  }

  private static NavigableSet<Bytes> termNamesOf(Table table) {
    return table.indexes().stream()
        .map(Index::column)
        .map(DeclaredColumn::name)
        .collect(ImmutableSortedSet.toImmutableSortedSet(table.comparator()));
  }
}
