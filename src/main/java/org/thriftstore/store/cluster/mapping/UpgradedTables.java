package org.thriftstore.store.cluster.mapping;

import com.google.common.collect.ImmutableSortedSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.CqlNames;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.model.schema.Index;
import org.thriftstore.model.schema.IndexDefinition;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.schema.TableOption;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.ReversedType;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.composite.CompositeType;
import org.thriftstore.store.cluster.driver.CqlText;
import org.thriftstore.store.cluster.mapping.SystemSchemaRows.Kind;
import org.thriftstore.store.cluster.mapping.SystemSchemaRows.StoredColumn;

/** Finds the column family in a table that an upgrade from the Thrift era has left. */
public final class UpgradedTables {
  private UpgradedTables() {}

  /** {@code configured} is the comparator that the configuration file gives the table, if any. */
  public static TableMapping mappingOf(SystemSchemaRows table, @Nullable DataType configured)
      throws Unservable {
    boolean compact = table.flags().contains("dense") || !table.flags().contains("compound");
    checkShape(table, compact);
    List<StoredColumn> keys = table.columns(Kind.PARTITION_KEY);
    List<StoredColumn> names = table.columns(Kind.CLUSTERING);
    StoredColumn value = table.columns(Kind.REGULAR).get(0);
    List<DataType> nameTypes = typesOf(names);
    boolean composite =
        names.size() > 1
            || (compact
                ? table.flags().contains("compound")
                : isSaidToBeComposite(table, nameTypes.get(0), configured));
    boolean hasValues = !typeOf(value).equals(Types.EMPTY);
    DataType comparator = composite ? new CompositeType(nameTypes) : nameTypes.get(0);

    List<DeclaredColumn> declared = new ArrayList<>();
    NavigableMap<Bytes, String> staticColumns = new TreeMap<>(comparator);
    for (StoredColumn column : table.columns(Kind.STATIC)) {
      checkIsCellName(column, comparator);
      staticColumns.put(column.nameBytes(), quoted(column));
      String index = table.indexNames().get(column.name());
      declared.add(
          DeclaredColumn.regular(column.nameBytes(), typeOf(column))
              .withIndex(
                  index == null
                      ? null
                      : new IndexDefinition(index, IndexDefinition.Kind.KEYS, null)));
    }
    Table definition =
        Table.builder(table.keyspace(), table.name())
            .id(table.id())
            .keyType(keys.size() > 1 ? new CompositeType(typesOf(keys)) : typeOf(keys.get(0)))
            .comparator(comparator)
            .defaultValueType(hasValues ? typeOf(value) : Types.BYTES)
            .columns(declared)
            .gcGraceSeconds(table.gcGraceSeconds())
            .defaultTtlSeconds(table.defaultTtlSeconds())
            .option(TableOption.COMMENT, table.comment())
            .build()
            .withThriftLayout();
    Clustering.Form form =
        composite ? Clustering.Form.LEADING_COMPONENTS : Clustering.Form.WHOLE_NAME;
    boolean clusteringIsHidden = compact && !table.flags().contains("dense");
    return new TableMapping(
        definition,
        compact ? TableMapping.Origin.UPGRADED_AND_COMPACT : TableMapping.Origin.UPGRADED,
        table.cqlName(),
        quoted(keys),
        clusteringIsHidden ? null : new Clustering(quoted(names), nameTypes, form),
        quoted(value),
        hasValues
            ? TableMapping.Values.ANY
            : compact ? TableMapping.Values.HIDDEN : TableMapping.Values.EMPTY,
        staticColumns,
        ImmutableSortedSet.orderedBy(comparator).build(),
        Set.of());
  }

  /** Without COMPACT STORAGE, a composite of one component looks just like that component. */
  private static boolean isSaidToBeComposite(
      SystemSchemaRows table, DataType nameType, @Nullable DataType configured) throws Unservable {
    DataType marked = CommentMarks.comparatorIn(table.comment());
    DataType asComposite = CompositeType.of(nameType);
    if (marked != null && !isStoredAs(marked, nameType) && !isStoredAs(marked, asComposite)) {
      throw new Unservable(
          "its comment names the comparator %s, but its column names are of %s"
              .formatted(marked.shortName(), nameType.shortName()));
    }
    DataType stated = marked != null ? marked : configured;
    return stated != null && isStoredAs(stated, asComposite);
  }

  /** Cassandra 3.0 renames DateType. */
  private static boolean isStoredAs(DataType stated, DataType stored) {
    return stated.className().replace(".DateType", ".TimestampType").equals(stored.className());
  }

  /**
   * The statement that keeps a compact table served as it is now once its compact storage is
   * dropped, or null if it needs none.
   */
  public static @Nullable String markingBeforeDrop(TableMapping table) {
    Clustering clustering = table.clustering();
    if (table.origin() != TableMapping.Origin.UPGRADED_AND_COMPACT || clustering == null) {
      return null;
    }
    String comment = commentOf(table.definition());
    String mark;
    if (clustering.columns().size() == 1 && clustering.form() != Clustering.Form.WHOLE_NAME) {
      mark = CommentMarks.COMPARATOR + table.definition().comparator().shortName().replace(" ", "");
    } else if (!clustering.columns().stream().allMatch(name -> name.matches("\"column\\d+\""))) {
      mark = CommentMarks.WAS_COMPACT;
    } else {
      return null;
    }
    return comment.contains(mark)
        ? null
        : "ALTER TABLE %s WITH comment = %s"
            .formatted(table.cqlName(), CqlNames.literal((comment + " " + mark).strip()));
  }

  /** The statements that change a table's settings and indexes. Its columns stay as they are. */
  public static List<String> alter(TableMapping mapping, Table changed, String indexClause) {
    Table current = mapping.definition();
    if (!changed.keyType().equals(current.keyType())
        || !changed.comparator().equals(current.comparator())
        || !changed.defaultValueType().equals(current.defaultValueType())
        || !declaredTypes(changed).equals(declaredTypes(current))) {
      throw mapping.refusal("the types and declared columns of an upgraded table cannot change");
    }
    List<String> statements = new ArrayList<>();
    String settings = settingsOf(changed, current);
    if (!settings.equals(settingsOf(current, current))) {
      statements.add("ALTER TABLE " + mapping.cqlName() + " WITH " + settings);
    }
    Map<Bytes, String> before = indexNames(current);
    Map<Bytes, String> after = indexNames(changed);
    before.forEach(
        (column, index) -> {
          if (!after.containsKey(column)) {
            statements.add("DROP INDEX " + CqlText.name(current.keyspace(), index));
          }
        });
    after.forEach(
        (column, index) -> {
          if (!before.containsKey(column)) {
            String target = mapping.staticColumns().get(column);
            statements.add(
                "CREATE INDEX %s ON %s (%s)%s"
                    .formatted(CqlText.name(index), mapping.cqlName(), target, indexClause));
          }
        });
    return statements;
  }

  private static void checkShape(SystemSchemaRows table, boolean compact) throws Unservable {
    if (table.flags().contains("super")
        || table.columns().stream().anyMatch(column -> column.name().isEmpty())) {
      throw new Unservable(
          "it was a super column family, which Cassandra 5 cannot read while it is compact."
              + " Copy it to a new column family from a server that still speaks Thrift");
    }
    List<StoredColumn> names = table.columns(Kind.CLUSTERING);
    if (table.columns(Kind.PARTITION_KEY).isEmpty()
        || names.isEmpty()
        || table.columns(Kind.REGULAR).size() != 1
        || (names.size() > 1 && !table.columns(Kind.STATIC).isEmpty())) {
      throw new Unservable("it has the layout of a CQL3 table. Query it by CQL");
    }
    // Thrift saw other cell names in a CQL3 table, even in one with these very columns.
    if (!compact
        && !CommentMarks.anyIn(table.comment())
        && !names.stream().allMatch(column -> column.name().matches("column\\d+"))) {
      throw new Unservable(
          "it looks like a CQL3 table. If it once had COMPACT STORAGE, add "
              + CommentMarks.WAS_COMPACT
              + " to its comment; otherwise query it by CQL");
    }
  }

  private static void checkIsCellName(StoredColumn column, DataType comparator) throws Unservable {
    try {
      comparator.validate(column.nameBytes());
    } catch (RequestException e) {
      throw new Unservable("the name of its column " + column.name() + " is no cell name");
    }
  }

  private static List<DataType> typesOf(List<StoredColumn> columns) throws Unservable {
    List<DataType> types = new ArrayList<>();
    for (StoredColumn column : columns) {
      types.add(typeOf(column));
    }
    return types;
  }

  private static DataType typeOf(StoredColumn column) throws Unservable {
    DataType type = column.type();
    if (type == null || type.isMultiCell()) {
      throw new Unservable(
          "its column %s has the type %s, which is none of Thrift's"
              .formatted(column.name(), column.typeName()));
    }
    return column.descending() ? new ReversedType(type) : type;
  }

  private static List<String> quoted(List<StoredColumn> columns) throws Unservable {
    List<String> names = new ArrayList<>();
    for (StoredColumn column : columns) {
      names.add(quoted(column));
    }
    return names;
  }

  /** The cluster shows a name as its comparator prints it, but finds a column by its bytes. */
  private static String quoted(StoredColumn column) throws Unservable {
    String text = column.nameBytes().toUtf8();
    if (!Bytes.utf8(text).equals(column.nameBytes())) {
      throw new Unservable("CQL cannot spell the name of its column " + column.name());
    }
    return CqlText.name(text);
  }

  private static String settingsOf(Table table, Table current) {
    return CqlText.settings(table, CommentMarks.carriedOver(commentOf(current), commentOf(table)));
  }

  private static String commentOf(Table table) {
    return Objects.requireNonNullElse(table.option(TableOption.COMMENT), "");
  }

  private static Map<Bytes, DataType> declaredTypes(Table table) {
    return table.columns(DeclaredColumn.Role.REGULAR).stream()
        .collect(Collectors.toMap(DeclaredColumn::name, DeclaredColumn::type));
  }

  private static Map<Bytes, String> indexNames(Table table) {
    return table.indexes().stream()
        .map(Index::column)
        .collect(
            Collectors.toMap(
                DeclaredColumn::name, column -> Objects.requireNonNull(column.index()).name()));
  }
}
