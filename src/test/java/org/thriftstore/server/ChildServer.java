package org.thriftstore.server;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.thriftstore.cli.Main;
import org.thriftstore.store.Threads;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ServerProcess;

/**
 * The serve command in a JVM of its own, for tests that kill it. Its directory holds
 * storage-conf.xml, data and server.log, and its port stays the same across restarts.
 */
public final class ChildServer implements AutoCloseable {
  private final Path directory;
  private final InetSocketAddress address;
  private final List<String> arguments;
  private ServerProcess process;

  private ChildServer(Path directory, List<String> jvmOptions, List<String> flags)
      throws IOException {
    this.directory = directory;
    InetAddress loopback = InetAddress.getLoopbackAddress();
    address = new InetSocketAddress(loopback, ServerProcess.freePort(loopback));
    arguments = new ArrayList<>(jvmOptions);
    arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    arguments.addAll(List.of("serve", "--config", "storage-conf.xml", "--data-dir", "data"));
    arguments.addAll(List.of("--port", String.valueOf(address.getPort())));
    arguments.addAll(flags);
    start();
  }

  /** With a JVM that starts quickly. */
  public static ChildServer start(Path directory, String xml, String... flags) throws IOException {
    return start(directory, xml, List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), flags);
  }

  public static ChildServer start(
      Path directory, String xml, List<String> jvmOptions, String... flags) throws IOException {
    Files.writeString(Files.createDirectories(directory).resolve("storage-conf.xml"), xml);
    return new ChildServer(directory, jvmOptions, List.of(flags));
  }

  /** Starts it again after {@link #kill} or {@link #close}, and returns when it answers. */
  public void start() throws IOException {
    process = ServerProcess.start(arguments, directory, address);
  }

  /** Ends it as {@code kill -9} does. */
  public void kill() {
    process.kill();
  }

  /**
   * Runs writers, and kills it after so many of their writes. Each gets its number, and a semaphore
   * to release for every acknowledged write.
   */
  void killAmid(int writers, int writesBeforeKill, BiConsumer<Integer, Semaphore> writeUntilKilled)
      throws Exception {
    Semaphore writes = new Semaphore(0);
    Threads.run(
        writers + 1,
        thread -> {
          if (thread < writers) {
            writeUntilKilled.accept(thread, writes);
          } else {
            boolean wrote = writes.tryAcquire(writesBeforeKill, 60, TimeUnit.SECONDS);
            kill();
            assertTrue(wrote, log());
          }
        });
  }

  public long pid() {
    return process.pid();
  }

  public InetSocketAddress address() {
    return address;
  }

  /** A new connection, which the caller closes. */
  public ThriftClient connect() {
    return ThriftClient.open(address);
  }

  public Path dataDirectory() {
    return directory.resolve("data");
  }

  public String log() throws IOException {
    return Files.readString(directory.resolve("server.log"));
  }

  /** Ends it with SIGTERM. */
  @Override
  public void close() {
    process.close();
  }
}
