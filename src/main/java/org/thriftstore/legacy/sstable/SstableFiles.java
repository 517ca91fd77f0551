package org.thriftstore.legacy.sstable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.OpenFile;

/** An SSTable's open files, and the content of its Data.db, checked and unpacked. */
final class SstableFiles implements AutoCloseable {
  /** For the files that are read beside the data. */
  static final int SIDE_BUFFER_BYTES = 4096;

  private final SstableName name;
  private final List<OpenFile> files = new ArrayList<>();

  SstableFiles(SstableName name) {
    this.name = name;
  }

  SstableName name() {
    return name;
  }

  boolean isCompressed() {
    return name.has(SstableName.COMPRESSION);
  }

  BoundedInput content(LongConsumer bytesRead) {
    OpenFile data = open(SstableName.DATA);
    if (!isCompressed()) {
      return new BoundedInput(data.path(), new PlainChunks(this, data, bytesRead), data.size());
    }
    CompressedChunks chunks =
        new CompressedChunks(name.version(), data, component(SstableName.COMPRESSION), bytesRead);
    return new BoundedInput(data.path(), chunks, chunks.length());
  }

  BoundedInput component(String component) {
    return open(component).input(0, SIDE_BUFFER_BYTES);
  }

  private OpenFile open(String component) {
    OpenFile file = new OpenFile(name.file(component));
    files.add(file);
    return file;
  }

  @Override
  public void close() {
    files.forEach(OpenFile::close);
  }
}
