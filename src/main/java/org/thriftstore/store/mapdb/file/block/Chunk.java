package org.thriftstore.store.mapdb.file.block;

import com.google.common.primitives.Longs;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.store.mapdb.disk.Checksums;
import org.thriftstore.store.mapdb.disk.MappedFile;

/**
 * A value of the SortedTableMap: a block, or a piece of a large block or value, as each must fit a
 * MapDB page. It describes and checks itself, so that a repair can find it without MapDB's index.
 */
public record Chunk(Bytes encoded) {
  /** The most that a chunk holds, once it is expanded. */
  public static final int MAX_PIECE_BYTES = 16 * 1024;

  /** The number of the chunk that holds a file's dictionary, ahead of some block's other chunks. */
  public static final int DICTIONARY = Integer.MIN_VALUE;

  /** What the magic number starts with in every format. */
  private static final byte FIRST_BYTE = (byte) (Format2.MAGIC >>> 24);

  /** The magic number and the payload's length. */
  private static final int LEAD_BYTES = 2 * Integer.BYTES;

  private static final int HEADER_BYTES = LEAD_BYTES + 3 * Integer.BYTES;

  /** A chunk of today's format, around what {@link PayloadPacker} made of a piece. */
  public static Chunk of(long fileNumber, int block, int index, int count, Bytes payload) {
    BytesBuilder out = new BytesBuilder(HEADER_BYTES + payload.length() + Integer.BYTES);
    out.addInt(Format2.MAGIC).addInt(payload.length()).addInt(block).addInt(index).addInt(count);
    out.add(payload).addInt(Checksums.of(fileNumber, out.array(), 0, out.length()));
    return new Chunk(Bytes.wrap(out.array()));
  }

  /** The intact chunk that starts at a position, if one does. */
  public static @Nullable Chunk at(MappedFile file, long position, long fileNumber) {
    if (position + LEAD_BYTES > file.size() || file.byteAt(position) != FIRST_BYTE) {
      return null;
    }
    int size = sizeFrom(Longs.fromByteArray(file.read(position, LEAD_BYTES)));
    if (size == 0 || position + size > file.size()) {
      return null;
    }
    Chunk chunk = new Chunk(Bytes.wrap(file.read(position, size)));
    return chunk.isIntact(fileNumber) ? chunk : null;
  }

  /** The size of a chunk with this lead, or zero if no chunk starts so. */
  public static int sizeFrom(long lead) {
    int magic = (int) (lead >>> Integer.SIZE);
    int payloadLength = (int) lead;
    boolean possible =
        (magic == Format1.MAGIC || magic == Format2.MAGIC)
            && payloadLength > 0
            && payloadLength <= PayloadUnpacker.MAX_PAYLOAD_BYTES;
    return possible ? HEADER_BYTES + payloadLength + Integer.BYTES : 0;
  }

  public static int countFor(int bytes) {
    return (bytes + MAX_PIECE_BYTES - 1) / MAX_PIECE_BYTES;
  }

  public boolean isIntact(long fileNumber) {
    int checked = encoded.length() - Integer.BYTES;
    return encoded.intAt(checked)
        == Checksums.of(fileNumber, encoded.array(), encoded.offset(), checked);
  }

  public int block() {
    return encoded.intAt(LEAD_BYTES);
  }

  public int index() {
    return encoded.intAt(LEAD_BYTES + Integer.BYTES);
  }

  /** How many chunks its block, or its value, has. */
  public int count() {
    return encoded.intAt(LEAD_BYTES + 2 * Integer.BYTES);
  }

  public boolean needsDictionary() {
    return format() instanceof Format2 && PayloadUnpacker.needsDictionary(payload());
  }

  /** What it holds. It must be intact, so that no damaged byte reaches a decompressor. */
  public Bytes piece(PayloadUnpacker unpacker, Supplier<Bytes> dictionary) {
    return format().expand(payload(), unpacker, dictionary);
  }

  BlockFormat format() {
    return encoded.intAt(0) == Format1.MAGIC ? new Format1() : new Format2();
  }

  Bytes payload() {
    return encoded.slice(HEADER_BYTES, encoded.length() - Integer.BYTES);
  }
}
