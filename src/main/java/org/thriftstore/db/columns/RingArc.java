package org.thriftstore.db.columns;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RowRange;
import org.thriftstore.model.RowRange.Bound;
import org.thriftstore.model.Token;

/**
 * An arc of the ring.
 *
 * @param pieces in the order of reading: one, or two if the arc passes the ring's end
 */
public record RingArc(List<RowRange> pieces) {
  /** From key to key, both included. An empty key is an open end. */
  public static RingArc ofKeys(Partitioner partitioner, Bytes start, Bytes end) {
    Bound first = atKey(partitioner, start);
    Bound last = atKey(partitioner, end);
    if (isBackwards(first, last)) {
      throw invalid(
          partitioner.preservesOrder()
              ? "start key must sort before (or equal to) finish key in your partitioner!"
              : "start key's token sorts after end key's token. Under a hashing partitioner, leave the end key empty");
    }
    return new RingArc(List.of(new RowRange(first, last)));
  }

  /** From a key to a token, both included. */
  public static RingArc ofKeyToToken(Partitioner partitioner, Bytes start, Token end) {
    Bound first = atKey(partitioner, start);
    Bound last = atToken(end, true);
    if (isBackwards(first, last)) {
      throw invalid("Start key's token sorts after end token");
    }
    return new RingArc(List.of(new RowRange(first, last)));
  }

  /** After one token and up to another. Equal tokens span the whole ring. */
  public static RingArc ofTokens(Token start, Token end) {
    Bound after = atToken(start, false);
    Bound last = atToken(end, true);
    boolean wraps = !end.isMinimum() && start.compareTo(end) >= 0;
    return new RingArc(
        wraps
            ? List.of(new RowRange(after, null), new RowRange(null, last))
            : List.of(new RowRange(after, last)));
  }

  /** The key that the span starts at, if it was given one. */
  @Nullable Bytes startKey() {
    Bound start = pieces.get(0).start();
    return start == null ? null : start.key();
  }

  private static boolean isBackwards(@Nullable Bound first, @Nullable Bound last) {
    return first != null && last != null && first.token().compareTo(last.token()) > 0;
  }

  private static @Nullable Bound atKey(Partitioner partitioner, Bytes key) {
    return key.isEmpty() ? null : Bound.atKey(partitioner, key, true);
  }

  private static @Nullable Bound atToken(Token token, boolean inclusive) {
    return token.isMinimum() ? null : Bound.atToken(token, inclusive);
  }
}
