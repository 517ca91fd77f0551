package org.thriftstore.legacy.stream;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;

/** One of Cassandra's files is damaged, missing or of a kind that we do not read. */
public final class UnreadableFileException extends OperatorException {
  private static final long serialVersionUID = 1;

  private final String file;

  public UnreadableFileException(Path file, String reason) {
    super("Cannot read " + file + ": " + reason);
    this.file = file.toString();
  }

  public UnreadableFileException(Path file, IOException cause) {
    this(file, cause instanceof NoSuchFileException ? "it is missing" : cause.toString());
    initCause(cause);
  }

  /** For a file that has what the table cannot. */
  public static UnreadableFileException misfit(Path file, String found, Table table) {
    return new UnreadableFileException(
        file,
        "it has %s, which does not fit the table %s; the file is damaged, or is of another schema"
            .formatted(found, table.qualifiedName()));
  }

  public Path file() {
    return Path.of(file);
  }
}
