package org.thriftstore.protocol.thrift.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.db.Database;
import org.thriftstore.db.Ring;
import org.thriftstore.db.Session;
import org.thriftstore.db.columns.Splitter;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Layout;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.CfSplit;
import org.thriftstore.protocol.thrift.wire.struct.EndpointDetails;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;
import org.thriftstore.store.Store;

/** What clients of either generation learn of the ring and the schema. */
public final class Discovery {
  private Discovery() {}

  /** The keyspace for describe_keyspace. */
  public static Keyspace keyspace(Session session, String name) {
    Keyspace keyspace = session.describe(name);
    if (keyspace == null) {
      throw new ThriftException(Fault.NOT_FOUND);
    }
    return keyspace;
  }

  /** The tables that Thrift can describe. As in Cassandra, those of CQL3 are not among them. */
  public static List<Table> columnFamilies(Keyspace keyspace) {
    return keyspace.tables().values().stream()
        .filter(table -> table.layout() != Layout.CQL && table.refusal() == null)
        .toList();
  }

  /**
   * Pools ask for the ring before they log in. It is the same for every keyspace, so only a user
   * who may see the keyspace learns whether it exists.
   */
  public static List<TokenRange> ring(Session session, String keyspace) {
    Database database = session.database();
    if (keyspace.equals(Database.SYSTEM_KEYSPACE)
        || (session.maySee(keyspace) && database.findKeyspace(keyspace) == null)) {
      throw RequestException.invalid(
          "There is no ring for the keyspace: "
              + keyspace
              + (keyspace.equals(Database.SYSTEM_KEYSPACE) ? "" : ", which does not exist"));
    }
    Partitioner partitioner = database.partitioner();
    List<TokenRange> ranges = new ArrayList<>();
    for (Ring.Range range : session.ring().ranges()) {
      List<String> hosts = range.addresses();
      ranges.add(
          new TokenRange(
              partitioner.format(range.start()),
              partitioner.format(range.end()),
              hosts,
              hosts,
              hosts.stream()
                  .map(
                      host ->
                          new EndpointDetails(host, database.settings().dataCenter(), Ring.RACK))
                  .toList()));
    }
    return ranges;
  }

  /** Each server's address by its token. */
  public static Map<String, String> tokenMap(Session session) {
    Map<String, String> addresses = new LinkedHashMap<>();
    for (Ring.Node node : session.ring().nodes()) {
      addresses.put(session.database().partitioner().format(node.token()), node.address());
    }
    return addresses;
  }

  public static List<CfSplit> splits(
      Store store, List<Table> tables, String start, String end, int keysPerSplit) {
    Partitioner partitioner = store.partitioner();
    return Splitter.split(
            store, tables, partitioner.parse(start), partitioner.parse(end), keysPerSplit)
        .stream()
        .map(
            split ->
                new CfSplit(
                    partitioner.format(split.start()),
                    partitioner.format(split.end()),
                    split.rowCount()))
        .toList();
  }

  /** The tokens that bound the splits, from the first one's start to the last one's end. */
  public static List<String> boundaries(List<CfSplit> splits) {
    List<String> tokens = new ArrayList<>(List.of(splits.get(0).startToken()));
    splits.forEach(split -> tokens.add(split.endToken()));
    return tokens;
  }
}
