package org.thriftstore.server.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** The socket's place. A file needs no port, and takes the permissions of its directory. */
final class ControlAddress {
  private static final String NAME = "thriftstore.sock";

  /** Below the limit of every system for a socket's path. */
  private static final int MAX_PATH_BYTES = 100;

  interface Use<T> {
    T at(UnixDomainSocketAddress address) throws IOException;
  }

  private ControlAddress() {}

  static Path fileIn(Path directory) {
    return directory.resolve(NAME);
  }

  /** A longer path is reached through a link that lasts as long as the call. */
  static <T> T use(Path directory, Use<T> use) throws IOException {
    if (fileIn(directory).toString().getBytes(UTF_8).length <= MAX_PATH_BYTES) {
      return use.at(UnixDomainSocketAddress.of(fileIn(directory)));
    }
    Path link = Files.createTempDirectory("thriftstore").resolve("d");
    try {
      Files.createSymbolicLink(link, directory.toAbsolutePath());
      return use.at(UnixDomainSocketAddress.of(fileIn(link)));
    } finally {
      Files.deleteIfExists(link);
      Files.delete(link.getParent());
    }
  }
}
