package org.thriftstore.store.mapdb.file.block;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * Compresses one file's pieces in turn. A block is too small to repeat much of itself, so once the
 * file has proved to be large, some of its pieces become a dictionary for all that follow.
 */
public final class PayloadPacker {
  private static final int MIN_DEFLATED_BYTES = 128;

  /** A piece that shrinks by less than one part in this many is not worth each read's time. */
  private static final int LEAST_SAVING_DIVISOR = 16;

  /** In a smaller file the dictionary's two copies would take more than it saves. */
  private static final int BYTES_BEFORE_DICTIONARY = 256 << 10;

  /** After this many pieces in a row that did not shrink, only one in as many is tried. */
  private static final int FAILURES_BEFORE_SAMPLING = 16;

  private @Nullable DeflateEncoder encoder;
  private byte codec = PayloadUnpacker.DEFLATE;
  private long deflatedBytes;
  private long unshrunkPieces;
  private final BytesBuilder dictionary = new BytesBuilder();

  public Bytes pack(Bytes piece) {
    if (piece.length() >= MIN_DEFLATED_BYTES && isWorthTrying()) {
      encoder = encoder != null ? encoder : new DeflateEncoder(Bytes.EMPTY);
      Bytes deflated = encoder.encode(piece);
      int size = PayloadUnpacker.DEFLATE_HEADER_BYTES + deflated.length();
      if (size <= piece.length() - piece.length() / LEAST_SAVING_DIVISOR) {
        unshrunkPieces = 0;
        sample(piece);
        return Bytes.wrap(
            new BytesBuilder(size).addByte(codec).addShort(piece.length()).add(deflated).array());
      }
    }
    return Bytes.wrap(
        new BytesBuilder(1 + piece.length()).addByte(PayloadUnpacker.AS_IS).add(piece).array());
  }

  /** Values that are compressed or encrypted already would cost most of a file's writing time. */
  private boolean isWorthTrying() {
    long earlier = unshrunkPieces++;
    return earlier < FAILURES_BEFORE_SAMPLING || earlier % FAILURES_BEFORE_SAMPLING == 0;
  }

  private void sample(Bytes piece) {
    deflatedBytes += piece.length();
    if (deflatedBytes > BYTES_BEFORE_DICTIONARY) {
      int room = Chunk.MAX_PIECE_BYTES - dictionary.length();
      dictionary.add(piece.slice(0, Math.min(room, piece.length())));
    }
  }

  /** Starts to use the dictionary if it is ready. Gives its payload that once, and else null. */
  public @Nullable Bytes adoptDictionary() {
    if (codec != PayloadUnpacker.DEFLATE || dictionary.length() < Chunk.MAX_PIECE_BYTES) {
      return null;
    }
    Bytes piece = dictionary.build();
    Bytes payload = pack(piece);
    encoder = new DeflateEncoder(piece);
    codec = PayloadUnpacker.DEFLATE_WITH_DICTIONARY;
    return payload;
  }
}
