package org.thriftstore.store.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.model.Bytes.utf8;
import static org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel.ONE;
import static org.thriftstore.store.cluster.SampleTable.run;
import static org.thriftstore.store.cluster.SampleTable.show;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.composite.Composites;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.ColumnPath;
import org.thriftstore.server.TestServer;
import org.thriftstore.tool.client.ThriftClient;

/** The tables of format 1, exactly as the first release wrote them, are served as they are. */
@Tag("cluster")
@ExtendWith(TestCluster.Shared.class)
class ReleasedTablesTest {
  private static final String KEYSPACE = "Released";

  @Test
  void theyAreReadAndWrittenWithoutAChangeToTheirSchema(TestCluster cluster) throws IOException {
    cluster.dropKeyspace(KEYSPACE);
    String sample = Resources.toString(Resources.getResource(getClass(), "format-1.cql"), UTF_8);
    Splitter.on(";\n").trimResults().omitEmptyStrings().split(sample).forEach(cluster::cql);
    UUID version = schemaVersion(cluster);
    try (TestServer gateway = cluster.startGateway("<Storage/>");
        ThriftClient client = SampleTable.using(gateway.connect(), KEYSPACE)) {
      SampleTable people = new SampleTable(client, "People");
      assertEquals("It's ours", people.definition(KEYSPACE).comment());
      assertEquals("pass=open town=Oslo", people.row("ann"));
      assertEquals(new Column(utf8("pass"), utf8("open"), 11L, 86_400), people.get("ann", "pass"));
      assertEquals(
          List.of(series(2), series(1)),
          new SampleTable(client, "Series")
              .slice("s").stream().map(ColumnOrSuperColumn::column).toList());
      ColumnPath street = new ColumnPath("Supers", utf8("work"), utf8("street"));
      assertEquals(
          new Column(utf8("street"), utf8("Low"), 6),
          client.call(new ModernCall.Get(utf8("k"), street, ONE)).column());
      SampleTable hits = new SampleTable(client, "Hits");
      hits.add("page", "views", 1);
      assertEquals("views=43", hits.row("page"));
      assertEquals(
          "", show(run(client, "SELECT * FROM \"People\" WHERE key = textAsBlob('gone')")));

      assertFalse(people.cas("cy", "town", "Bern"));
      assertTrue(people.cas("gone", "town", "Oslo"));
      people.remove("bo", null, 20);
      assertEquals(Set.of("ann", "bo", "cy", "gone"), Set.copyOf(people.keysFrom("", 10)));
      assertEquals(List.of("ann", "cy", "gone"), people.keysWith("town", "Oslo"));
      assertEquals(version, schemaVersion(cluster));
    } finally {
      cluster.dropKeyspace(KEYSPACE);
    }
  }

  private static Column series(long number) {
    return new Column(Composites.of(Bytes.ofLong(number), utf8("a")), utf8("v" + number), number);
  }

  private static UUID schemaVersion(TestCluster cluster) {
    return cluster.cql("SELECT schema_version FROM system.local").get(0).getUuid(0);
  }
}
