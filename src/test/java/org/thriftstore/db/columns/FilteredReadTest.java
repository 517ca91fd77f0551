package org.thriftstore.db.columns;

import static org.thriftstore.model.Bytes.utf8;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mockito.Mockito;
import org.thriftstore.db.Database;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.db.Session;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.db.access.Permission;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Consistency;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.store.Tables;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;

class FilteredReadTest {
  private static final int LARGE_BYTES = 1 << 20;

  @Test
  void aLargeValueIsAnnouncedThoughItsRowFailsTheFilter(@TempDir Path directory)
      throws IOException {
    try (MapDbStore store = MapDbStore.open(MapDbOptions.of(directory, Partitioners.RANDOM))) {
      Tables.save(store, Tables.text("Files"));
      Session session =
          new Database(
                  store, new AllowAll(), Clock.systemUTC(), NodeSettings.named("Test"), List::of)
              .newSession(InetAddress.getLoopbackAddress(), InetAddress.getLoopbackAddress());
      ThriftTable files =
          ThriftTable.open(session, Tables.KEYSPACE, "Files", Permission.WRITE, false);
      RowWrite row = new RowWrite(files, utf8("k"), 1);
      row.put(null, utf8("body"), Bytes.wrap(new byte[LARGE_BYTES]), 1, null, null);
      row.apply(Consistency.ONE);
      store.flush();

      RowFilter.Expression test =
          new RowFilter.Expression(utf8("body"), RowFilter.Operator.EQ, utf8("small"));
      RowSink sink = Mockito.mock(RowSink.class);
      new RangeReads(files, new RingArc(List.of(RowRange.ALL)), 1, Consistency.ONE)
          .matchingRows(
              new RowFilter(files, List.of(test)),
              ColumnSelection.ofNames(files, null, List.of()),
              sink);
      Mockito.verify(sink, Mockito.only()).expectValue(LARGE_BYTES);
    }
  }
}
