package org.thriftstore.store.mapdb.file.block;

import java.util.Arrays;
import java.util.List;
import org.thriftstore.model.Bytes;

/**
 * Finds the phrases that serve a sample best. Each round splits it by the phrases so far, and keeps
 * those phrases, and pairs of neighbours, that cover the most bytes.
 */
final class PhraseTrainer {
  private static final int ROUNDS = 7;
  private static final int HASH_BITS = 15;
  private static final long HASH_FACTOR = 0x9E3779B97F4A7C15L;

  // Candidates with one hash compete for its place, which the one that covers most tends to keep.
  private final long[] candidates = new long[1 << HASH_BITS];
  private final int[] coveredBytes = new int[1 << HASH_BITS];

  private PhraseTrainer() {}

  /** The list of its phrases fits one chunk. */
  static PhraseEncoder train(List<Bytes> sample) {
    PhraseTrainer trainer = new PhraseTrainer();
    PhraseEncoder encoder = new PhraseEncoder();
    long[] best = {};
    encoder.adopt(best);
    for (int round = 1; round <= ROUNDS; round++) {
      // The early rounds find only short phrases, which show in a small part.
      for (Bytes piece :
          sample.subList(0, Math.min(sample.size(), sample.size() * round / (ROUNDS - 2)))) {
        trainer.count(piece, encoder);
      }
      best = trainer.takeBestFirst();
      encoder.adopt(best);
    }
    while (encoder.listPhrases().length() > Chunk.MAX_PIECE_BYTES) {
      best = Arrays.copyOf(best, best.length - best.length / 16);
      encoder.adopt(best);
    }
    return encoder;
  }

  private void count(Bytes piece, PhraseEncoder encoder) {
    int count = encoder.split(piece);
    for (int i = 0; i < count; i++) {
      long phrase = encoder.phraseAt(i);
      if (Phrases.lengthOf(phrase) > 1) {
        count(phrase);
      }
      if (Phrases.lengthOf(phrase) < Phrases.MAX_BYTES && i + 1 < count) {
        count(Phrases.join(phrase, encoder.phraseAt(i + 1)));
      }
    }
  }

  private void count(long phrase) {
    int place =
        (int) (((phrase ^ phrase >>> Integer.SIZE) * HASH_FACTOR) >>> (Long.SIZE - HASH_BITS));
    int length = Phrases.lengthOf(phrase);
    if (candidates[place] == phrase) {
      coveredBytes[place] += length;
    } else if (coveredBytes[place] > length) {
      coveredBytes[place]--;
    } else {
      candidates[place] = phrase;
      coveredBytes[place] = length;
    }
  }

  /** Those that came up more than once. The count then starts anew. */
  private long[] takeBestFirst() {
    long[] ranked = new long[candidates.length];
    int count = 0;
    for (int place = 0; place < candidates.length; place++) {
      if (coveredBytes[place] > Phrases.lengthOf(candidates[place])) {
        ranked[count++] = (long) -coveredBytes[place] << Integer.SIZE | place;
      }
    }
    Arrays.sort(ranked, 0, count);
    Arrays.fill(coveredBytes, 0);
    long[] best = new long[count];
    Arrays.setAll(best, rank -> candidates[(int) ranked[rank]]);
    return best;
  }
}
