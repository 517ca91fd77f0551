package org.thriftstore.protocol.thrift;

import com.google.common.net.HostAndPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.thriftstore.cql.CqlLimits;
import org.thriftstore.cql.engine.LocalEngine;
import org.thriftstore.db.Database;
import org.thriftstore.db.NodeSettings;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.AllowAll;
import org.thriftstore.db.system.SystemTables;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.net.Limits;
import org.thriftstore.protocol.net.Listener;
import org.thriftstore.protocol.net.Network;
import org.thriftstore.protocol.thrift.modern.CqlCalls;
import org.thriftstore.protocol.thrift.transport.ThriftProtocol;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.store.Store;
import org.thriftstore.store.mapdb.MapDbOptions;
import org.thriftstore.store.mapdb.MapDbStore;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;

/** The Thrift service on a loopback port, over the embedded engine and a clock that tests move. */
final class TestNode implements AutoCloseable {
  private final Store store;
  private final Listener listener;
  private final List<ThriftClient> clients = new ArrayList<>();
  private int keyspaceCount;
  private volatile Instant now = Instant.parse("2020-01-01T00:00:00Z");

  TestNode(Path directory, Partitioner partitioner, AccessPolicy access, NodeSettings settings) {
    Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    store = MapDbStore.open(MapDbOptions.of(directory, partitioner).withClock(clock));
    Database database = new Database(store, access, clock, settings, SystemTables::all);
    ThriftProtocol protocol =
        new ThriftProtocol(
            new ThriftService(
                database,
                null,
                new CqlCalls(new LocalEngine(database, CqlLimits.DEFAULT), clock, CqlLimits.DEFAULT)
                    ::addTo),
            (peer, generation, call, nanos, fault, cause) -> {});
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    listener = new Network(Limits.DEFAULT).listen("Thrift", anyPort, null, protocol);
  }

  /** An open server whose rows come in the order of their keys. */
  static TestNode ordered(Path directory) {
    return new TestNode(
        directory, Partitioners.BYTE_ORDERED, new AllowAll(), NodeSettings.named("Test"));
  }

  Store store() {
    return store;
  }

  void advance(Duration time) {
    now = now.plus(time);
  }

  ThriftClient connect(boolean framed) {
    HostAndPort address = HostAndPort.fromParts("127.0.0.1", listener.address().getPort());
    ThriftClient client = ThriftClient.open(address, framed, ClientOptions.DEFAULT);
    clients.add(client);
    return client;
  }

  /** A connection to a new keyspace of these column families. */
  ModernClient withKeyspace(CfDef... tables) {
    String name = "ks" + keyspaceCount++;
    List<CfDef> placed = Stream.of(tables).map(table -> table.with("keyspace", name)).toList();
    ThriftClient client = connect(true);
    client.call(new ModernCall.SystemAddKeyspace(KsDef.simple(name, 1, placed)));
    return new ModernClient(client, name);
  }

  @Override
  public void close() {
    clients.forEach(ThriftClient::close);
    listener.close();
    store.close();
  }
}
