package org.thriftstore.legacy.merge;

import io.airlift.compress.lz4.Lz4Compressor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.legacy.stream.Shards;
import org.thriftstore.model.BigEndian;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.OperatorException;

/**
 * Writes a {@link Run}: LZ4 blocks, each after its length, and plain ones, after their length
 * negated. They hold a tag and the fields of each row head and atom, with an END after each row and
 * after the last.
 */
final class RunWriter {
  static final int BLOCK_BYTES = 1 << 15;
  static final int END = 0;
  static final int ROW = 1;
  static final int VALUE = 2;
  static final int COUNTER = 3;
  static final int TOMBSTONE = 4;
  static final int BEFORE = 5;
  static final int AFTER = 6;

  /** After a block that hardly shrank, so many are not tried. */
  private static final int PLAIN_BLOCKS = 15;

  private final OutputStream out;
  private final BytesBuilder pending = new BytesBuilder(2 * BLOCK_BYTES);
  private final Lz4Compressor compressor = new Lz4Compressor();
  private final byte[] packed =
      new byte[2 * Integer.BYTES + compressor.maxCompressedLength(BLOCK_BYTES)];

  private int plainBlocksLeft;

  private RunWriter(OutputStream out) {
    this.out = out;
  }

  /** Reads the rows to their end. A failure leaves no file. */
  static Run write(RowStream rows, Path scratch) {
    try {
      Path file = Files.createTempFile(Files.createDirectories(scratch), "run-", ".tmp");
      try (OutputStream out = Files.newOutputStream(file)) {
        new RunWriter(out).addAll(rows);
      } catch (IOException | RuntimeException e) {
        Files.deleteIfExists(file);
        throw e;
      }
      return new Run(file, Files.size(file));
    } catch (IOException e) {
      throw new OperatorException("Cannot write a scratch file in " + scratch + ": " + e, e);
    }
  }

  private void addAll(RowStream rows) throws IOException {
    for (RowHead head = rows.nextRow(); head != null; head = rows.nextRow()) {
      add(ROW, head.token().sortKey());
      add(head.key());
      add(head.deletion());
      for (Atom atom = rows.nextAtom(); atom != null; atom = rows.nextAtom()) {
        addAtom(atom);
        flushAt(BLOCK_BYTES);
      }
      pending.addByte(END);
      flushAt(BLOCK_BYTES);
    }
    pending.addByte(END);
    flushAt(1);
  }

  private void addAtom(Atom atom) {
    if (atom instanceof Atom.Value it) {
      add(VALUE, it.name());
      add(it.value())
          .addLong(it.timestamp())
          .addInt(it.ttlSeconds())
          .addLong(it.expiresAtSeconds());
    } else if (atom instanceof Atom.Counter it) {
      add(COUNTER, it.name()).addInt(it.shards().parts().size());
      for (Shards.Shard shard : it.shards().parts()) {
        add(shard.id()).addLong(shard.clock()).addLong(shard.count());
        add(Bytes.utf8(shard.scope().name()));
      }
      pending.addLong(it.timestamp()).addLong(it.lastDeleteTimestamp());
    } else if (atom instanceof Atom.Tombstone it) {
      add(TOMBSTONE, it.name()).addLong(it.timestamp()).addLong(it.deletedAtSeconds());
    } else if (atom instanceof Atom.Boundary it) {
      add(it.after() ? AFTER : BEFORE, it.name());
      add(it.deletion());
    }
  }

  private BytesBuilder add(int tag, Bytes bytes) {
    pending.addByte(tag);
    return add(bytes);
  }

  private BytesBuilder add(Bytes bytes) {
    return pending.addInt(bytes.length()).add(bytes);
  }

  private void add(DeletionTime deletion) {
    pending.addLong(deletion.timestamp()).addLong(deletion.deletedAtSeconds());
  }

  /** Writes blocks while so many bytes are pending. */
  private void flushAt(int bytes) throws IOException {
    if (pending.length() < bytes) {
      return;
    }
    int from = 0;
    while (pending.length() - from >= bytes) {
      int length = Math.min(BLOCK_BYTES, pending.length() - from);
      writeBlock(from, length);
      from += length;
    }
    System.arraycopy(pending.array(), from, pending.array(), 0, pending.length() - from);
    pending.truncate(pending.length() - from);
  }

  private void writeBlock(int from, int length) throws IOException {
    if (plainBlocksLeft > 0) {
      plainBlocksLeft--;
      BigEndian.INT.set(packed, 0, -length);
      System.arraycopy(pending.array(), from, packed, Integer.BYTES, length);
      out.write(packed, 0, Integer.BYTES + length);
      return;
    }
    int header = 2 * Integer.BYTES;
    int size =
        compressor.compress(pending.array(), from, length, packed, header, packed.length - header);
    BigEndian.INT.set(packed, 0, Integer.BYTES + size);
    BigEndian.INT.set(packed, Integer.BYTES, Integer.reverseBytes(length));
    out.write(packed, 0, header + size);
    plainBlocksLeft = size > length * 3 / 4 ? PLAIN_BLOCKS : 0;
  }
}
