package org.thriftstore.clients;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.tool.reference.ServerProcess;

/** Unchanged clients against the built jar. */
class RealClientsIT {
  private static ServerProcess server;
  private static int port;
  private static int nativePort;

  @BeforeAll
  static void serveFromTheJarAlone(@TempDir Path directory) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    port = ServerProcess.freePort(loopback);
    do {
      nativePort = ServerProcess.freePort(loopback);
    } while (nativePort == port);
    Files.copy(Path.of("target", "thriftstore.jar"), directory.resolve("thriftstore.jar"));
    List<String> arguments =
        List.of(
            "-jar",
            "thriftstore.jar",
            "serve",
            "--port",
            "" + port,
            "--native-port",
            "" + nativePort);
    server = ServerProcess.start(arguments, directory, new InetSocketAddress(loopback, port));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @TestFactory
  List<DynamicTest> hector() throws Exception {
    return ClientProject.HECTOR.run(port);
  }

  @TestFactory
  List<DynamicTest> astyanax() throws Exception {
    return ClientProject.ASTYANAX.run(port);
  }

  @TestFactory
  List<DynamicTest> kundera() throws Exception {
    return ClientProject.KUNDERA.run(port);
  }

  @TestFactory
  List<DynamicTest> javaDriver10() throws Exception {
    return ClientProject.DRIVER.run(nativePort, "-Ddriver.version=1.0.5");
  }

  @TestFactory
  List<DynamicTest> javaDriver20() throws Exception {
    return ClientProject.DRIVER.run(nativePort, "-Ddriver.version=2.0.12.3");
  }

  @TestFactory
  List<DynamicTest> javaDriver21() throws Exception {
    return ClientProject.DRIVER.run(nativePort, "-Ddriver.version=2.1.10.3");
  }

  @TestFactory
  List<DynamicTest> hectorBesideAnEmbeddedServer() throws Exception {
    return ClientProject.EMBEDDING.run(port);
  }
}
