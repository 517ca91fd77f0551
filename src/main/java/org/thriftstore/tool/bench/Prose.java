package org.thriftstore.tool.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.thriftstore.model.Bytes;

/**
 * Text that compresses about as English does: made-up words, of which the common ones are short and
 * frequent as Zipf's law has it. It is always the same.
 */
public final class Prose {
  /** Far more than any compressor's window, so that none finds a whole value twice. */
  private static final int STARTS = 1 << 22;

  private static final int WORDS = 2000;
  private static final int SHORT_WORDS = 30;
  private static final String LETTERS = "eeeeeetttttaaaaooooiiiinnnnsssshhhrrrddllcumwfgypbvk";

  private final Bytes text;

  public Prose(int longestBytes) {
    Random random = new Random(1);
    List<String> words = new ArrayList<>();
    while (words.size() < WORDS) {
      int length = 2 + random.nextInt(3) + (words.size() < SHORT_WORDS ? 0 : random.nextInt(6));
      StringBuilder word = new StringBuilder();
      random.ints(length, 0, LETTERS.length()).forEach(at -> word.append(LETTERS.charAt(at)));
      words.add(word + " ");
    }
    StringBuilder all = new StringBuilder();
    while (all.length() < STARTS + longestBytes) {
      all.append(words.get((int) Math.pow(WORDS, random.nextDouble()) - 1));
    }
    text = Bytes.utf8(all.toString());
  }

  /** The text from a place on. Any number is a place. */
  public Bytes at(int place, int length) {
    int start = place & (STARTS - 1);
    return text.slice(start, start + length);
  }
}
