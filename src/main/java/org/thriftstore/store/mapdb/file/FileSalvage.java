package org.thriftstore.store.mapdb.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.MappedFile;
import org.thriftstore.store.mapdb.file.block.Block;
import org.thriftstore.store.mapdb.file.block.Chunk;
import org.thriftstore.store.mapdb.file.block.PayloadUnpacker;
import org.thriftstore.store.mapdb.row.Entry;
import org.thriftstore.store.mapdb.row.EntryKeys;
import org.thriftstore.store.mapdb.row.Leaf;
import org.thriftstore.store.mapdb.row.RowKeys;

/** Copies the intact blocks of a damaged data file. It trusts neither the index nor the summary. */
public final class FileSalvage {
  /** A gap in the file, between the rows with these keys. A null key is that end of the file. */
  public record Gap(@Nullable Bytes afterKey, @Nullable Bytes beforeKey) {}

  /** Null if the gaps are only looked for. */
  private final @Nullable DataFileWriter out;

  private final PayloadUnpacker unpacker = new PayloadUnpacker();
  private @Nullable Bytes dictionary;
  private final List<Gap> gaps = new ArrayList<>();
  private @Nullable Block lastBlock;
  private @Nullable Bytes lastRowKey;
  private @Nullable Entry lastEntry;

  private FileSalvage(@Nullable DataFileWriter out) {
    this.out = out;
  }

  /** Copies what is readable, and says what was not. */
  public static List<Gap> copy(FileLocation damaged, DataFileWriter out) throws IOException {
    return run(damaged, out);
  }

  /** What {@link #copy} would say. */
  public static List<Gap> gaps(FileLocation damaged) throws IOException {
    return run(damaged, null);
  }

  private static List<Gap> run(FileLocation damaged, @Nullable DataFileWriter out)
      throws IOException {
    FileSalvage salvage = new FileSalvage(out);
    if (damaged.disk().exists(damaged.summary())) {
      try (MappedFile file = damaged.disk().map(damaged.summary())) {
        for (long at = 0; at < file.size() && salvage.dictionary == null; at++) {
          salvage.usableChunkAt(file, at, damaged.number());
        }
      }
    }
    if (damaged.disk().exists(damaged.data())) {
      try (MappedFile file = damaged.disk().map(damaged.data())) {
        salvage.copyBlocks(file, damaged.number());
      }
    }
    if (salvage.lastBlock == null || !salvage.lastBlock.isLast()) {
      salvage.noteGap(null);
    }
    return salvage.gaps;
  }

  private void copyBlocks(MappedFile file, long fileNumber) throws IOException {
    Map<Integer, Long> positions = new HashMap<>();
    IntFunction<Chunk> chunks =
        index -> requireNonNull(Chunk.at(file, requireNonNull(positions.get(index)), fileNumber));
    int blockNumber = -1;
    for (long position = 0; position < file.size(); ) {
      Chunk chunk = usableChunkAt(file, position, fileNumber);
      if (chunk != null && chunk.block() > blockNumber) {
        blockNumber = chunk.block();
        positions.clear();
      }
      if (chunk != null
          && chunk.block() == blockNumber
          && positions.putIfAbsent(chunk.index(), position) == null
          && chunk.index() == chunk.count() - 1
          && hasAll(positions, 0, chunk.count())) {
        Block block = Block.read(chunk, chunks, this::pieceOf);
        if (hasAll(positions, -block.valueChunks(), 0)) {
          copyBlock(block);
        }
      }
      position += chunk == null ? 1 : chunk.encoded().length();
    }
  }

  private static boolean hasAll(Map<Integer, Long> positions, int fromIndex, int toIndex) {
    return IntStream.range(fromIndex, toIndex).allMatch(positions::containsKey);
  }

  /** Takes note of either copy of the dictionary, without which some chunks are of no use. */
  private @Nullable Chunk usableChunkAt(MappedFile file, long position, long fileNumber) {
    Chunk chunk = Chunk.at(file, position, fileNumber);
    if (chunk != null && chunk.index() == Chunk.DICTIONARY) {
      dictionary = pieceOf(chunk);
    }
    return chunk == null || (chunk.needsDictionary() && dictionary == null) ? null : chunk;
  }

  private Bytes pieceOf(Chunk chunk) {
    return chunk.piece(unpacker, () -> requireNonNull(dictionary));
  }

  private void copyBlock(Block block) throws IOException {
    boolean afterGap = block.number() != (lastBlock == null ? 0 : lastBlock.number() + 1);
    for (int index = 0; index < block.fragmentCount(); index++) {
      Block.Fragment fragment = block.fragment(index);
      if (afterGap) {
        noteGap(fragment.rowKey());
        afterGap = false;
      }
      if (out != null) {
        copyFragment(fragment, out);
      }
      lastRowKey = fragment.rowKey();
    }
    lastBlock = block;
  }

  private void copyFragment(Block.Fragment fragment, DataFileWriter to) throws IOException {
    if (!fragment.rowKey().equals(lastRowKey)) {
      to.startRow(fragment.rowKey());
    }
    Leaf leaf = fragment.leaf();
    for (int i = 0; i < leaf.count(); i++) {
      lastEntry = leaf.entry(i);
      to.add(lastEntry);
    }
  }

  private void noteGap(@Nullable Bytes nextRowKey) throws IOException {
    // A range deletion whose end was lost must not reach on over cells that it never covered.
    if (out != null
        && lastEntry != null
        && lastEntry.isBoundary()
        && lastEntry.isDeletion()
        && lastBlock != null
        && lastRowKey != null
        && lastBlock.continuesInNext(lastRowKey)) {
      Bytes firstLost = lastBlock.high().slice(lastRowKey.length(), lastBlock.high().length());
      if (firstLost.compareTo(EntryKeys.BEFORE_CELLS) < 0) {
        out.add(Entry.ofUndeletedBoundary(firstLost));
      }
    }
    gaps.add(
        new Gap(
            lastRowKey == null ? null : RowKeys.decodeKey(lastRowKey),
            nextRowKey == null ? null : RowKeys.decodeKey(nextRowKey)));
  }
}
