package org.thriftstore.protocol.nativeproto;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.cql.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.thriftstore.server.TestServer;

/** Apache's Java driver, as an application sets it up. */
final class Drivers {
  private Drivers() {}

  /** Default settings. The driver insists on a data centre once it is given a contact point. */
  static CqlSessionBuilder to(TestServer server) {
    return CqlSession.builder()
        .addContactPoint(server.nativeAddress())
        .withLocalDatacenter("datacenter1");
  }

  /** Each row as its values, between commas. */
  static List<String> text(Iterable<Row> rows) {
    List<String> lines = new ArrayList<>();
    for (Row row : rows) {
      lines.add(
          IntStream.range(0, row.size())
              .mapToObj(i -> String.valueOf(row.getObject(i)))
              .collect(joining(",")));
    }
    return lines;
  }
}
