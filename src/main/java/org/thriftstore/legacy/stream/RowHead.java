package org.thriftstore.legacy.stream;

import java.util.Comparator;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Token;

/** The start of a row: its place on the ring, and the deletion of all of it. */
public record RowHead(Token token, Bytes key, DeletionTime deletion) {
  /** By token, and then by key. */
  public static final Comparator<RowHead> RING_ORDER =
      Comparator.comparing(RowHead::token).thenComparing(RowHead::key);
}
