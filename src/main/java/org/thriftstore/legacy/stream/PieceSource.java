package org.thriftstore.legacy.stream;

import java.nio.file.Path;
import java.util.function.LongConsumer;

/** Some of one table's rows, such as an SSTable's. It holds no file open. */
public interface PieceSource {
  /**
   * Reads from the start. It may be called again.
   *
   * @param bytesRead told of each further part of {@link #sizeBytes} that has been read
   */
  PieceStream open(LongConsumer bytesRead);

  /** The file to name in an error. */
  Path file();

  /** Its size on disk. */
  long sizeBytes();

  /** Roughly the heap that an open stream takes. */
  long bufferBytes();
}
