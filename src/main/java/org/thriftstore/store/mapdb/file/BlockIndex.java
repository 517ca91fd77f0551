package org.thriftstore.store.mapdb.file;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.mapdb.SortedTableMap;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.file.block.Block;
import org.thriftstore.store.mapdb.file.block.Chunk;

/**
 * Finds and checks the blocks of a data file. It reaches them by {@code floorEntry} alone, as
 * MapDB's bounded iterators repeat or overrun entries. Nothing is expanded before its checksum has
 * passed.
 */
final class BlockIndex {
  private static final int LAST = Integer.MAX_VALUE;

  private final FileAccess file;
  private final BlockCache.Shelf shelf;

  BlockIndex(FileAccess file, BlockCache.Shelf shelf) {
    this.file = file;
    this.shelf = shelf;
  }

  /** The block that is responsible for a position. */
  Block blockAt(Bytes position) {
    Block block = floor(position, LAST);
    if (block.low().compareTo(position) > 0 && position.length() >= ChunkKey.MAX_PREFIX_BYTES) {
      block = searchEqualPrefixes(position, block.number());
    }
    return checked(block, block.spans(position));
  }

  Block after(Block block) {
    Block next = floor(block.high(), block.number() + 1);
    return checked(next, next.number() == block.number() + 1);
  }

  Block before(Block block) {
    Block previous = floor(block.low(), block.number() - 1);
    return checked(previous, previous.number() == block.number() - 1);
  }

  /** The blocks of about so many chunks, at even steps through the map's keys. */
  List<Block> spreadEvenly(int count) {
    List<ChunkKey> keys = file.read(view -> keysAtSteps(view.chunks(), count));
    return Lists.transform(checked(keys, !keys.isEmpty()), key -> floor(key.prefix(), key.block()));
  }

  private List<ChunkKey> keysAtSteps(SortedTableMap<ChunkKey, ByteBuffer> chunks, int count) {
    long step = Math.max(1, chunks.sizeLong() / count);
    List<ChunkKey> keys = new ArrayList<>();
    try {
      Iterator<ChunkKey> all = chunks.keyIterator();
      for (long seen = 0; all.hasNext() && keys.size() < 2 * count; seen++) {
        ChunkKey key = all.next();
        if (seen % step == 0) {
          keys.add(key);
        }
      }
    } catch (Exception e) {
      throw unfollowable(e);
    }
    return keys;
  }

  /** Bisects by number. A number below those that share the prefix gives the block before them. */
  private Block searchEqualPrefixes(Bytes position, int tooHigh) {
    int low = 0;
    while (low + 1 < tooHigh) {
      int middle = (low + tooHigh) >>> 1;
      if (floor(position, middle).low().compareTo(position) <= 0) {
        low = middle;
      } else {
        tooHigh = middle;
      }
    }
    return floor(position, low);
  }

  private Block floor(Bytes position, int number) {
    return file.read(
        view -> {
          Map.Entry<ChunkKey, ByteBuffer> last =
              entryAt(view, new ChunkKey(position, number, LAST));
          Block cached = shelf.find(last.getKey().block());
          return cached != null ? cached : unpack(last.getKey(), intact(last.getValue()));
        });
  }

  private Block unpack(ChunkKey key, Chunk chunk) {
    checked(chunk, chunk.index() >= 0 && chunk.block() == key.block());
    Block block =
        Block.read(chunk, index -> chunkOf(key.prefix(), key.block(), index), this::pieceOf);
    shelf.offer(block);
    return block;
  }

  private Bytes pieceOf(Chunk chunk) {
    return chunk.piece(file.unpacker(), () -> shelf.dictionary(this::loadDictionary));
  }

  private Bytes loadDictionary() {
    return file.read(
        view -> {
          Chunk chunk = view.dictionary(file.location().number());
          if (chunk == null) {
            throw new DamagedFileException(
                file.location().summary(), "its dictionary's checksum is wrong");
          }
          return pieceOf(chunk);
        });
  }

  /** Throws if the data file's copy of the dictionary, which only a repair uses, is damaged. */
  void checkDictionary(Block holder) {
    chunkOf(holder.low(), holder.number(), Chunk.DICTIONARY);
  }

  /** Reads every chunk of a block's detached value, and throws if one is damaged. */
  void checkValue(Block block) {
    for (int index = -block.valueChunks(); index < 0; index++) {
      if (chunkOf(block.low(), block.number(), index).needsDictionary()) {
        shelf.dictionary(this::loadDictionary);
      }
    }
  }

  private Chunk chunkOf(Bytes low, int block, int index) {
    ChunkKey key = new ChunkKey(low, block, index);
    Chunk chunk = file.read(view -> intact(entryAt(view, key).getValue()));
    return checked(chunk, chunk.block() == block && chunk.index() == index);
  }

  /** The copy is what is checked, so that the file cannot change after the check. */
  private Chunk intact(ByteBuffer stored) {
    Chunk chunk = new Chunk(Bytes.copyOf(stored));
    if (!chunk.isIntact(file.location().number())) {
      throw new DamagedFileException(file.location().data(), "a block's checksum is wrong");
    }
    return chunk;
  }

  private Map.Entry<ChunkKey, ByteBuffer> entryAt(FileView view, ChunkKey key) {
    try {
      return requireNonNull(view.chunks().floorEntry(key));
    } catch (Exception e) {
      throw unfollowable(e);
    }
  }

  /** MapDB is Kotlin, and throws checked exceptions without declaring them. */
  private DamagedFileException unfollowable(Exception cause) {
    return new DamagedFileException(file.location().data(), "its index cannot be followed", cause);
  }

  private <T> T checked(T found, boolean isRight) {
    if (!isRight) {
      throw new DamagedFileException(file.location().data(), "its index leads to the wrong block");
    }
    return found;
  }
}
