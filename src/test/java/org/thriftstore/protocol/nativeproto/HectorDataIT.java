package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.thriftstore.protocol.nativeproto.Drivers.text;

import com.datastax.oss.driver.api.core.CqlSession;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.thriftstore.clients.ClientProject;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;

class HectorDataIT {
  @Test
  void theJavaDriverReadsWhatHectorWrote() throws Throwable {
    try (TestServer server =
        TestServer.start("<Storage/>", new Overrides().nativePort(0), Clock.systemUTC())) {
      for (DynamicTest write :
          ClientProject.HECTOR.run(
              server.address().getPort(), "-Dtest=UsersTest,CompositeModelsTest")) {
        write.getExecutable().execute();
      }
      try (CqlSession session = Drivers.to(server).withKeyspace("\"Hector\"").build()) {
        assertEquals(
            Set.of("ada,1975", "bob,1968"),
            Set.copyOf(
                text(session.execute("SELECT key, born FROM \"Users\" WHERE state = 'UT'"))));
        assertEquals(
            List.of("5"),
            text(session.execute("SELECT count(*) FROM \"Posts\" WHERE key = 'hello-world'")));
        assertEquals(
            2,
            session
                .getMetadata()
                .getKeyspace("\"Hector\"")
                .orElseThrow()
                .getTable("\"Posts\"")
                .orElseThrow()
                .getClusteringColumns()
                .size());
      }
    }
  }
}
