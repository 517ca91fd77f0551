package org.thriftstore.tool.bench;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

/** A server that a comparison starts and stops. */
public interface Contender {
  /** A server that is up. Its native port is open only if that was asked for. */
  record Running(
      ServerProcess process, InetSocketAddress address, InetSocketAddress nativeAddress) {}

  String name();

  /** Starts it on the data in that directory, which is empty or was left by an earlier start. */
  Running start(Path directory, boolean batchSync, boolean withNativePort) throws IOException;

  /** Where a server that was started in that directory keeps the benchmark's data. */
  Path dataOf(Path directory);

  default Running start(Path directory, boolean batchSync) throws IOException {
    return start(directory, batchSync, false);
  }

  /** A real release, with the caches and memory mapping that it has in production. */
  static Contender cassandra(String version, String heap) {
    ReferenceCassandra.fetchThriftRelease(version);
    return new Contender() {
      @Override
      public String name() {
        return version;
      }

      @Override
      public Path dataOf(Path directory) {
        return directory.resolve("data").resolve(Calls.KEYSPACE);
      }

      @Override
      public Running start(Path directory, boolean batchSync, boolean withNativePort) {
        ReferenceCassandra node =
            new ReferenceCassandra(version, directory)
                .heap(heap)
                .batchSync(batchSync)
                .jvmOption("-Dcassandra.shutdown_announce_in_ms=0")
                .setting("start_native_transport", withNativePort)
                .setting("key_cache_size_in_mb", 100)
                .setting("disk_access_mode", "mmap");
        // Cassandra opens its native port before its Thrift one.
        return new Running(node.start(), node.thriftAddress(), node.nativeAddress());
      }
    };
  }

  /**
   * Thriftstore, from the class path of this JVM, and the launcher's class archive if it has it.
   */
  static Contender thriftstore(String mainClass, String heap, List<String> jvmOptions) {
    return new Contender() {
      @Override
      public String name() {
        return "Thriftstore";
      }

      @Override
      public Path dataOf(Path directory) {
        return directory.resolve("data");
      }

      @Override
      public Running start(Path directory, boolean batchSync, boolean withNativePort)
          throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        int port = ServerProcess.freePort(loopback);
        String sync =
            batchSync
                ? "<CommitLogSync>batch</CommitLogSync>"
                : "<CommitLogSync>periodic</CommitLogSync><CommitLogSyncPeriodInMS>10000</CommitLogSyncPeriodInMS>";
        Files.writeString(
            Files.createDirectories(directory).resolve("storage-conf.xml"),
            "<Storage><Keyspaces/>" + sync + "</Storage>");
        // The child has another working directory.
        String classPath =
            Splitter.on(File.pathSeparator)
                .splitToStream(System.getProperty("java.class.path"))
                .map(entry -> new File(entry).getAbsolutePath())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> arguments = new ArrayList<>(jvmOptions);
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(argument -> argument.startsWith("-XX:SharedArchiveFile="))
            .forEach(arguments::add);
        arguments.addAll(
            List.of(
                "-Xmx" + heap,
                "-cp",
                classPath,
                mainClass,
                "serve",
                "--config=storage-conf.xml",
                "--data-dir=data",
                "--listen=" + loopback.getHostAddress(),
                "--port=" + port));
        InetSocketAddress address = new InetSocketAddress(loopback, port);
        InetSocketAddress nativeAddress =
            new InetSocketAddress(loopback, ServerProcess.freePort(loopback));
        if (withNativePort) {
          arguments.add("--native-port=" + nativeAddress.getPort());
        }
        ServerProcess process = ServerProcess.start(arguments, directory, address);
        if (withNativePort) {
          process.awaitListening(nativeAddress);
        }
        return new Running(process, address, nativeAddress);
      }
    };
  }
}
