package org.thriftstore.tool.reference;

import com.google.common.net.InetAddresses;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.OperatorException;

/**
 * The settings of one real Cassandra node on a loopback address. It can be started again and again
 * on the same data. Releases with Thrift need this JVM to be JDK 17.
 */
public final class ReferenceCassandra {
  /** What the old code reaches into, and a current JDK closes. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.reflect",
          "java.math",
          "java.net",
          "java.nio",
          "java.nio.charset",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks",
          "jdk.internal.misc",
          "jdk.internal.ref",
          "sun.nio.ch");

  private static final String LOGBACK =
      """
      <configuration>
        <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>%date %level [%thread] %message%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="console"/></root>
      </configuration>
      """;

  private static final String LOG4J =
      """
      log4j.rootLogger=INFO,console
      log4j.appender.console=org.apache.log4j.ConsoleAppender
      log4j.appender.console.layout=org.apache.log4j.TTCCLayout
      """;

  private final Release release;
  private final Path directory;
  private final Map<String, Object> settings = new LinkedHashMap<>();
  private final List<String> jvmOptions = new ArrayList<>();
  private InetAddress address = InetAddresses.forString("127.0.0.1");
  private List<String> seeds = List.of();
  private int thriftPort = ServerProcess.freePort(address);
  private int nativePort = ServerProcess.freePort(address);
  private int storagePort = ServerProcess.freePort(address);
  private String heap = "512M";
  private boolean batchSync;

  /** A single node on 127.0.0.1 and free ports, with RandomPartitioner and periodic sync. */
  public ReferenceCassandra(String version, Path directory) {
    this.release = Release.parse(version);
    this.directory = directory.toAbsolutePath();
  }

  /** Moves it to another loopback address, such as 127.0.0.2. */
  public ReferenceCassandra address(String loopbackAddress) {
    InetAddress parsed = InetAddresses.forString(loopbackAddress);
    if (!parsed.isLoopbackAddress()) {
      throw new IllegalArgumentException(loopbackAddress + " is not a loopback address");
    }
    address = parsed;
    return this;
  }

  /** The nodes of one cluster must all have the same storage port. */
  public ReferenceCassandra ports(int thrift, int nativeProtocol, int storage) {
    thriftPort = thrift;
    nativePort = nativeProtocol;
    storagePort = storage;
    return this;
  }

  /** By default a node is its own seed. */
  public ReferenceCassandra seeds(List<String> addresses) {
    seeds = List.copyOf(addresses);
    return this;
  }

  /** As {@code -Xmx} takes it. */
  public ReferenceCassandra heap(String size) {
    heap = size;
    return this;
  }

  /** By its short name, such as Murmur3Partitioner. */
  public ReferenceCassandra partitioner(String name) {
    return setting("partitioner", "org.apache.cassandra.dht." + name);
  }

  public ReferenceCassandra batchSync(boolean batch) {
    batchSync = batch;
    return this;
  }

  /** Adds or replaces a line of cassandra.yaml: a string, number, boolean, list or map. */
  public ReferenceCassandra setting(String name, Object value) {
    settings.put(name, value);
    return this;
  }

  public ReferenceCassandra jvmOption(String option) {
    jvmOptions.add(option);
    return this;
  }

  /** Releases from 4.0 on have none. */
  public InetSocketAddress thriftAddress() {
    return new InetSocketAddress(address, thriftPort);
  }

  /** Releases before 2.1 have none. */
  public InetSocketAddress nativeAddress() {
    return new InetSocketAddress(address, nativePort);
  }

  /** Gets a Thrift release's jars ahead of its start, so that a wrong version shows at once. */
  public static void fetchThriftRelease(String version) {
    Release release = Release.parse(version);
    if (!release.hasThrift()) {
      throw new OperatorException("Cassandra " + version + " has no Thrift");
    }
    ReleaseJars.of(release);
  }

  /** Fetches the release if need be, starts it, and returns when its ports are open. */
  public ServerProcess start() {
    try {
      Path jars = ReleaseJars.of(release);
      Path conf = directory.resolve("conf");
      Files.createDirectories(conf.resolve("triggers"));
      Files.writeString(conf.resolve("cassandra.yaml"), yaml());
      Files.writeString(conf.resolve("logback.xml"), LOGBACK);
      Files.writeString(conf.resolve("log4j-server.properties"), LOG4J);
      return ServerProcess.start(
          javaArguments(jars, conf),
          directory,
          release.hasThrift() ? thriftAddress() : nativeAddress());
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot start Cassandra " + release.version() + ": " + e.getMessage(), e);
    }
  }

  private List<String> javaArguments(Path jars, Path conf) throws IOException {
    List<String> arguments = new ArrayList<>();
    OPENED_PACKAGES.forEach(
        name -> arguments.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    try (DirectoryStream<Path> agents = Files.newDirectoryStream(jars, "jamm-*.jar")) {
      agents.forEach(agent -> arguments.add("-javaagent:" + agent));
    }
    arguments.addAll(
        List.of(
            "-Xmx" + heap,
            "-Djava.net.preferIPv4Stack=true",
            "-Dcassandra-foreground=yes",
            "-Dcassandra.config=" + conf.resolve("cassandra.yaml").toUri(),
            "-Dcassandra.storagedir=" + directory,
            "-Dcassandra.skip_wait_for_gossip_to_settle=0",
            "-Dlog4j.configuration=log4j-server.properties",
            "-Dlog4j.defaultInitOverride=true"));
    arguments.addAll(jvmOptions);
    arguments.addAll(
        List.of(
            "-cp",
            conf + File.pathSeparator + jars + File.separator + "*",
            "org.apache.cassandra.service.CassandraDaemon"));
    return arguments;
  }

  private String yaml() {
    String host = address.getHostAddress();
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("cluster_name", "Test Cluster");
    all.put("partitioner", "org.apache.cassandra.dht.RandomPartitioner");
    all.put("endpoint_snitch", "SimpleSnitch");
    all.put("data_file_directories", List.of(directory.resolve("data").toString()));
    all.put("commitlog_directory", directory.resolve("commitlog").toString());
    all.put("saved_caches_directory", directory.resolve("saved_caches").toString());
    all.put("listen_address", host);
    all.put("rpc_address", host);
    all.put("storage_port", storagePort);
    all.put("native_transport_port", nativePort);
    all.put("start_native_transport", release.hasNativeProtocol());
    all.put(
        "seed_provider",
        List.of(
            Map.of(
                "class_name",
                "org.apache.cassandra.locator.SimpleSeedProvider",
                "parameters",
                List.of(Map.of("seeds", seeds.isEmpty() ? host : String.join(",", seeds))))));
    all.put("commitlog_sync", batchSync ? "batch" : "periodic");
    if (!batchSync) {
      all.put("commitlog_sync_period_in_ms", 10_000);
    } else if (release.hasThrift()) {
      all.put("commitlog_sync_batch_window_in_ms", 2);
    }
    if (release.hasThrift()) {
      all.put("start_rpc", true);
      all.put("rpc_port", thriftPort);
      // These releases cannot unmap a file on a current JDK.
      all.put("disk_access_mode", "standard");
    } else {
      all.put("num_tokens", 4);
    }
    if (!release.isAtLeast(2, 1)) {
      // Their key cache misreads a column family that was dropped and made again.
      all.put("key_cache_size_in_mb", 0);
    }
    all.putAll(settings);
    // JSON is valid YAML, and this way every value is quoted properly.
    Gson json = new GsonBuilder().disableHtmlEscaping().setPrettyPrinting().create();
    return json.toJson(all);
  }
}
