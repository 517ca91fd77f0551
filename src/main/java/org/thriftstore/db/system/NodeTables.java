package org.thriftstore.db.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.db.Database;
import org.thriftstore.db.Ring;
import org.thriftstore.db.Session;
import org.thriftstore.model.types.Types;
import org.thriftstore.model.types.collection.MapType;
import org.thriftstore.model.types.collection.SetType;

/** {@code system.local} and {@code system.peers}, which tell the same story as the Thrift ring. */
final class NodeTables {
  private static final Logger LOG = LoggerFactory.getLogger(NodeTables.class);

  private NodeTables() {}

  static List<SystemTable> all() {
    return List.of(
        withNodeColumns(SystemTable.named("local", "This server").key(Types.UTF8, "key"))
            .columns(Types.UTF8, "bootstrapped", "cluster_name", "partitioner")
            .columns(Types.UTF8, "cql_version", "native_protocol_version", "thrift_version")
            .columns(Types.INET, "broadcast_address", "listen_address")
            .columns(Types.INT32, "gossip_generation")
            .columns(new MapType(Types.UUID, Types.BYTES), "truncated_at")
            .filledBy(NodeTables::local),
        withNodeColumns(SystemTable.named("peers", "The other gateways").key(Types.INET, "peer"))
            .columns(Types.INET, "preferred_ip")
            .filledBy(NodeTables::peers));
  }

  private static SystemTable.Builder withNodeColumns(SystemTable.Builder table) {
    return table
        .columns(Types.UTF8, "data_center", "rack", "release_version")
        .columns(Types.UUID, "host_id", "schema_version")
        .columns(Types.INET, "rpc_address")
        .columns(new SetType(Types.UTF8), "tokens");
  }

  private static void local(Session session, Rows rows) {
    Database database = session.database();
    Map<String, Ring.Node> nodes = nodesByAddress(session);
    String reachedAt = InetAddresses.toAddrString(session.reachedAt());
    boolean isOnlyNode = nodes.size() == 1 && session.ring().nodes().size() == 1;
    String address = isOnlyNode ? nodes.keySet().iterator().next() : reachedAt;
    Ring.Node node = nodes.get(address);
    if (node == null) {
      node = new Ring.Node(address, session.ring().nodes().get(0).token());
    }
    describe(database, node, address, rows.add("local"))
        .set("bootstrapped", "COMPLETED")
        .set("broadcast_address", address)
        .set("listen_address", address)
        .set("cluster_name", database.settings().clusterName())
        .set("partitioner", database.partitioner().className())
        .set("cql_version", SystemTables.CQL_VERSION)
        .set("native_protocol_version", "4")
        .set("thrift_version", "19.39.0");
  }

  private static void peers(Session session, Rows rows) {
    Map<String, Ring.Node> nodes = nodesByAddress(session);
    // A server that cannot tell which node it is lists none, or a driver would count it twice.
    if (nodes.remove(InetAddresses.toAddrString(session.reachedAt())) != null) {
      nodes.forEach(
          (address, node) -> describe(session.database(), node, address, rows.add(address)));
    }
  }

  private static Rows.Row describe(
      Database database, Ring.Node node, String address, Rows.Row row) {
    String identity = database.settings().clusterName() + "/" + node.address();
    return row.set("data_center", database.settings().dataCenter())
        .set("rack", Ring.RACK)
        .set("release_version", SystemTables.RELEASE_VERSION)
        .set("host_id", UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)))
        .set("schema_version", database.schemaVersion())
        .set("rpc_address", address)
        .addToSet("tokens", database.partitioner().format(node.token()));
  }

  /** The ring may name hosts, where these tables can only hold numeric addresses. */
  private static Map<String, Ring.Node> nodesByAddress(Session session) {
    Map<String, Ring.Node> nodes = new LinkedHashMap<>();
    for (Ring.Node node : session.ring().nodes()) {
      try {
        InetAddress address = InetAddress.getAllByName(node.address())[0];
        nodes.put(InetAddresses.toAddrString(address), node);
      } catch (UnknownHostException e) {
        LOG.warn("Drivers are not told of {}, as its name does not resolve", node.address());
      }
    }
    return nodes;
  }
}
