package org.thriftstore.tool.transfer.remote;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Change;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.store.RowMutation;
import org.thriftstore.store.Tables;
import org.thriftstore.tool.client.ConnectionException;

class TableWriterTest {
  private final Table table = Tables.text("rows");
  private final Remote hangsUp = mock(Remote.class);
  private final ConnectionException hangUp = mock(ConnectionException.class, CALLS_REAL_METHODS);

  @Test
  void aHangUpOnAValueOverCassandrasUsualFrameNamesTheSetting() {
    when(hangsUp.level()).thenReturn(ConsistencyLevel.ONE);
    when(hangsUp.retrying(any(), any())).thenThrow(hangUp);

    assertSame(hangUp, failureOf(1000));
    OperatorException failure = failureOf(17_000_000);
    assertSame(hangUp, failure.getCause());
    assertTrue(failure.getMessage().contains("17000000 bytes"), failure.getMessage());
    assertTrue(failure.getMessage().contains("thrift_framed_transport_size_in_mb"));
  }

  private OperatorException failureOf(int valueBytes) {
    Change put = new Change.Put(Bytes.utf8("name"), Bytes.wrap(new byte[valueBytes]), 1, 0);
    try (TableWriter writer = new TableWriter(hangsUp, table, Clock.systemUTC(), note -> {})) {
      return assertThrows(
          OperatorException.class,
          () -> writer.write(List.of(new RowMutation(table, Bytes.utf8("key"), List.of(put)))));
    }
  }
}
