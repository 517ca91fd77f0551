package org.thriftstore.store.mapdb.file.block;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.FileLocation;

/** Finds text in a data file, where compression hides it, so that a test can damage its chunk. */
public final class StoredChunks {
  private StoredChunks() {}

  /** A place in the last chunk that holds the text in an entry or a detached value, or -1. */
  public static int lastPositionOf(Path file, String text) throws IOException {
    Bytes bytes = Bytes.wrap(Files.readAllBytes(file));
    long number = FileLocation.numberOf(file).orElseThrow();
    Compression compression = new Compression();
    int found = -1;
    for (int at = 0; at + Chunk.LEAD_BYTES <= bytes.length(); at++) {
      int size = Chunk.sizeFrom(bytes.longAt(at));
      if (size > 0 && at + size <= bytes.length()) {
        Chunk chunk = new Chunk(bytes.slice(at, at + size));
        if (chunk.isIntact(number) && contentOf(chunk, compression).contains(text)) {
          found = at + size / 2;
        }
      }
    }
    return found;
  }

  private static String contentOf(Chunk chunk, Compression compression) {
    if (chunk.index() < 0 || chunk.count() > 1) {
      return chunk.format().expand(chunk.payload(), compression).toUtf8();
    }
    Block block = Block.read(chunk, index -> chunk, compression);
    return IntStream.range(0, block.fragmentCount())
        .mapToObj(index -> block.fragment(index).leaf().encoded().toUtf8())
        .collect(Collectors.joining());
  }
}
