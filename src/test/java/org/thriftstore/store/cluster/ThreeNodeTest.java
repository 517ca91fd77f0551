package org.thriftstore.store.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.QUORUM;

import com.google.common.collect.Iterables;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnDef;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnParent;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.IndexType;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.ChildServer;
import org.thriftstore.store.Threads;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** Three nodes and two gateways, of which one each is killed under QUORUM writes. */
@Tag("soak")
class ThreeNodeTest {
  private static final List<String> ADDRESSES = List.of("127.0.0.1", "127.0.0.2", "127.0.0.3");
  private static final String KEYSPACE = "Replicated";
  private static final ColumnParent ROWS = new ColumnParent("Rows");
  private static final ColumnParent HITS = new ColumnParent("Hits");
  private static final Bytes NAME = utf8("c");
  private static final int WRITERS = 6;
  private static final int WRITES_PER_PHASE = 3000;
  private static final int MAX_WRITES_PER_WRITER = 50_000;
  private static final int WRITES_PER_INCREMENT = 10;
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final List<ReferenceCassandra> nodes = new ArrayList<>();
  private final List<ServerProcess> processes = new ArrayList<>();
  private final List<ChildServer> gateways = new ArrayList<>();
  private final Set<Bytes> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicInteger incrementsSent = new AtomicInteger();
  private final AtomicInteger incrementsAcknowledged = new AtomicInteger();
  private final AtomicInteger failures = new AtomicInteger();
  private final AtomicBoolean done = new AtomicBoolean();

  @AfterEach
  void stop() {
    gateways.forEach(ChildServer::kill);
    processes.forEach(ServerProcess::kill);
  }

  @Test
  void noAcknowledgedWriteIsLost(@TempDir Path directory) throws Exception {
    start(directory);
    Threads.run(
        WRITERS + 1,
        thread -> {
          if (thread < WRITERS) {
            write(thread);
          } else {
            killANodeAndThenAGateway();
          }
        });
    try (ThriftClient client = connect(1)) {
      ModernCall.Insert atAll =
          new ModernCall.Insert(NAME, ROWS, new Column(NAME, NAME, 1), ConsistencyLevel.ALL);
      assertEquals(
          Fault.UNAVAILABLE, assertThrows(ThriftException.class, () -> client.call(atAll)).fault());
      checkEveryWrite(client);
      checkSchemaIndexAndCasWork(client);

      // Now every quorum includes the node that missed most of the writes.
      processes.set(0, nodes.get(0).start());
      await(() -> succeeds(client, atAll));
      processes.get(1).kill();
      await(() -> succeeds(client, new ModernCall.Get(NAME, path(ROWS), QUORUM)));
      checkEveryWrite(client);
    }
    System.out.printf(
        "%d writes and %d increments were acknowledged, and %d calls failed; none was lost%n",
        acknowledged.size(), incrementsAcknowledged.get(), failures.get());
  }

  private void start(Path directory) throws Exception {
    int nativePort = ServerProcess.freePort(InetAddress.getLoopbackAddress());
    int storagePort = ServerProcess.freePort(InetAddress.getLoopbackAddress());
    List<String> contactPoints = new ArrayList<>();
    for (String address : ADDRESSES) {
      ReferenceCassandra node =
          TestCluster.node(directory.resolve(address))
              .address(address)
              .ports(0, nativePort, storagePort)
              .seeds(ADDRESSES)
              .partitioner("Murmur3Partitioner")
              .jvmOption("-XX:TieredStopAtLevel=1")
              .jvmOption("-Dcassandra.ring_delay_ms=3000");
      nodes.add(node);
      processes.add(node.start());
      contactPoints.add(address + ":" + nativePort);
    }
    for (String name : List.of("first", "second")) {
      gateways.add(
          ChildServer.start(
              directory.resolve(name), "<Storage/>", "--cluster", String.join(",", contactPoints)));
    }
    CfDef counters =
        CfDef.of(KEYSPACE, HITS.columnFamily())
            .with("default_validation_class", "CounterColumnType");
    List<CfDef> tables = List.of(CfDef.of(KEYSPACE, ROWS.columnFamily()), counters);
    try (ThriftClient client = gateways.get(0).connect()) {
      client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(KEYSPACE, 3, tables)));
    }
    try (ThriftClient client = connect(1)) {
      client.call(
          new ModernCall.Insert(NAME, ROWS, new Column(NAME, NAME, 1), ConsistencyLevel.ALL));
    }
  }

  private void killANodeAndThenAGateway() throws Exception {
    try {
      awaitWrites();
      processes.get(0).kill();
      awaitWrites();
      gateways.get(0).kill();
      awaitWrites();
    } finally {
      done.set(true);
    }
  }

  private void write(int writer) {
    ThriftClient client = connect(writer % 2);
    for (int i = 0; i < MAX_WRITES_PER_WRITER && !done.get(); i++) {
      Bytes key = utf8(writer + ":" + i);
      try {
        client.call(new ModernCall.Insert(key, ROWS, new Column(NAME, key, 1), QUORUM));
        acknowledged.add(key);
        if (i % WRITES_PER_INCREMENT == 0) {
          incrementsSent.incrementAndGet();
          client.call(new ModernCall.Add(NAME, HITS, new CounterColumn(NAME, 1), QUORUM));
          incrementsAcknowledged.incrementAndGet();
        }
      } catch (ThriftException e) {
        assertTrue(e.fault() == Fault.UNAVAILABLE || e.fault() == Fault.TIMED_OUT, e.toString());
        failures.incrementAndGet();
      } catch (ConnectionException e) {
        failures.incrementAndGet();
        client = connect(1);
      }
    }
    client.close();
  }

  private void checkEveryWrite(ThriftClient client) {
    for (List<Bytes> keys : Iterables.partition(acknowledged, 200)) {
      Map<Bytes, List<ColumnOrSuperColumn>> rows =
          client.call(new ModernCall.MultigetSlice(keys, ROWS, SampleTable.ALL, QUORUM));
      for (Bytes key : keys) {
        assertEquals(List.of(ColumnOrSuperColumn.of(new Column(NAME, key, 1))), rows.get(key));
      }
    }
    long total = client.call(new ModernCall.Get(NAME, path(HITS), QUORUM)).counterColumn().value();
    assertTrue(
        total >= incrementsAcknowledged.get() && total <= incrementsSent.get(),
        total + " counted, " + incrementsAcknowledged + " acknowledged of " + incrementsSent);
  }

  private static void checkSchemaIndexAndCasWork(ThriftClient client) {
    ColumnDef indexed = new ColumnDef(NAME, "BytesType", IndexType.KEYS, "by_c", null);
    client.call(
        new ModernCall.SystemAddColumnFamily(
            CfDef.of(KEYSPACE, "Later").with("column_metadata", List.of(indexed))));
    SampleTable later = new SampleTable(client, "Later");
    assertTrue(later.cas("k", "c", "first"));
    assertFalse(later.cas("k", "d", "second"));
    assertEquals(List.of("k"), later.keysWith("c", "first"));
  }

  private ThriftClient connect(int gateway) {
    return SampleTable.using(gateways.get(gateway).connect(), KEYSPACE);
  }

  private static ColumnPath path(ColumnParent parent) {
    return new ColumnPath(parent.columnFamily(), null, NAME);
  }

  private static boolean succeeds(ThriftClient client, ModernCall<?> call) {
    try {
      client.call(call);
      return true;
    } catch (ThriftException e) {
      return false;
    }
  }

  private void awaitWrites() throws Exception {
    int target = acknowledged.size() + WRITES_PER_PHASE;
    await(() -> acknowledged.size() >= target);
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.call()) {
      assertTrue(Instant.now().isBefore(deadline), "The cluster made no progress");
      Thread.sleep(50);
    }
  }
}
