package org.thriftstore.store.mapdb.file;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.mapdb.SortedTableMap;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.file.block.Chunk;

/** A data file's sorted map and Bloom filter, over bytes that are mapped or on the heap. */
record FileView(
    SortedTableMap<ChunkKey, ByteBuffer> chunks, KeyFilter filter, MappedFile summaryFile) {
  static FileView of(FileLocation location, MappedFile data, MappedFile summaryFile) {
    Summary summary = Summary.read(location, summaryFile, data.size());
    KeyFilter filter = new KeyFilter(location.summary(), summaryFile, summary.filterSections());
    try {
      return new FileView(
          SortedTableMap.open(
              new MappedVolume(data), new ChunkKey.Serializer(), new ChunkSerializer()),
          filter,
          summaryFile);
    } catch (Exception e) {
      throw new DamagedFileException(location.data(), "its index cannot be read", e);
    }
  }

  /** The summary's copy of the dictionary, which follows the filter, if it has an intact one. */
  @Nullable Chunk dictionary(long fileNumber) {
    return Chunk.at(summaryFile, filter.endOffset(), fileNumber);
  }
}
