package org.thriftstore.cql;

import static java.util.stream.Collectors.joining;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;

/** Sends CQL over the native protocol to any server, and gives the very bytes of its answers. */
final class DriverConnection implements AutoCloseable {
  private final CqlSession session;

  DriverConnection(InetSocketAddress address) {
    session =
        CqlSession.builder()
            .addContactPoint(address)
            .withLocalDatacenter("datacenter1")
            .withConfigLoader(
                DriverConfigLoader.programmaticBuilder()
                    .withString(DefaultDriverOption.PROTOCOL_VERSION, "V4")
                    .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                    .withBoolean(DefaultDriverOption.REQUEST_WARN_IF_SET_KEYSPACE, false)
                    .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
                    // Both servers stamp writes themselves, as they must the conditional ones.
                    .withString(
                        DefaultDriverOption.TIMESTAMP_GENERATOR_CLASS,
                        "ServerSideTimestampGenerator")
                    .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                    .withDuration(
                        DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofMinutes(1))
                    .withDuration(
                        DefaultDriverOption.CONNECTION_SET_KEYSPACE_TIMEOUT, Duration.ofMinutes(1))
                    .build())
            .build();
  }

  void execute(String statement) {
    session.execute(statement);
  }

  /** The columns and then each row, or else the kind of the refusal. */
  List<String> answer(String statement) {
    try {
      ResultSet result = session.execute(statement);
      List<String> lines = new ArrayList<>();
      result.getColumnDefinitions().forEach(it -> lines.add(it.getName() + " " + it.getType()));
      for (Row row : result) {
        lines.add(
            IntStream.range(0, row.size())
                .mapToObj(i -> hex(row.getBytesUnsafe(i)))
                .collect(joining(" ")));
      }
      return lines;
    } catch (QueryValidationException e) {
      return List.of(e.getClass().getSimpleName());
    }
  }

  private static String hex(ByteBuffer value) {
    return value == null ? "null" : Bytes.copyOf(value).toString();
  }

  @Override
  public void close() {
    session.closeAsync();
  }
}
