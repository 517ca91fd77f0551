package org.thriftstore.tool.client;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.thriftstore.model.OperatorException;

/** Makes files that hold a server's data, for their owner's eyes only. */
public final class PrivateFiles {
  /** What a file is to hold. */
  public interface Content {
    void writeTo(OutputStream output) throws IOException;
  }

  private PrivateFiles() {}

  /**
   * Replaces a file, or makes it, only once the content is whole. A device is simply written to.
   */
  public static void replace(Path file, Content content) throws IOException {
    boolean exists = Files.exists(file);
    if (exists && !Files.isRegularFile(file)) {
      try (OutputStream device = Files.newOutputStream(file)) {
        content.writeTo(device);
      }
      return;
    }
    Path destination = exists ? file.toRealPath() : file.toAbsolutePath();
    Path directory = requireNonNull(destination.getParent());
    if (!Files.isDirectory(directory)) {
      throw new OperatorException("The directory " + directory + " does not exist.");
    }
    Path draft = Files.createTempFile(directory, destination.getFileName() + ".", ".partial");
    try {
      try (FileOutputStream output = new FileOutputStream(draft.toFile())) {
        content.writeTo(output);
        output.getFD().sync();
      }
      Files.move(draft, destination, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Makes an empty file, which must not exist. */
  public static void create(Path file) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
    }
  }
}
