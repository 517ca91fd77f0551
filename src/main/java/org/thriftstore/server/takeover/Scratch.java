package org.thriftstore.server.takeover;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that is deleted, with all that it holds, when the work is over. */
record Scratch(Path path) implements AutoCloseable {
  static Scratch temporary() throws IOException {
    return new Scratch(Files.createTempDirectory("thriftstore"));
  }

  /** Empties whatever a killed run has left there. */
  static Scratch at(Path path) throws IOException {
    new Scratch(path).close();
    return new Scratch(Files.createDirectories(path));
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
