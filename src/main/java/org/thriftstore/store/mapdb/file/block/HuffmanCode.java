package org.thriftstore.store.mapdb.file.block;

import java.util.Arrays;

/** A canonical prefix code for the symbols of one alphabet, as RFC 1951 defines it. */
final class HuffmanCode {
  private static final int SYMBOL_BITS = 9;

  private final int maxBits;
  private final int[] counts;
  private final int[] lengths;

  /** With their bits in the order in which they are written, lowest first. */
  private final int[] codes;

  /** The used symbols from the rarest on, each below its count. */
  private final int[] leaves;

  // Of the leaves in that order, and then of the branches in the order in which they are made.
  private final int[] weights;
  private final int[] parents;
  private final int[] depths;

  HuffmanCode(int symbols, int maxBits) {
    this.maxBits = maxBits;
    counts = new int[symbols];
    lengths = new int[symbols];
    codes = new int[symbols];
    leaves = new int[symbols];
    weights = new int[2 * symbols];
    parents = new int[2 * symbols];
    depths = new int[2 * symbols];
  }

  void count(int symbol) {
    counts[symbol]++;
  }

  /** Zero for a symbol that was not counted. */
  int length(int symbol) {
    return lengths[symbol];
  }

  int code(int symbol) {
    return codes[symbol];
  }

  /** How many symbols there are up to the last that has a code. */
  int span() {
    int span = lengths.length;
    while (lengths[span - 1] == 0) {
      span--;
    }
    return span;
  }

  /** Makes the code for what has been counted, and starts the count anew. */
  void build() {
    int used = 0;
    for (int symbol = 0; symbol < counts.length; symbol++) {
      leaves[used] = counts[symbol] << SYMBOL_BITS | symbol;
      used += Math.min(1, counts[symbol]);
    }
    // A decoder wants a complete code, which takes two symbols.
    for (int symbol = 0; used < 2; symbol++) {
      if (counts[symbol] == 0) {
        leaves[used++] = symbol;
      }
    }
    Arrays.sort(leaves, 0, used);
    int flattening = 0;
    while (growTree(used, flattening) > maxBits) {
      flattening++;
    }
    Arrays.fill(counts, 0);
    Arrays.fill(lengths, 0);
    for (int leaf = 0; leaf < used; leaf++) {
      lengths[leaves[leaf] & ((1 << SYMBOL_BITS) - 1)] = depths[leaf];
    }
    assignCodes(used);
  }

  /** Joins the two lightest nodes until one is left, and gives the greatest depth. */
  private int growTree(int used, int flattening) {
    for (int leaf = 0; leaf < used; leaf++) {
      weights[leaf] = Math.max(1, leaves[leaf] >>> (SYMBOL_BITS + flattening));
    }
    int root = 2 * used - 2;
    int nextLeaf = 0;
    int nextBranch = used;
    for (int branch = used; branch <= root; branch++) {
      weights[branch] = 0;
      for (int child = 0; child < 2; child++) {
        boolean takesLeaf =
            nextLeaf < used && (nextBranch == branch || weights[nextLeaf] <= weights[nextBranch]);
        int lightest = takesLeaf ? nextLeaf++ : nextBranch++;
        weights[branch] += weights[lightest];
        parents[lightest] = branch;
      }
    }
    int deepest = 0;
    depths[root] = 0;
    for (int node = root - 1; node >= 0; node--) {
      depths[node] = depths[parents[node]] + 1;
      deepest = Math.max(deepest, depths[node]);
    }
    return deepest;
  }

  private void assignCodes(int used) {
    int[] next = new int[maxBits + 2];
    for (int leaf = 0; leaf < used; leaf++) {
      next[depths[leaf] + 1]++;
    }
    for (int length = 2; length <= maxBits; length++) {
      next[length] = (next[length - 1] + next[length]) << 1;
    }
    for (int symbol = 0; symbol < lengths.length; symbol++) {
      int length = lengths[symbol];
      codes[symbol] = length == 0 ? 0 : Integer.reverse(next[length]++) >>> (Integer.SIZE - length);
    }
  }
}
