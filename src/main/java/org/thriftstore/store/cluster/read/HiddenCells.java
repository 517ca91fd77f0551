package org.thriftstore.store.cluster.read;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.Consistency;
import org.thriftstore.store.Cursor;
import org.thriftstore.store.cluster.driver.ClusterConnection;
import org.thriftstore.store.cluster.driver.Query;
import org.thriftstore.store.cluster.mapping.TableMapping;

/**
 * While a table with declared columns is compact, CQL shows none of its other cells. A slice would
 * leave them out in silence, so a row that has any is refused.
 *
 * <p>One thing gives them away. DISTINCT reads the first of them, and a page that ends there has it
 * in its paging state: the key and then the cell's name, each after its length.
 */
final class HiddenCells {
  private static final int LENGTH_BITS_PER_BYTE = 7;

  private HiddenCells() {}

  /** Starts the check. The cursor gives nothing, but refuses if the row may hide a cell. */
  static Cursor<Cell> startCheck(
      ClusterConnection connection, TableMapping table, Bytes key, Consistency consistency) {
    String columns = String.join(", ", table.keyColumns());
    Query query = new Query("SELECT DISTINCT " + columns + " FROM " + table.cqlName());
    String separator = " WHERE TOKEN(" + columns + ") = TOKEN(";
    for (Bytes part : table.keyParts(key)) {
      query.bind(separator, part);
      separator = ", ";
    }
    CompletionStage<AsyncResultSet> pending =
        connection.send(
            connection.finish(
                connection.bind(query.add(")")).setIdempotence(true).setPageSize(1),
                ClusterConnection.withoutPaxos(consistency),
                connection.nowSeconds()));
    return Cursors.convert(
        Cursor.of(List.of(pending)),
        stage -> {
          AsyncResultSet page = ClusterConnection.await(stage);
          if (page.remaining() > 0 && !endsBeforeAnyCell(page, key)) {
            throw table.hiddenCells();
          }
          return null;
        });
  }

  /** A state of any other form is not taken for a good answer. */
  private static boolean endsBeforeAnyCell(AsyncResultSet page, Bytes key) {
    ByteBuffer buffer = page.getExecutionInfo().getPagingState();
    Bytes state = buffer == null ? Bytes.EMPTY : Bytes.copyOf(buffer);
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(key.length());
    int start = (bits + LENGTH_BITS_PER_BYTE - 1) / LENGTH_BITS_PER_BYTE;
    int end = start + key.length();
    return state.length() > end && state.slice(start, end).equals(key) && state.byteAt(end) == 0;
  }
}
