package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.Slice;
import org.thriftstore.model.Token;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.Row;
import org.thriftstore.store.Store;

/** Cuts an arc of the ring into arcs of equal numbers of rows, in one pass over the keys. */
public final class Splitter {
  /** When there would be more splits than this, each is made twice as large. It must be even. */
  private static final int MAX_SPLITS = 16_384;

  private static final int ROWS_PER_PAGE = 1000;
  private static final Slice NO_CELLS = new Slice(List.of(), false, 0);

  /** The rows after one token and up to another. */
  public record Split(Token start, Token end, long rowCount) {}

  private record Head(Token token, Cursor<Row> rest) {}

  private final Store store;
  private final List<Split> splits = new ArrayList<>();
  private long rowsPerSplit;
  private Token start;
  private Token latest;
  private long rowCount;

  private Splitter(Store store, Token start, int rowsPerSplit) {
    this.store = store;
    this.start = start;
    this.latest = start;
    this.rowsPerSplit = rowsPerSplit;
  }

  /** Splits by the rows of all the tables together. There is always at least one split. */
  public static List<Split> split(
      Store store, List<Table> tables, Token start, Token end, int rowsPerSplit) {
    if (rowsPerSplit <= 0) {
      throw invalid("keys_per_split must be positive");
    }
    Splitter splitter = new Splitter(store, start, rowsPerSplit);
    for (RowRange piece : RingArc.ofTokens(start, end).pieces()) {
      splitter.walk(tables, piece);
    }
    splitter.cutAt(end);
    return splitter.splits;
  }

  private void walk(List<Table> tables, RowRange piece) {
    List<Cursor<Row>> cursors = new ArrayList<>();
    try {
      PriorityQueue<Head> heads = new PriorityQueue<>(Comparator.comparing(Head::token));
      for (Table table : tables) {
        Cursor<Row> rows = store.scan(table, piece, NO_CELLS, ROWS_PER_PAGE, Consistency.ONE);
        cursors.add(rows);
        advance(rows, heads);
      }
      for (Head head = heads.poll(); head != null; head = heads.poll()) {
        count(head.token());
        advance(head.rest(), heads);
      }
    } finally {
      cursors.forEach(Cursor::close);
    }
  }

  private void advance(Cursor<Row> rows, PriorityQueue<Head> heads) {
    Row row = rows.next();
    if (row != null) {
      heads.add(new Head(store.partitioner().tokenOf(row.key()), rows));
    }
  }

  /** Cuts only before a further token: a split from a token to itself would be the whole ring. */
  private void count(Token token) {
    if (rowCount >= rowsPerSplit && !token.equals(latest)) {
      cutAt(latest);
      if (splits.size() == MAX_SPLITS) {
        joinPairs();
      }
    }
    latest = token;
    rowCount++;
  }

  private void cutAt(Token end) {
    splits.add(new Split(start, end, rowCount));
    start = end;
    rowCount = 0;
  }

  private void joinPairs() {
    for (int i = 0; i < MAX_SPLITS / 2; i++) {
      Split first = splits.get(2 * i);
      Split second = splits.get(2 * i + 1);
      splits.set(i, new Split(first.start(), second.end(), first.rowCount() + second.rowCount()));
    }
    splits.subList(MAX_SPLITS / 2, MAX_SPLITS).clear();
    rowsPerSplit *= 2;
  }
}
