package org.thriftstore.legacy.sstable;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.PieceStream;

/** One SSTable that has all the components that we need. It holds no file open. */
public record Sstable(SstableName name, SstableStatistics statistics, long sizeBytes) {
  private static final ImmutableList<String> COMPONENTS =
      ImmutableList.<String>builder()
          .add(
              SstableName.DATA,
              SstableName.INDEX,
              SstableName.STATISTICS,
              SstableName.COMPRESSION,
              SstableName.CRC,
              SstableName.CONTENTS)
          .addAll(SstableName.DIGESTS)
          .build();

  /**
   * Reads its statistics.
   *
   * @throws UnreadableFileException if they are damaged or a component is missing
   */
  public static Sstable open(SstableName name) {
    long sizeBytes = OpenFile.sizeOf(name.dataFile());
    OpenFile.sizeOf(name.file(SstableName.INDEX));
    if (name.has(SstableName.CONTENTS)
        && OpenFile.readAll(name.file(SstableName.CONTENTS))
            .toUtf8()
            .contains(SstableName.COMPRESSION)) {
      OpenFile.sizeOf(name.file(SstableName.COMPRESSION));
    }
    return new Sstable(name, SstableStatistics.of(name), sizeBytes);
  }

  /** Those of its files that are read. */
  public List<Path> files() {
    return COMPONENTS.stream().filter(name::has).map(name::file).toList();
  }

  /** The size of its rows before any compression. */
  public long unpackedBytes() {
    return name.has(SstableName.COMPRESSION) ? CompressedChunks.Head.of(name).length() : sizeBytes;
  }

  public PieceSource rows(OldTable table) {
    int chunkBytes =
        name.has(SstableName.COMPRESSION)
            ? CompressedChunks.Head.of(name).chunkBytes()
            : PlainChunks.CHUNK_BYTES;
    return new SstableSource(this, table, 2L * chunkBytes + 4L * SstableFiles.SIDE_BUFFER_BYTES);
  }

  private record SstableSource(Sstable sstable, OldTable table, long bufferBytes)
      implements PieceSource {
    @Override
    public PieceStream open(LongConsumer bytesRead) {
      return SstableRows.open(sstable, table, bytesRead);
    }

    @Override
    public Path file() {
      return sstable.name.dataFile();
    }

    @Override
    public long sizeBytes() {
      return sstable.sizeBytes;
    }
  }
}
