package org.thriftstore.legacy.sstable;

import java.util.regex.Pattern;
import org.thriftstore.legacy.stream.ReleaseLine;

/**
 * The letters in an SSTable's name.
 *
 * <pre>
 * a      0.6, whose names have no letters      b-f    0.7      g       0.8
 * h-hd   1.0; hc on also 1.1                   he-hf  1.1      ia-ic   1.2
 * ja-jb  2.0        ka  2.1        la-lb  2.2         ma-me    3.0 to 3.11
 * </pre>
 */
public record SstableVersion(String letters) implements Comparable<SstableVersion> {
  private static final Pattern KNOWN = Pattern.compile("[a-h]|h[a-f]|i[a-c]|j[ab]|ka|l[ab]|m[a-e]");

  public boolean isKnown() {
    return KNOWN.matcher(letters).matches();
  }

  /** The oldest that writes it. */
  public ReleaseLine release() {
    return switch (letters.charAt(0)) {
      case 'a' -> ReleaseLine.V0_6;
      case 'b', 'c', 'd', 'e', 'f' -> ReleaseLine.V0_7;
      case 'g' -> ReleaseLine.V0_8;
      case 'h' -> isAtLeast("he") ? ReleaseLine.V1_1 : ReleaseLine.V1_0;
      case 'i' -> ReleaseLine.V1_2;
      case 'j' -> ReleaseLine.V2_0;
      case 'k' -> ReleaseLine.V2_1;
      case 'l' -> ReleaseLine.V2_2;
      default -> ReleaseLine.V3;
    };
  }

  boolean isAtLeast(String other) {
    return letters.compareTo(other) >= 0;
  }

  @Override
  public int compareTo(SstableVersion other) {
    return letters.compareTo(other.letters);
  }

  @Override
  public String toString() {
    return letters;
  }
}
