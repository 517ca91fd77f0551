package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.server.ChildServer;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

/** A mirror's memory does not grow with the data: here that is several times its heap. */
@Tag("soak")
class MirrorScaleTest {
  private static final int ROWS = Integer.getInteger("rows", 200_000);
  private static final int WIDE_COLUMNS = ROWS / 2;
  private static final String VALUE = "x".repeat(1000);

  @Test
  @Timeout(7200)
  void manyRowsAndOneWideOneMoveInASmallHeap(@TempDir Path directory) throws IOException {
    try (TestServer old = TestServer.start(MirrorRig.XML)) {
      Shop.define(old.address());
      try (Shop shop = new Shop(old.address())) {
        IntStream.range(0, ROWS).forEach(i -> shop.put("row" + i, "name", VALUE));
        IntStream.range(0, WIDE_COLUMNS).forEach(i -> shop.put("wide", "name" + i, VALUE));
      }
      try (ChildServer mirror =
          ChildServer.start(
              directory,
              "<Storage/>",
              List.of("-Xmx96m", "-XX:+ExitOnOutOfMemoryError"),
              "--mirror=" + old.hostAndPort(),
              "--mirror-rate=10000000")) {
        MirrorDesk desk = new MirrorDesk(mirror.dataDirectory());
        while (!desk.report().figures().isSafe()) {
          Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        }
        assertEquals(ROWS + 1, desk.report().figures().rowsCopied());
        assertEquals(0, desk.run("switch", "--no-compare").status());
        try (ThriftClient client = mirror.connect()) {
          client.call(new ModernCall.SetKeyspace(Shop.KEYSPACE));
          SlicePredicate all = SlicePredicate.first(Integer.MAX_VALUE);
          ColumnParent items = new ColumnParent(Shop.ITEMS);
          assertEquals(
              WIDE_COLUMNS,
              client.call(new ModernCall.GetCount(Bytes.utf8("wide"), items, all, Shop.LEVEL)));
        }
      }
    }
  }
}
