package org.thriftstore.cql.read;

import static org.thriftstore.model.RequestException.invalid;

import java.util.List;
import org.thriftstore.cql.row.CellLayout;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.collection.CollectionFormat;

/**
 * Where a page ended.
 *
 * @param name the next page starts just beyond it, or after the partition if it is empty
 * @param remaining what is left of the LIMIT
 */
record PagingState(Bytes key, Bytes name, int remaining) {
  private static final int PART_COUNT = 3;

  Bytes encode() {
    return CollectionFormat.NATIVE.pack(List.of(key, name, Bytes.ofInt(remaining)), 1);
  }

  /** Reads a state from a client, which may have changed it or taken it from another query. */
  static PagingState decode(Bytes encoded, CellLayout layout) {
    List<Bytes> parts;
    try {
      parts = CollectionFormat.NATIVE.unpack(encoded, 1);
      if (parts.size() == PART_COUNT) {
        layout.table().keyType().validate(parts.get(0));
        layout.table().comparator().validate(parts.get(1));
      }
    } catch (RequestException e) {
      throw refusal();
    }
    if (parts.size() != PART_COUNT
        || parts.get(0).isEmpty()
        || layout.isStatic(parts.get(1))
        || parts.get(2).length() != Integer.BYTES
        || parts.get(2).intAt(0) <= 0) {
      throw refusal();
    }
    return new PagingState(parts.get(0), parts.get(1), parts.get(2).intAt(0));
  }

  static RequestException refusal() {
    return invalid("Invalid value for the paging state");
  }
}
