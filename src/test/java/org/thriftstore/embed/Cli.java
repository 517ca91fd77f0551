package org.thriftstore.embed;

import com.google.common.net.HostAndPort;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Clock;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.shell.Shell;

final class Cli {
  static final String SCHEMA =
      """
      create keyspace Shop;
      use Shop;
      create column family Items with comparator = UTF8Type and key_validation_class = UTF8Type
        and default_validation_class = UTF8Type;
      create column family Hits with comparator = UTF8Type and key_validation_class = UTF8Type
        and default_validation_class = CounterColumnType;
      """;

  private Cli() {}

  /** What the statements print in the keyspace Shop. */
  static String run(EmbeddedThriftstore server, String statements) {
    StringWriter printed = new StringWriter();
    HostAndPort address = HostAndPort.fromString(server.hostAndPort());
    try (Shell shell =
        new Shell(
            address, ClientOptions.DEFAULT, Clock.systemUTC(), new PrintWriter(printed, true))) {
      shell.use("Shop");
      shell.run("the test", new StringReader(statements));
    }
    return printed.toString();
  }
}
