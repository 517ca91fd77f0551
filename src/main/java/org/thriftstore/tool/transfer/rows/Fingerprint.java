package org.thriftstore.tool.transfer.rows;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.model.schema.Table;

/** Hashes of cells, which are summed so that their order plays no part. Expiry is left out. */
public final class Fingerprint {
  private Fingerprint() {}

  public static long of(Table table, Bytes key, @Nullable Cell cell) {
    if (cell == null) {
      return 0;
    }
    Hasher hasher = Hashing.murmur3_128().newHasher();
    for (Bytes part : List.of(key, cell.name(), cell.value())) {
      hasher.putInt(part.length()).putBytes(part.array(), part.offset(), part.length());
    }
    return hasher.putLong(table.isCounter() ? 0 : cell.timestamp()).hash().asLong();
  }
}
