package org.thriftstore.cql.version2;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.cql.version2.Cql2Rows.Field;
import org.thriftstore.cql.version2.GatheredRows.Gathered;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.columns.ColumnRange;
import org.thriftstore.db.columns.ColumnSelection;
import org.thriftstore.db.columns.ColumnSink;
import org.thriftstore.db.columns.Levels;
import org.thriftstore.db.columns.RowSink;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** Runs one SELECT. */
final class Cql2Select {
  /** The timestamp of the key, where it is listed as a column. */
  private static final long KEY_TIMESTAMP = -1;

  private final Cql2Run run;
  private final Cql2Syntax.Query query;
  private final Cql2Table table;
  private final Cql2Where where;
  private final Partitioner partitioner;
  private final Map<Bytes, DataType> nameTypes = new HashMap<>();
  private final Map<Bytes, DataType> valueTypes = new HashMap<>();

  /** A name in the select list, which is a column's unless it is the key's. */
  private record Item(Bytes name, boolean isKey) {}

  Cql2Select(Cql2Run run, Cql2Syntax.Query query) {
    this.run = run;
    this.query = query;
    this.table = run.open(query.table(), Permission.READ);
    this.where = new Cql2Where(table, query);
    this.partitioner = run.session().database().partitioner();
    Levels.checkRead(query.consistency());
  }

  Cql2Rows run() {
    if (query.counts()) {
      return count();
    }
    List<Cql2Rows.Row> rows =
        query.wanted() instanceof Cql2Syntax.Named named
            ? byNames(named)
            : bySlice((Cql2Syntax.Between) query.wanted());
    Table definition = table.definition();
    return new Cql2Rows(
        rows,
        nameTypes,
        valueTypes,
        definition.thriftComparators().get(0),
        definition.defaultValueType());
  }

  private Cql2Rows count() {
    CountedRows rows = new CountedRows(new GatheredRows(run));
    where.read(named(List.of()), partitioner, rows);
    return Cql2Rows.ofCount(rows.count);
  }

  private List<Cql2Rows.Row> bySlice(Cql2Syntax.Between slice) {
    ColumnRange range =
        new ColumnRange(
            table.name(slice.start()), table.name(slice.finish()), query.reversed(), slice.count());
    List<Cql2Rows.Row> rows = new ArrayList<>();
    Bytes keyName = Bytes.utf8(table.keyName());
    for (Gathered row : read(ColumnSelection.ofRange(table.thrift(), null, range))) {
      List<Field> fields = new ArrayList<>(row.cells().size() + 1);
      row.cells().forEach(cell -> fields.add(column(cell.name(), cell)));
      if (slice.withKey()) {
        fields.add(query.reversed() ? fields.size() : 0, key(keyName, row));
      }
      rows.add(new Cql2Rows.Row(row.key(), fields));
    }
    return rows;
  }

  private List<Cql2Rows.Row> byNames(Cql2Syntax.Named named) {
    List<Item> items = new ArrayList<>();
    for (Cql2Term term : query.reversed() ? Lists.reverse(named.names()) : named.names()) {
      boolean isKey = table.namesKey(term);
      items.add(new Item(isKey ? Bytes.utf8(term.text()) : table.name(term), isKey));
    }
    List<Bytes> names = items.stream().filter(item -> !item.isKey()).map(Item::name).toList();
    List<Cql2Rows.Row> rows = new ArrayList<>();
    ColumnSelection selection = named(names);
    for (Gathered row : read(selection)) {
      // Cassandra lists the missing columns of a row only if its read came upon something.
      boolean isKnown =
          !row.cells().isEmpty()
              || names.isEmpty()
              || !where.isByKey()
              || selection.meetsTombstone(row.key(), query.consistency());
      Map<Bytes, Cell> cells = new TreeMap<>(table.definition().comparator());
      row.cells().forEach(cell -> cells.put(cell.name(), cell));
      List<Field> fields = new ArrayList<>(items.size());
      for (Item item : items) {
        run.spend(item.name().length());
        if (item.isKey()) {
          fields.add(key(item.name(), row));
        } else if (isKnown) {
          fields.add(column(item.name(), cells.get(item.name())));
        }
      }
      rows.add(new Cql2Rows.Row(row.key(), fields));
    }
    return rows;
  }

  private ColumnSelection named(List<Bytes> names) {
    return ColumnSelection.ofNames(table.thrift(), null, names);
  }

  private List<Gathered> read(ColumnSelection selection) {
    GatheredRows rows = new GatheredRows(run);
    where.read(selection, partitioner, rows);
    return rows.rows();
  }

  private Field key(Bytes name, Gathered row) {
    nameTypes.put(name, Types.ASCII);
    valueTypes.putIfAbsent(name, table.definition().keyType());
    return new Field(name, row.key(), KEY_TIMESTAMP);
  }

  private Field column(Bytes name, @Nullable Cell cell) {
    DataType declared = table.thrift().declaredValueType(name);
    if (declared != null) {
      valueTypes.put(name, declared);
    }
    return cell == null
        ? new Field(name, null, null)
        : new Field(cell.name(), cell.value(), cell.timestamp());
  }

  /** Keeps nothing of the rows, so that any number can be counted. No column is read. */
  private static final class CountedRows implements RowSink {
    private final ColumnSink noColumns;
    private long count;

    CountedRows(ColumnSink noColumns) {
      this.noColumns = noColumns;
    }

    @Override
    public void expectValue(int bytes) {
      noColumns.expectValue(bytes);
    }

    @Override
    public ColumnSink beginRow(Bytes key) {
      return noColumns;
    }

    @Override
    public void endRow(int columnCount) {
      count++;
    }

    @Override
    public void abandonRow() {}
  }
}
