package org.thriftstore.store.cluster.read;

import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.schema.DeclaredColumn;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.PageSizes;
import org.thriftstore.store.cluster.driver.PagedRows;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.CellFields;
import org.thriftstore.store.cluster.mapping.GatewayTables;
import org.thriftstore.store.cluster.mapping.TableMapping;
import org.thriftstore.store.cluster.write.BatchWriter;

/**
 * Secondary indexes. An upgraded table has the cluster's own index on each static column. In a
 * gateway's table an indexed cell is written with a term, and the cluster indexes the terms.
 */
public record IndexQueries(ClusterConnection connection, RingReader ring) {
  private static final int MAX_TERM_VALUE_BYTES = 256;
  private static final int FIRST_PAGE_HITS = 128;
  private static final int FILL_BATCH_ROWS = 500;

  /**
   * A hash of the name, and the start of the value. Terms thus sort as their values do, so when two
   * writes have one timestamp, the term that wins is that of the value that wins.
   */
  public static Bytes term(TableMapping table, Bytes name, Bytes value) {
    Bytes declared = Objects.requireNonNull(table.termNames().ceiling(name));
    return new BytesBuilder()
        .addLong(Hashing.murmur3_128().hashBytes(declared.asBuffer()).asLong())
        .add(value.slice(0, Math.min(value.length(), MAX_TERM_VALUE_BYTES)))
        .build();
  }

  /** The keys of the rows in which a cell has this value, in ring order. */
  public Cursor<Bytes> keysWith(
      TableMapping table, DeclaredColumn column, Bytes value, RowRange range, Consistency level) {
    Bytes name = column.name();
    String staticColumn = table.staticColumns().get(name);
    if (staticColumn == null && !table.termNames().contains(name)) {
      throw table.refusal("its index on " + name + " has been dropped");
    }
    Set<Bytes> spellings = NumberSpellings.of(value, column.type());
    if (table.unfilledIndexes().contains(name)) {
      return keysWithValue(table, query -> filterByName(query, name), spellings, range, level);
    }
    return spellings.stream()
        .map(
            spelling ->
                staticColumn != null
                    ? keysWithStatic(table, staticColumn, spelling, range, level)
                    : keysWithValue(
                        table,
                        query ->
                            query.bind(
                                " AND " + GatewayTables.TERM_COLUMN + " = ",
                                term(table, name, spelling)),
                        spellings,
                        range,
                        level))
        .reduce(ring::union)
        .orElseThrow();
  }

  private Cursor<Bytes> keysWithValue(
      TableMapping table,
      Consumer<Query> restriction,
      Set<Bytes> values,
      RowRange range,
      Consistency consistency) {
    Query select = new Query("SELECT key, value");
    return Cursors.convert(
        ring.read(
            table,
            select,
            restriction,
            range,
            PageSizes.ofSmallRows(),
            FIRST_PAGE_HITS,
            consistency),
        found -> values.contains(PagedRows.field(found.row(), 1)) ? found.key() : null);
  }

  private Cursor<Bytes> keysWithStatic(
      TableMapping table, String column, Bytes value, RowRange range, Consistency consistency) {
    Query select = new Query("SELECT " + String.join(", ", table.keyColumns()));
    Consumer<Query> restriction =
        query -> query.bind(" AND " + column + " = ", value).add(" PER PARTITION LIMIT 1");
    return ring.read(
            table,
            select,
            restriction,
            range,
            PageSizes.ofSmallRows(),
            FIRST_PAGE_HITS,
            consistency)
        .map(RingReader.Found::key);
  }

  /** Gives a term to every cell of that name. It asks every replica, so that none is missed. */
  public void fill(TableMapping table, Bytes name) {
    try {
      addTerms(table, cellsByFiltering(table, name));
    } catch (RequestException e) {
      if (e.kind() != RequestException.Kind.OUTCOME_UNKNOWN) {
        throw e;
      }
      addTerms(table, cellsRowByRow(table, name));
    }
  }

  private record KeyedCell(Bytes key, Cell cell) {}

  /** The quick way, which fails where too many rows in a run have had the cell deleted. */
  private Cursor<KeyedCell> cellsByFiltering(TableMapping table, Bytes name) {
    Query select = new Query("SELECT key");
    CellFields.PLAIN.select(select, ", ", table.valueColumn());
    PageSizes sizes = connection.pageSizesOf(table.cqlName());
    return Cursors.convert(
        ring.read(
            table,
            select,
            query -> filterByName(query, name),
            RowRange.ALL,
            sizes,
            FILL_BATCH_ROWS,
            Consistency.ALL),
        found ->
            keyed(found.key(), CellFields.PLAIN.read(name, found.row(), 1, found.nowSeconds())));
  }

  private Cursor<KeyedCell> cellsRowByRow(TableMapping table, Bytes name) {
    Cursor<Bytes> keys = ring.keys(table, RowRange.ALL, FILL_BATCH_ROWS, Consistency.ALL);
    RowReader reader = new RowReader(connection, table, Slice.ofName(name), Consistency.ALL);
    return Cursors.convert(
        reader.each(keys, Integer.MAX_VALUE), row -> keyed(row.key(), row.cells().next()));
  }

  private static @Nullable KeyedCell keyed(Bytes key, @Nullable Cell cell) {
    return cell == null ? null : new KeyedCell(key, cell);
  }

  private void addTerms(TableMapping table, Cursor<KeyedCell> cells) {
    KeyedCell next = cells.next();
    while (next != null) {
      BatchWriter writer = new BatchWriter(connection, Consistency.ALL);
      for (int i = 0; i < FILL_BATCH_ROWS && next != null; i++, next = cells.next()) {
        addTerm(writer, table, next.key(), next.cell());
      }
      writer.writeEachRow();
    }
  }

  /** Gives terms to the cells of one row that are indexed now and were not before. */
  public void fillNew(TableMapping before, TableMapping now, Bytes key) {
    Set<Bytes> names = Sets.difference(now.termNames(), before.termNames());
    if (names.isEmpty() || !now.definition().id().equals(before.definition().id())) {
      return;
    }
    Slice slice = Slice.ofNames(names, now.definition().comparator());
    BatchWriter writer = new BatchWriter(connection, Consistency.ALL);
    try {
      for (Cell cell : new RowReader(connection, now, slice, Consistency.ALL).start(key).toList()) {
        addTerm(writer, now, key, cell);
      }
      writer.writeEachRow();
    } catch (RequestException e) {
      throw new RequestException(
          RequestException.Kind.OUTCOME_UNKNOWN,
          "The row was written, but not added to a new index: " + e.getMessage(),
          e);
    }
  }

  private void addTerm(BatchWriter writer, TableMapping table, Bytes key, Cell cell) {
    long ttl = cell.expires() ? Math.max(1, cell.expiresAtSeconds() - writer.nowSeconds()) : 0;
    Query query = new Query("UPDATE " + table.cqlName());
    query.bind(" USING TTL ", Bytes.ofInt((int) ttl));
    query.bind(" AND TIMESTAMP ", Bytes.ofLong(cell.timestamp()));
    query.bind(" SET " + GatewayTables.TERM_COLUMN + " = ", term(table, cell.name(), cell.value()));
    writer.add(table, key, table.whereKey(query, key).bind(" AND column1 = ", cell.name()));
  }

  private static void filterByName(Query query, Bytes name) {
    query.bind(" AND column1 = ", name).add(" ALLOW FILTERING");
  }
}
