package org.thriftstore.store.mapdb.file.block;

import static com.google.common.base.Preconditions.checkState;

import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * Turns a piece into a chunk's payload, which starts with a codec byte, and back. Any thread may
 * use it.
 *
 * <p>The codec is the JDK's own Deflate. On pieces this small it is about as quick and as tight as
 * Zstandard written in Java, which needs Unsafe: stored data must not depend on what a later JDK
 * will take away.
 */
public final class Compression {
  static final int MAX_PAYLOAD_BYTES = 1 + Chunk.MAX_PIECE_BYTES;

  private static final byte AS_IS = 0;
  private static final byte DEFLATE = 1;

  /** The codec byte and the piece's length. */
  private static final int DEFLATE_HEADER_BYTES = 1 + Short.BYTES;

  private static final int MIN_DEFLATED_PIECE_BYTES = 128;

  /** A piece that shrinks by less than one part in this many is not worth each read's time. */
  private static final int LEAST_SAVING_DIVISOR = 16;

  /** The buffers are off the heap, as zlib holds off the collector while it works on an array. */
  private record Workspace<T>(T zlib, ByteBuffer in, ByteBuffer out) {
    Workspace(T zlib) {
      this(
          zlib,
          ByteBuffer.allocateDirect(MAX_PAYLOAD_BYTES),
          ByteBuffer.allocateDirect(MAX_PAYLOAD_BYTES));
    }

    ByteBuffer input(Bytes bytes) {
      return in.clear().put(bytes.array(), bytes.offset(), bytes.length()).flip();
    }
  }

  // Each holds at most as many as were ever in use at once.
  private final Deque<Workspace<Deflater>> deflaters = new ConcurrentLinkedDeque<>();
  private final Deque<Workspace<Inflater>> inflaters = new ConcurrentLinkedDeque<>();

  static Bytes asIs(Bytes piece) {
    return Bytes.wrap(new BytesBuilder(1 + piece.length()).addByte(AS_IS).add(piece).array());
  }

  /** The payload, or null if the piece is better stored as it is. */
  @Nullable Bytes compress(Bytes piece) {
    if (piece.length() < MIN_DEFLATED_PIECE_BYTES) {
      return null;
    }
    Workspace<Deflater> idle = deflaters.poll();
    Workspace<Deflater> space =
        idle != null ? idle : new Workspace<>(new Deflater(Deflater.BEST_SPEED, true));
    ByteBuffer out = space.out.clear().put(DEFLATE).putShort((short) piece.length());
    space.zlib.setInput(space.input(piece));
    space.zlib.finish();
    space.zlib.deflate(out.limit(piece.length() - piece.length() / LEAST_SAVING_DIVISOR));
    Bytes payload = space.zlib.finished() ? Bytes.copyOf(out.flip()) : null;
    space.zlib.reset();
    deflaters.push(space);
    return payload;
  }

  /** The payload must have passed its checksum, so what fails here is a fault of the writer's. */
  Bytes expand(Bytes payload) {
    byte codec = payload.byteAt(0);
    if (codec == AS_IS) {
      return payload.slice(1, payload.length());
    }
    checkState(codec == DEFLATE, "A block has the unknown codec %s", codec);
    Workspace<Inflater> idle = inflaters.poll();
    Workspace<Inflater> space = idle != null ? idle : new Workspace<>(new Inflater(true));
    space.zlib.setInput(space.input(payload.slice(DEFLATE_HEADER_BYTES, payload.length())));
    try {
      int length = space.zlib.inflate(space.out.clear());
      checkState(length == payload.unsignedShortAt(1), "A block inflates to the wrong length");
    } catch (DataFormatException e) {
      throw new IllegalStateException("A block cannot be inflated", e);
    }
    Bytes piece = Bytes.copyOf(space.out.flip());
    space.zlib.reset();
    inflaters.push(space);
    return piece;
  }
}
