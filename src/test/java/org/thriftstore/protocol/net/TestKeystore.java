package org.thriftstore.protocol.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;

/** Makes a keystore with a self-signed certificate for 127.0.0.1. It serves as a truststore too. */
public final class TestKeystore {
  public static final String PASSWORD = "changeit";

  private TestKeystore() {}

  /** Returns the file, which is server.p12 in that directory. */
  public static Path create(Path directory) throws IOException {
    Path keystore = directory.resolve("server.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=server",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keystore.toString(),
                "-storepass",
                PASSWORD)
            .start();
    assertEquals(0, process.onExit().join().exitValue());
    return keystore;
  }
}
