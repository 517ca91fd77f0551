package org.thriftstore.protocol.thrift.data;

import static org.thriftstore.model.RequestException.invalid;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.thrift.protocol.TType;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.Permission;
import org.thriftstore.db.columns.ColumnRange;
import org.thriftstore.db.columns.ColumnSelection;
import org.thriftstore.db.columns.ColumnSink;
import org.thriftstore.db.columns.RangeReads;
import org.thriftstore.db.columns.RingArc;
import org.thriftstore.db.columns.RowFilter;
import org.thriftstore.db.columns.RowSink;
import org.thriftstore.db.columns.ThriftTable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.Partitioner;
import org.thriftstore.protocol.thrift.data.EncodedRows.Shape;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.IndexClause;
import org.thriftstore.protocol.thrift.wire.struct.IndexExpression;
import org.thriftstore.protocol.thrift.wire.struct.KeyRange;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.protocol.thrift.wire.struct.SliceRange;

/** One read of a keyspace, whose result goes straight from the cells into the reply. */
public final class Reads {
  private final Session session;
  private final String keyspace;
  private final boolean classic;
  private final Consistency consistency;
  private final Reply reply;

  public Reads(
      Session session,
      String keyspace,
      Generation generation,
      ConsistencyLevel level,
      Reply reply) {
    this.session = session;
    this.keyspace = keyspace;
    this.classic = generation == Generation.CLASSIC;
    this.consistency = level.consistency();
    this.reply = reply;
  }

  public void get(Bytes key, ColumnPath path) {
    ColumnSelection selection = select(path);
    ColumnSink column =
        new EncodedColumns(reply.begin(TType.STRUCT), asCounters(selection.table()), null);
    if (selection.read(key, consistency, column) == 0) {
      throw new ThriftException(Fault.NOT_FOUND);
    }
  }

  public void multiget(List<Bytes> keys, ColumnPath path) {
    readEach(keys, select(path), Shape.ONE_COLUMN);
  }

  public void slice(Bytes key, ColumnParent parent, SlicePredicate predicate) {
    slice(key, select(parent, predicate));
  }

  public void slice(Bytes key, ColumnSelection selection) {
    WireWriter out = reply.begin(TType.LIST);
    int mark = out.beginList(TType.STRUCT);
    ColumnSink columns = new EncodedColumns(out, asCounters(selection.table()), null);
    out.endContainer(mark, selection.read(key, consistency, columns));
  }

  public void multigetSlice(List<Bytes> keys, ColumnParent parent, SlicePredicate predicate) {
    ColumnSelection selection = select(parent, predicate);
    Instant now =
        Boolean.TRUE.equals(predicate.withTtlLeft()) ? session.database().clock().instant() : null;
    EncodedRows rows = new EncodedRows(reply, Shape.COLUMNS, asCounters(selection.table()), now);
    selection.readEach(keys, consistency, rows);
    rows.finish();
  }

  /** Counts every column unless the predicate names some or gives a range. */
  public void count(Bytes key, ColumnParent parent, SlicePredicate predicate) {
    SliceRange range = predicate.sliceRange();
    ColumnSelection selection =
        predicate.columnNames() != null
            ? select(parent, predicate)
            : ColumnSelection.ofRangeToCount(
                table(parent.columnFamily()),
                parent.superColumn(),
                range == null ? ColumnRange.ALL : columnRange(range));
    WireWriter out = reply.begin(TType.I32);
    out.writeInt(selection.read(key, consistency, new CountedColumns(out)));
  }

  public void multigetCount(List<Bytes> keys, ColumnParent parent, SlicePredicate predicate) {
    readEach(keys, select(parent, predicate), Shape.COUNT);
  }

  public void rangeSlices(ColumnParent parent, SlicePredicate predicate, KeyRange range) {
    ColumnSelection selection = select(parent, predicate);
    ThriftTable table = selection.table();
    RangeReads reads = along(table, range);
    List<IndexExpression> filter = range.rowFilter();
    if (filter == null || filter.isEmpty()) {
      writeRows(table, Shape.KEY_SLICE, rows -> reads.rows(selection, rows));
    } else {
      writeRows(
          table,
          Shape.KEY_SLICE,
          rows -> reads.matchingRows(filterOf(table, filter), selection, rows));
    }
  }

  public void indexedSlices(ColumnParent parent, IndexClause clause, SlicePredicate predicate) {
    ColumnSelection selection = select(parent, predicate);
    ThriftTable table = selection.table();
    table.requireCounters(false);
    if (clause.expressions().isEmpty()) {
      throw invalid("index clause list may not be empty");
    }
    RowFilter filter = filterOf(table, clause.expressions());
    if (!filter.isIndexed()) {
      throw invalid("No indexed columns present in index clause with operator EQ");
    }
    writeRows(
        table,
        Shape.KEY_SLICE,
        rows -> {
          if (clause.count() != 0) {
            along(table, KeyRange.keys(clause.startKey(), Bytes.EMPTY, clause.count()))
                .matchingRows(filter, selection, rows);
          }
        });
  }

  public void pagedSlice(String tableName, KeyRange range, Bytes startColumn) {
    ThriftTable table = table(tableName);
    RangeReads reads = along(table, range);
    if (range.rowFilter() != null && !range.rowFilter().isEmpty()) {
      throw invalid("Cross-row paging is not supported along with index clauses");
    }
    writeRows(table, Shape.KEY_SLICE, rows -> reads.page(startColumn, rows));
  }

  /** The keys in a range that have live columns. */
  public void liveKeys(String table, KeyRange range) {
    RangeReads reads = along(table(table), range);
    WireWriter out = reply.begin(TType.LIST);
    int mark = out.beginList(TType.STRING);
    out.endContainer(mark, reads.liveKeys(out::writeBinary, out::expectValue));
  }

  public ThriftTable table(String name) {
    return ThriftTable.open(session, keyspace, name, Permission.READ, classic);
  }

  private ColumnSelection select(ColumnPath path) {
    return ColumnSelection.ofPath(table(path.columnFamily()), path.superColumn(), path.column());
  }

  private ColumnSelection select(ColumnParent parent, SlicePredicate predicate) {
    ThriftTable table = table(parent.columnFamily());
    List<Bytes> names = predicate.columnNames();
    SliceRange range = predicate.sliceRange();
    if (names != null && range == null) {
      return ColumnSelection.ofNames(table, parent.superColumn(), names);
    }
    if (range != null && names == null) {
      return ColumnSelection.ofRange(table, parent.superColumn(), columnRange(range));
    }
    throw invalid(
        "predicate column_names and slice_range may not both be "
            + (names == null ? "null" : "present"));
  }

  static ColumnRange columnRange(SliceRange range) {
    return new ColumnRange(range.start(), range.finish(), range.reversed(), range.count());
  }

  private RangeReads along(ThriftTable table, KeyRange range) {
    return new RangeReads(table, spanOf(range), range.count(), consistency);
  }

  private RingArc spanOf(KeyRange range) {
    Partitioner partitioner = session.database().partitioner();
    Bytes startKey = range.startKey();
    Bytes endKey = range.endKey();
    String startToken = range.startToken();
    String endToken = range.endToken();
    if ((startKey == null) != (startToken == null) && (endKey == null) != (endToken == null)) {
      if (startKey != null && endKey != null) {
        return RingArc.ofKeys(partitioner, startKey, endKey);
      }
      if (startToken != null && endToken != null) {
        return RingArc.ofTokens(partitioner.parse(startToken), partitioner.parse(endToken));
      }
      if (startKey != null && endToken != null && !classic) {
        return RingArc.ofKeyToToken(partitioner, startKey, partitioner.parse(endToken));
      }
    }
    throw invalid(
        "A key range needs exactly two keys or two tokens"
            + (classic ? "" : ", or a start key and an end token"));
  }

  private static RowFilter filterOf(ThriftTable table, List<IndexExpression> expressions) {
    return new RowFilter(table, expressions.stream().map(Reads::expression).toList());
  }

  private static RowFilter.Expression expression(IndexExpression expression) {
    RowFilter.Operator operator = RowFilter.Operator.valueOf(expression.op().name());
    return new RowFilter.Expression(expression.columnName(), operator, expression.value());
  }

  private void readEach(List<Bytes> keys, ColumnSelection selection, Shape shape) {
    writeRows(selection.table(), shape, rows -> selection.readEach(keys, consistency, rows));
  }

  private void writeRows(ThriftTable table, Shape shape, Consumer<RowSink> read) {
    EncodedRows rows = new EncodedRows(reply, shape, asCounters(table), null);
    read.accept(rows);
    rows.finish();
  }

  /** A classic client knows no counters, so it reads each as a column of eight bytes. */
  private boolean asCounters(ThriftTable table) {
    return !classic && table.table().isCounter();
  }
}
