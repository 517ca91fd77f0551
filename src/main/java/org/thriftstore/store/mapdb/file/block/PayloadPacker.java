package org.thriftstore.store.mapdb.file.block;

import java.util.BitSet;
import org.thriftstore.model.Bytes;

/**
 * Compresses one file's pieces in turn. Deflate is slowest on what it cannot shrink, such as images
 * or ciphertext, so pieces that look like that are tried less often each time that one fails.
 */
public final class PayloadPacker {
  private static final int MAX_SKIPPED_PIECES = 64;
  private static final int SAMPLE_BYTES = 256;

  /** A sample of random bytes has about 162 different ones, and one of text about 40. */
  private static final int NOISE_DISTINCT_BYTES = 130;

  private final Compression compression;
  private int skipsAfterFailure = 1;
  private int skipsLeft;

  public PayloadPacker(Compression compression) {
    this.compression = compression;
  }

  public Bytes pack(Bytes piece) {
    boolean noise = looksLikeNoise(piece);
    if (noise && skipsLeft > 0) {
      skipsLeft--;
      return Compression.asIs(piece);
    }
    Bytes compressed = compression.compress(piece);
    if (noise) {
      skipsLeft = compressed == null ? skipsAfterFailure : 0;
      skipsAfterFailure = Math.max(1, Math.min(MAX_SKIPPED_PIECES, 2 * skipsLeft));
    }
    return compressed == null ? Compression.asIs(piece) : compressed;
  }

  private static boolean looksLikeNoise(Bytes piece) {
    BitSet seen = new BitSet(1 << Byte.SIZE);
    for (int i = 0; i < SAMPLE_BYTES; i++) {
      seen.set(piece.byteAt(i * piece.length() / SAMPLE_BYTES) & 0xff);
    }
    return seen.cardinality() >= NOISE_DISTINCT_BYTES;
  }
}
