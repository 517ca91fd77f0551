package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.TokenRange;
import org.thriftstore.store.cluster.SampleTable;
import org.thriftstore.tool.client.ThriftClient;

class DataCenterTest {
  @Test
  void theRingIsInTheConfiguredDataCentre() {
    try (TestServer server = TestServer.start("<Storage><DataCenter>east</DataCenter></Storage>");
        ThriftClient client = server.connect()) {
      client.call(new ModernCall.SystemAddKeyspace(KsDef.simple("App", 1, List.of())));
      TokenRange range = client.call(new ModernCall.DescribeRing("App")).get(0);
      assertEquals("east", range.endpointDetails().get(0).datacenter());
      assertEquals(
          "data_center=east",
          SampleTable.show(SampleTable.run(client, "SELECT data_center FROM system.local")));
    }
  }
}
