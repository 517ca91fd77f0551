package org.thriftstore.cql.version2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.TypeParser;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.Compression;
import org.thriftstore.protocol.thrift.wire.struct.CqlResult;
import org.thriftstore.protocol.thrift.wire.struct.CqlRow;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

/** A connection to a keyspace of its own, which sends execute_cql_query. */
final class Cql2Client implements AutoCloseable {
  final ThriftClient thrift;
  final String keyspace = "ks" + UUID.randomUUID().toString().replace("-", "");

  Cql2Client(TestServer server) {
    thrift = server.connect();
    thrift.call(new ModernCall.SystemAddKeyspace(KsDef.simple(keyspace, 1, List.of())));
    thrift.call(new ModernCall.SetKeyspace(keyspace));
  }

  CqlResult run(String statement) {
    return thrift.call(new ModernCall.ExecuteCqlQuery(Bytes.utf8(statement), Compression.NONE));
  }

  /** Every value of every row, by its type. */
  List<String> values(String statement) {
    CqlResult result = run(statement);
    List<String> values = new ArrayList<>();
    for (CqlRow row : result.rows()) {
      for (Column column : row.columns()) {
        String type =
            result
                .schema()
                .valueTypes()
                .getOrDefault(column.name(), result.schema().defaultValueType());
        values.add(column.value() == null ? "null" : TypeParser.parse(type).format(column.value()));
      }
    }
    return values;
  }

  void assertRefused(String words, String statement) {
    ThriftException refusal = assertThrows(ThriftException.class, () -> run(statement));
    assertEquals(Fault.INVALID_REQUEST, refusal.fault(), refusal.why());
    assertTrue(refusal.why().contains(words), refusal.why());
  }

  KsDef describe() {
    return thrift.call(new ModernCall.DescribeKeyspace(keyspace));
  }

  @Override
  public void close() {
    thrift.close();
  }
}
