package org.thriftstore.store.mapdb.file.block;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

/**
 * Compresses one file's pieces in turn. A block is too small to repeat much of itself, so once the
 * file has proved to be large, its pieces so far give a dictionary for all that follow: {@link
 * Phrases} where those do nearly as well as Deflate, and else a text for Deflate to refer to.
 */
public final class PayloadPacker {
  private static final int MIN_COMPRESSED_BYTES = 128;

  /** A piece that shrinks by less than one part in this many is not worth each read's time. */
  private static final int LEAST_SAVING_DIVISOR = 16;

  /** In a smaller file the dictionary's two copies would take more than it saves. */
  private static final int BYTES_BEFORE_DICTIONARY = 256 << 10;

  /** In a smaller file, finding phrases would take longer than they save. */
  private static final long LEAST_BYTES_FOR_PHRASES = 4 << 20;

  /** Phrases are three times as quick to write and ten times to read, which is worth some bytes. */
  private static final double MOST_SIZE_TO_DEFLATE = 1.15;

  /** Phrases that leave more of a piece than this do not suit it. */
  private static final double MOST_SIZE_TO_PIECE = 0.65;

  /** After this many pieces in a row that did not shrink, only one in as many is tried. */
  private static final int FAILURES_BEFORE_SAMPLING = 16;

  private final boolean mayUsePhrases;
  private final Deque<Bytes> sample = new ArrayDeque<>();
  private int sampledBytes;
  private boolean hasDictionary;
  private @Nullable DeflateEncoder deflater;
  private byte deflateCodec = PayloadUnpacker.DEFLATE;
  private @Nullable PhraseEncoder phrases;
  private long unshrunkPieces;

  /** The file's expected size, before compression, need only be rough. */
  public PayloadPacker(long expectedBytes) {
    mayUsePhrases = expectedBytes >= LEAST_BYTES_FOR_PHRASES;
  }

  public boolean usesPhrases() {
    return phrases != null;
  }

  public Bytes pack(Bytes piece) {
    if (piece.length() >= MIN_COMPRESSED_BYTES && isWorthTrying()) {
      Bytes payload = compress(piece);
      if (payload.length() <= piece.length() - piece.length() / LEAST_SAVING_DIVISOR) {
        unshrunkPieces = 0;
        if (!hasDictionary && !isSampleFull()) {
          sample.add(Bytes.wrap(piece.toArray()));
          sampledBytes += piece.length();
        }
        return payload;
      }
    }
    return uncompressed(PayloadUnpacker.AS_IS, piece);
  }

  /** Values that are compressed or encrypted already would cost most of a file's writing time. */
  private boolean isWorthTrying() {
    long earlier = unshrunkPieces++;
    return earlier < FAILURES_BEFORE_SAMPLING || earlier % FAILURES_BEFORE_SAMPLING == 0;
  }

  private Bytes compress(Bytes piece) {
    Bytes codes = phrases == null ? null : phrases.encode(piece);
    if (codes == null || codes.length() > MOST_SIZE_TO_PIECE * piece.length()) {
      deflater = deflater != null ? deflater : new DeflateEncoder(Bytes.EMPTY);
      Bytes deflated = deflater.encode(piece);
      if (codes == null || deflated.length() < codes.length()) {
        return compressed(deflateCodec, piece, deflated);
      }
    }
    return compressed(PayloadUnpacker.PHRASES, piece, codes);
  }

  private static Bytes compressed(byte codec, Bytes piece, Bytes encoded) {
    BytesBuilder out = new BytesBuilder(PayloadUnpacker.HEADER_BYTES + encoded.length());
    return Bytes.wrap(out.addByte(codec).addShort(piece.length()).add(encoded).array());
  }

  private static Bytes uncompressed(byte codec, Bytes content) {
    return Bytes.wrap(new BytesBuilder(1 + content.length()).addByte(codec).add(content).array());
  }

  private boolean isSampleFull() {
    return sampledBytes >= BYTES_BEFORE_DICTIONARY;
  }

  /**
   * Starts to use a dictionary if the sample is ready. Gives its payload that once, and else null.
   */
  public @Nullable Bytes adoptDictionary() {
    if (hasDictionary || !isSampleFull()) {
      return null;
    }
    hasDictionary = true;
    // Both kinds are tried on pieces that neither was made from.
    List<Bytes> trial = takeFromSample();
    BytesBuilder joined = new BytesBuilder();
    takeFromSample().forEach(joined::add);
    Bytes text = joined.build().slice(0, Chunk.MAX_PIECE_BYTES);
    DeflateEncoder withText = new DeflateEncoder(text);
    Bytes payload = mayUsePhrases ? adoptPhrases(trial, sizeOf(trial, withText::encode)) : null;
    if (payload == null) {
      payload = pack(text);
      deflater = withText;
      deflateCodec = PayloadUnpacker.DEFLATE_WITH_DICTIONARY;
    }
    sample.clear();
    return payload;
  }

  private @Nullable Bytes adoptPhrases(List<Bytes> trial, int deflatedBytes) {
    PhraseEncoder trained = PhraseTrainer.train(List.copyOf(sample));
    int bytes = sizeOf(trial, trained::encode);
    if (bytes > MOST_SIZE_TO_DEFLATE * deflatedBytes
        || bytes > MOST_SIZE_TO_PIECE * sizeOf(trial, piece -> piece)) {
      return null;
    }
    phrases = trained;
    return uncompressed(PayloadUnpacker.PHRASE_LIST, trained.listPhrases());
  }

  /** Its last pieces, with at least as many bytes as one can have. */
  private List<Bytes> takeFromSample() {
    List<Bytes> taken = new ArrayList<>();
    while (sizeOf(taken, piece -> piece) < Chunk.MAX_PIECE_BYTES) {
      taken.add(sample.removeLast());
    }
    return taken;
  }

  private static int sizeOf(List<Bytes> pieces, UnaryOperator<Bytes> encoding) {
    return pieces.stream().mapToInt(piece -> encoding.apply(piece).length()).sum();
  }
}
