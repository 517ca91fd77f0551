package org.thriftstore.store.mapdb.file.block;

import static com.google.common.base.Preconditions.checkState;

import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.thriftstore.model.Bytes;

/**
 * Turns a chunk's payload, which starts with a codec byte, back into its piece. Any thread may use
 * it.
 *
 * <p>The general codec is Deflate, as every JDK reads that. Zstandard written in Java is no quicker
 * on pieces this small, and needs Unsafe, which later JDKs take away.
 */
public final class PayloadUnpacker {
  static final int MAX_PAYLOAD_BYTES = 1 + Chunk.MAX_PIECE_BYTES;

  static final byte AS_IS = 0;
  static final byte DEFLATE = 1;
  static final byte DEFLATE_WITH_DICTIONARY = 2;
  static final byte PHRASES = 3;
  static final byte PHRASE_LIST = 4;

  /** What a compressed payload starts with: the codec byte and the piece's length. */
  static final int HEADER_BYTES = 1 + Short.BYTES;

  /** The buffers are off the heap, as zlib holds off the collector while it works on an array. */
  private static final class Workspace {
    final Inflater inflater = new Inflater(/* nowrap= */ true);
    final ByteBuffer in = ByteBuffer.allocateDirect(MAX_PAYLOAD_BYTES);
    final ByteBuffer out = ByteBuffer.allocateDirect(MAX_PAYLOAD_BYTES);

    ByteBuffer offHeap(Bytes bytes) {
      return in.clear().put(bytes.array(), bytes.offset(), bytes.length()).flip();
    }
  }

  /** At most as many as were ever in use at once. */
  private final Deque<Workspace> idle = new ConcurrentLinkedDeque<>();

  static boolean needsDictionary(Bytes payload) {
    return payload.byteAt(0) == DEFLATE_WITH_DICTIONARY || payload.byteAt(0) == PHRASES;
  }

  /** The payload must have passed its checksum, so what fails here is a fault of the writer's. */
  Bytes unpack(Bytes payload, Supplier<Bytes> dictionary) {
    return switch (payload.byteAt(0)) {
      case AS_IS -> payload.slice(1, payload.length());
      case DEFLATE -> inflate(payload, Bytes.EMPTY);
      case DEFLATE_WITH_DICTIONARY -> inflate(payload, dictionary.get());
      case PHRASES ->
          Phrases.expand(
              payload.slice(HEADER_BYTES, payload.length()),
              dictionary.get(),
              payload.unsignedShortAt(1));
      case PHRASE_LIST -> Phrases.table(payload.slice(1, payload.length()));
      default -> throw new IllegalStateException("A chunk has the codec " + payload.byteAt(0));
    };
  }

  private Bytes inflate(Bytes payload, Bytes dictionary) {
    Workspace space = Objects.requireNonNullElseGet(idle.poll(), Workspace::new);
    if (!dictionary.isEmpty()) {
      space.inflater.setDictionary(space.offHeap(dictionary));
    }
    space.inflater.setInput(space.offHeap(payload.slice(HEADER_BYTES, payload.length())));
    try {
      int length = space.inflater.inflate(space.out.clear());
      checkState(length == payload.unsignedShortAt(1), "A chunk inflates to the wrong length");
    } catch (DataFormatException e) {
      throw new IllegalStateException("A chunk cannot be inflated", e);
    }
    Bytes piece = Bytes.copyOf(space.out.flip());
    space.inflater.reset();
    idle.push(space);
    return piece;
  }
}
