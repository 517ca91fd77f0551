package org.thriftstore.store.cluster.read;

import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.NameRange;
import org.thriftstore.model.Slice;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.CellFields;
import org.thriftstore.store.cluster.mapping.Clustering;
import org.thriftstore.store.cluster.mapping.ClusteringRun;
import org.thriftstore.store.cluster.mapping.TableMapping;

/** Reads one slice from any number of a table's rows. */
public final class RowReader {
  private static final int MAX_PARALLEL_QUERIES = 4;

  private final ClusterConnection connection;
  private final TableMapping table;
  private final Slice slice;
  private final Consistency consistency;
  private final CellFields fields;
  private final PageSizes sizes;

  /** One query for each group, in the order of reading. */
  private final List<List<ClusteringRun>> groups;

  private final NavigableMap<Bytes, String> staticColumns;
  private final boolean mayMissHiddenCells;

  public RowReader(
      ClusterConnection connection, TableMapping table, Slice slice, Consistency consistency) {
    this.connection = connection;
    this.table = table;
    this.slice = slice;
    this.consistency = consistency;
    this.fields = CellFields.of(table);
    this.sizes = connection.pageSizesOf(table.cqlName());
    this.staticColumns = new TreeMap<>(table.definition().comparator());
    List<List<ClusteringRun>> ascending = new ArrayList<>();
    boolean undeclared = false;
    for (NameRange range : slice.ranges()) {
      Map<Bytes, String> declared = TableMapping.within(table.staticColumns(), range);
      staticColumns.putAll(declared);
      if (table.clustering() == null) {
        undeclared |= !range.isSingleName() || declared.isEmpty();
      } else {
        table.clustering().segmentsOf(range).forEach(part -> addTo(ascending, part));
      }
    }
    this.mayMissHiddenCells = undeclared;
    this.groups = slice.reversed() ? Lists.reverse(ascending) : ascending;
  }

  /** Neighbours that only differ in their prefixes are read together, with IN. */
  private static void addTo(List<List<ClusteringRun>> groups, ClusteringRun segment) {
    List<ClusteringRun> last = groups.isEmpty() ? null : groups.get(groups.size() - 1);
    if (last == null
        || !segment.isWholePrefix()
        || !last.get(0).isWholePrefix()
        || last.get(0).prefix().size() != segment.prefix().size()) {
      last = new ArrayList<>();
      groups.add(last);
    }
    last.add(segment);
  }

  /** The slice of each row. As many are read side by side as the size of their cells allows. */
  public Cursor<org.thriftstore.store.Row> each(Cursor<Bytes> keys, int expectedRows) {
    return Cursors.ahead(
        keys.map(key -> new org.thriftstore.store.Row(key, start(key))),
        sizes.parallelReads(slice.expectedCells()),
        expectedRows);
  }

  /** Sends the first queries at once, and does not wait for them. */
  public Cursor<Cell> start(Bytes key) {
    Cursor<Cursor<Cell>> parts = Cursor.of(groups).map(group -> start(key, group));
    Cursor<Cell> clustered =
        mayMissHiddenCells
            ? HiddenCells.startCheck(connection, table, key, consistency)
            : Cursors.concatenate(Cursors.ahead(parts, MAX_PARALLEL_QUERIES, groups.size()));
    if (staticColumns.isEmpty()) {
      return clustered;
    }
    Comparator<Cell> order = Comparator.comparing(Cell::name, table.definition().comparator());
    // A cell that was written before its column was declared is still among the clustered ones.
    return Cursors.merge(
        startStatic(key),
        clustered,
        slice.reversed() ? order.reversed() : order,
        BinaryOperator.maxBy(Comparator.comparingLong(Cell::timestamp).thenComparing(Cell::value)));
  }

  private Cursor<Cell> start(Bytes key, List<ClusteringRun> group) {
    Clustering clustering = table.requireClustering();
    Query query = new Query("SELECT ");
    query.add(String.join(", ", clustering.columns()));
    fields.select(query, ", ", table.valueColumn());
    table.whereKey(query.add(" FROM ").add(table.cqlName()), key);
    ClusteringRun segment = group.get(0);
    if (group.size() == 1) {
      clustering.restrictTo(query, segment);
    } else {
      clustering.restrictToAny(query, Lists.transform(group, ClusteringRun::prefix));
    }
    if (segment.part() == ClusteringRun.Part.ONLY_PREFIX_NAME) {
      query.add(" LIMIT 1");
    } else if (slice.reversed()) {
      clustering.reverse(query);
    }
    PagedRows rows = connection.read(query, sizes, slice.expectedCells(), consistency);
    return Cursors.convert(rows, row -> cellOf(row, clustering, segment, rows.nowSeconds()));
  }

  private @Nullable Cell cellOf(
      Row row, Clustering clustering, ClusteringRun segment, long nowSeconds) {
    int columns = clustering.columns().size();
    List<Bytes> values = new ArrayList<>(columns);
    for (Bytes value;
        values.size() < columns && (value = PagedRows.field(row, values.size())) != null; ) {
      values.add(value);
    }
    // A partition with only static values comes as a row of nulls.
    return values.isEmpty() || !segment.admits(values.size())
        ? null
        : fields.read(clustering.nameOf(values), row, columns, nowSeconds);
  }

  private Cursor<Cell> startStatic(Bytes key) {
    // One column or all of them, as every other subset would be one more statement to prepare.
    Map<Bytes, String> selected = staticColumns.size() == 1 ? staticColumns : table.staticColumns();
    Query query = new Query("SELECT");
    String separator = " ";
    for (String column : selected.values()) {
      fields.select(query, separator, column);
      separator = ", ";
    }
    table.whereKey(query.add(" FROM ").add(table.cqlName()), key).add(" LIMIT 1");
    PagedRows rows = connection.read(query, sizes, 1, consistency);
    Cursor<Cursor<Cell>> cells =
        rows.map(row -> Cursor.of(staticCells(row, selected, rows.nowSeconds())));
    return Cursors.concatenate(cells);
  }

  private List<Cell> staticCells(Row row, Map<Bytes, String> selected, long nowSeconds) {
    List<Cell> cells = new ArrayList<>();
    int first = 0;
    for (Bytes name : selected.keySet()) {
      Cell cell = fields.read(name, row, first, nowSeconds);
      if (cell != null && staticColumns.containsKey(name)) {
        cells.add(cell);
      }
      first += fields.count();
    }
    return slice.reversed() ? Lists.reverse(cells) : cells;
  }
}
