package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.ExecutionInfo;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.store.Cursor;

/** The CQL rows of one query, in pages as large as its table's {@link PageSizes} allow. */
public final class PagedRows implements Cursor<Row> {
  /** As a first page's size, for a query that the cluster refuses to page. */
  public static final int UNPAGED = Integer.MAX_VALUE;

  private static final int SHRINKAGE = 16;

  private final ClusterConnection connection;
  private final PageSizes sizes;
  private final long nowSeconds;
  private Statement<?> request;
  private int maxPageRows = Integer.MAX_VALUE;
  private CompletionStage<AsyncResultSet> pending;
  private @Nullable AsyncResultSet arrived;

  /** Sends the query, and does not wait for it. */
  public PagedRows(
      ClusterConnection connection,
      Statement<?> statement,
      PageSizes sizes,
      int firstPageRows,
      long nowSeconds) {
    this.connection = connection;
    this.sizes = sizes;
    this.nowSeconds = nowSeconds;
    this.request = statement.setPageSize(firstPageRows);
    this.pending = connection.send(request);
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
    return page().getColumnDefinitions();
  }

  @Override
  public @Nullable Row next() {
    while (true) {
      AsyncResultSet page = page();
      Row row = page.one();
      if (row != null || !page.hasMorePages()) {
        return row;
      }
      ExecutionInfo last = page.getExecutionInfo();
      int rows = sizes.nextPageRows(request.getPageSize(), last.getResponseSizeInBytes());
      send(request.setPagingState(last.getPagingState()).setPageSize(Math.min(rows, maxPageRows)));
    }
  }

  private AsyncResultSet page() {
    while (arrived == null) {
      try {
        AsyncResultSet page = ClusterConnection.await(pending);
        sizes.sawPage(page.remaining(), page.getExecutionInfo().getResponseSizeInBytes());
        arrived = page;
      } catch (RequestException e) {
        if (!mayPassInSmallerPages(e)) {
          throw e;
        }
        maxPageRows = Math.max(1, request.getPageSize() / SHRINKAGE);
        send(request.setPageSize(maxPageRows));
      }
    }
    return arrived;
  }

  /** A node counts tombstones page by page, and fails a read that meets too many. */
  private boolean mayPassInSmallerPages(RequestException failure) {
    return failure.getCause() instanceof ReadFailureException
        && Boolean.TRUE.equals(request.isIdempotent())
        && request.getPageSize() > 1
        && request.getPageSize() != UNPAGED;
  }

  private void send(Statement<?> next) {
    request = next;
    arrived = null;
    pending = connection.send(next);
  }

  /** A page that is on its way is left to arrive: cancelling it would orphan its stream. */
  @Override
  public void close() {}
}
