package org.thriftstore.tool.transfer.rows;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;

/**
 * A name under which two sides hold different things. One of the cells may be absent.
 *
 * @param isFleeting whether the only cell is about to expire, so that the other may just have
 */
public record Difference(
    Bytes key, @Nullable Cell source, @Nullable Cell target, boolean isFleeting) {
  /** The source's cell, or else the target's. */
  public Cell cell() {
    return source != null ? source : requireNonNull(target);
  }
}
