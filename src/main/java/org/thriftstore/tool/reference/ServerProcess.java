package org.thriftstore.tool.reference;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;

/** A server in a child JVM, which ends when it is closed or when this JVM does. */
public final class ServerProcess implements AutoCloseable {
  private static final Duration START_TIMEOUT = Duration.ofMinutes(5);
  private static final Duration STOP_TIMEOUT = Duration.ofMinutes(1);
  private static final Duration POLL_PERIOD = Duration.ofMillis(10);
  private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s*(\\d+) kB");

  private final long launchedNanos = System.nanoTime();
  private final Process process;
  private final Path log;
  private final Thread exitHook;

  private ServerProcess(List<String> command, Path directory) throws IOException {
    log = Files.createDirectories(directory).resolve("server.log");
    process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    exitHook = new Thread(process::destroyForcibly);
    Runtime.getRuntime().addShutdownHook(exitHook);
  }

  /**
   * Runs this JVM's {@code java} in the directory, logging to its server.log, and returns when the
   * address takes connections.
   */
  public static ServerProcess start(
      List<String> javaArguments, Path directory, InetSocketAddress address) throws IOException {
    if (isListening(address)) {
      throw new IOException("another process listens on " + address);
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(javaArguments);
    ServerProcess server = new ServerProcess(command, directory);
    server.awaitListening(address);
    return server;
  }

  /** Waits until the address takes connections. A server that never opens it is killed. */
  public void awaitListening(InetSocketAddress address) throws IOException {
    while (!isListening(address)) {
      if (!isAlive() || age().compareTo(START_TIMEOUT) > 0) {
        kill();
        throw new IOException("the server never opened its port; see " + log);
      }
      Uninterruptibles.sleepUninterruptibly(POLL_PERIOD);
    }
  }

  /** A port that nothing listens on at that address just now. */
  public static int freePort(InetAddress address) {
    try (ServerSocket probe = new ServerSocket(0, 1, address)) {
      return probe.getLocalPort();
    } catch (IOException e) {
      throw new OperatorException(
          "No port is free on " + address.getHostAddress() + ": " + e.getMessage(), e);
    }
  }

  private static boolean isListening(InetSocketAddress address) {
    try (Socket probe = new Socket(address.getAddress(), address.getPort())) {
      // TCP lets a socket connect to itself if the system happens to give it the very same port.
      return !probe.getLocalSocketAddress().equals(address);
    } catch (IOException e) {
      return false;
    }
  }

  /** The time since it was launched. */
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - launchedNanos);
  }

  public long pid() {
    return process.pid();
  }

  /** The memory that it holds, on a system that tells it as Linux does. */
  public OptionalLong residentBytes() throws IOException {
    Path status = Path.of("/proc", Long.toString(pid()), "status");
    Matcher resident = RESIDENT.matcher(Files.exists(status) ? Files.readString(status) : "");
    return resident.find()
        ? OptionalLong.of(1024 * Long.parseLong(resident.group(1)))
        : OptionalLong.empty();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Ends it as {@code kill -9} does, and waits until it is gone. */
  public void kill() {
    process.destroyForcibly().onExit().join();
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      // This JVM is ending, and the hook has nothing left to do.
    }
  }

  /** Asks it to stop cleanly, and waits until it has. One that takes a minute is killed. */
  @Override
  public void close() {
    process.destroy();
    process
        .onExit()
        .completeOnTimeout(process, STOP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
    kill();
  }
}
