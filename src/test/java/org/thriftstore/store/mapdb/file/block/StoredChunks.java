package org.thriftstore.store.mapdb.file.block;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.LocalDisk;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.file.FileLocation;

/** Finds chunks in a file, where compression hides their text, so that a test can damage one. */
public final class StoredChunks {
  private StoredChunks() {}

  /** A place in the last chunk that holds the text in an entry or a detached value, or -1. */
  public static int lastPositionOf(Path file, String text) throws IOException {
    PayloadUnpacker unpacker = new PayloadUnpacker();
    Bytes dictionary = Bytes.EMPTY;
    int found = -1;
    for (Map.Entry<Integer, Chunk> placed : byMiddle(file).entrySet()) {
      Chunk chunk = placed.getValue();
      Bytes piece = chunk.piece(unpacker, Suppliers.ofInstance(dictionary));
      if (chunk.index() == Chunk.DICTIONARY) {
        dictionary = piece;
      } else if (contentOf(chunk, piece).contains(text)) {
        found = placed.getKey();
      }
    }
    return found;
  }

  /** A place in the dictionary of a data file or of a summary. */
  public static int dictionaryPosition(Path file) throws IOException {
    return Iterables.getOnlyElement(
        Maps.filterValues(byMiddle(file), chunk -> chunk.index() == Chunk.DICTIONARY).keySet());
  }

  /** Whether its dictionary is one of phrases. */
  public static boolean hasPhrases(Path file) throws IOException {
    return byMiddle(file).values().stream()
        .anyMatch(chunk -> chunk.payload().byteAt(0) == PayloadUnpacker.PHRASE_LIST);
  }

  private static Map<Integer, Chunk> byMiddle(Path file) throws IOException {
    Map<Integer, Chunk> chunks = new TreeMap<>();
    long number = FileLocation.numberOf(file).orElseThrow();
    try (MappedFile mapped = new LocalDisk().map(file)) {
      for (int at = 0; at < mapped.size(); at++) {
        Chunk chunk = Chunk.at(mapped, at, number);
        if (chunk != null) {
          chunks.put(at + chunk.encoded().length() / 2, chunk);
        }
      }
    }
    return chunks;
  }

  private static String contentOf(Chunk chunk, Bytes piece) {
    if (chunk.index() < 0 || chunk.count() > 1) {
      return piece.toUtf8();
    }
    Block block = Block.read(chunk, index -> chunk, unused -> piece);
    return IntStream.range(0, block.fragmentCount())
        .mapToObj(index -> block.fragment(index).leaf().encoded().toUtf8())
        .collect(Collectors.joining());
  }
}
