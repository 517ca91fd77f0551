package org.thriftstore.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.thriftstore.db.Database;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;

/** A server in this JVM on a free loopback port, from the text of a storage-conf.xml. */
public final class TestServer implements AutoCloseable {
  private final Path directory;
  private final boolean ownsDirectory;
  private final Overrides overrides;
  private final Clock clock;
  private String xml;
  private Server server;

  private TestServer(
      Path directory, boolean ownsDirectory, String xml, Overrides overrides, Clock clock) {
    this.directory = directory;
    this.ownsDirectory = ownsDirectory;
    this.overrides = overrides.thriftPort(0).dataDirectory(dataDirectory());
    this.clock = clock;
    this.xml = xml;
    server = open();
  }

  /** In a directory of its own, which closing deletes. */
  public static TestServer start(String xml) {
    return start(xml, new Overrides(), Clock.systemUTC());
  }

  /** For other ports, give {@code new Overrides().nativePort(0).httpPort(0)}. */
  public static TestServer start(String xml, Overrides overrides, Clock clock) {
    try {
      return new TestServer(Files.createTempDirectory("thriftstore"), true, xml, overrides, clock);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In a directory that may hold passwd.properties or a keystore. The data goes in its "data". */
  public static TestServer start(Path directory, String xml, Overrides overrides) {
    return new TestServer(directory, false, xml, overrides, Clock.systemUTC());
  }

  private Server open() {
    return Server.start(
        ConfigurationFile.of("test.xml", directory, xml.getBytes(UTF_8)).read(overrides), clock);
  }

  /** Stops cleanly and starts again on the same data, but on other ports. */
  public void restart() {
    restart(xml);
  }

  public void restart(String newXml) {
    server.close();
    xml = newXml;
    server = open();
  }

  public InetSocketAddress address() {
    return server.thriftAddress();
  }

  public HostAndPort hostAndPort() {
    return HostAndPort.fromParts(address().getAddress().getHostAddress(), address().getPort());
  }

  public InetSocketAddress nativeAddress() {
    return server.nativeAddress().orElseThrow();
  }

  public InetSocketAddress httpAddress() {
    return server.httpAddress().orElseThrow();
  }

  /** A new connection, which the caller closes. */
  public ThriftClient connect() {
    return ThriftClient.open(address());
  }

  public Database database() {
    return server.database();
  }

  public Path dataDirectory() {
    return directory.resolve("data");
  }

  @Override
  public void close() {
    server.close();
    try {
      if (ownsDirectory && Files.exists(directory)) {
        MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
