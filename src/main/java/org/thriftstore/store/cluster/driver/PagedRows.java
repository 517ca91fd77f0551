package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.google.common.primitives.Ints;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.Cursor;

/**
 * The CQL rows of one query. The first page is as large as the caller expects to need, and later
 * ones grow as far as the size of the rows allows.
 */
public final class PagedRows implements Cursor<Row> {
  private static final int MAX_FIRST_PAGE_ROWS = 1000;
  private static final int MAX_PAGE_ROWS = 5000;
  private static final long MAX_PAGE_BYTES = 4 << 20;
  private static final int GROWTH = 4;

  private final ClusterConnection connection;
  private final Statement<?> statement;
  private final long nowSeconds;
  private int pageRows;
  private CompletionStage<AsyncResultSet> current;

  public PagedRows(
      ClusterConnection connection, Statement<?> statement, int firstPageRows, long now) {
    this.connection = connection;
    this.statement = statement;
    this.nowSeconds = now;
    this.pageRows = firstPageRows;
    this.current = connection.send(statement.setPageSize(pageRows));
  }

  /** One more than expected, as after a full page only another request tells that none follow. */
  public static int firstPageRows(int expectedRows) {
    return Ints.constrainToRange(expectedRows, 1, MAX_FIRST_PAGE_ROWS - 1) + 1;
  }

  /** A field as it travelled, or null for CQL's null. */
  public static @Nullable Bytes field(Row row, int index) {
    ByteBuffer buffer = row.getBytesUnsafe(index);
    return buffer == null ? null : Bytes.copyOf(buffer);
  }

  /** The second from which the rows' times to live are counted. */
  public long nowSeconds() {
    return nowSeconds;
  }

  public ColumnDefinitions columns() {
    return ClusterConnection.await(current).getColumnDefinitions();
  }

  @Override
  public @Nullable Row next() {
    while (true) {
      AsyncResultSet page = ClusterConnection.await(current);
      Row row = page.one();
      if (row != null || !page.hasMorePages()) {
        return row;
      }
      long pageBytes = Math.max(1, page.getExecutionInfo().getResponseSizeInBytes());
      long rowsThatFit = Math.min(MAX_PAGE_BYTES * pageRows / pageBytes, GROWTH * (long) pageRows);
      pageRows = Ints.constrainToRange((int) rowsThatFit, 1, MAX_PAGE_ROWS);
      ByteBuffer position = page.getExecutionInfo().getPagingState();
      current = connection.send(statement.setPagingState(position).setPageSize(pageRows));
    }
  }

  /** A page that is on its way is left to arrive: cancelling it would orphan its stream. */
  @Override
  public void close() {}
}
