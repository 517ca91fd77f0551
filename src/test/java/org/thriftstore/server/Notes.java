package org.thriftstore.server;

import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;

import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.tool.client.ThriftClient;

/** The smallest application: one column family of texts by key, through the classic API. */
public final class Notes {
  private static final ColumnPath TEXT = new ColumnPath("Notes", null, Bytes.utf8("text"));

  private Notes() {}

  /** A storage-conf.xml with its schema and these further settings. */
  public static String xml(String settings) {
    return """
        <Storage>
          <Keyspace Name="App"><ColumnFamily Name="Notes" CompareWith="UTF8Type"/></Keyspace>
          %s
        </Storage>"""
        .formatted(settings);
  }

  public static void write(ThriftClient client, String key, String text) {
    client.call(new ClassicCall.Insert("App", Bytes.utf8(key), TEXT, Bytes.utf8(text), 1, ONE));
  }

  public static String read(ThriftClient client, String key) {
    return client
        .call(new ClassicCall.Get("App", Bytes.utf8(key), TEXT, ONE))
        .column()
        .value()
        .toUtf8();
  }
}
