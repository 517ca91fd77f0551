package org.thriftstore.legacy.stream;

import org.jspecify.annotations.Nullable;

/**
 * Rows in ring order, each with its atoms in comparator order. It is for one thread. What it gives
 * stays valid. Any call may throw an {@link org.thriftstore.model.OperatorException} that names a
 * file.
 */
public interface RowStream extends AutoCloseable {
  /** Passes over what is left of this row. Null after the last. */
  @Nullable RowHead nextRow();

  /** Null at the end of the row. */
  @Nullable Atom nextAtom();

  @Override
  void close();
}
