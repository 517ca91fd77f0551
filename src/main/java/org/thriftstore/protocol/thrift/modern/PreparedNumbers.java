package org.thriftstore.protocol.thrift.modern;

import static org.thriftstore.model.RequestException.invalid;
import static org.thriftstore.model.RequestException.overLimit;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Ints;
import org.thriftstore.model.RequestException;

/** Prepared statements by the numbers that Thrift knows them by. The least used are forgotten. */
public final class PreparedNumbers<T> {
  private static final int BYTES_PER_ENTRY = 256;

  private final long maxBytes;
  private final Cache<Integer, Kept<T>> kept;

  private record Kept<T>(T statement, long bytes) {}

  public PreparedNumbers(long maxBytes) {
    this.maxBytes = maxBytes;
    // With one segment, a single statement may take up the whole allowance.
    this.kept =
        CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(maxBytes)
            .<Integer, Kept<T>>weigher((number, entry) -> Ints.saturatedCast(entry.bytes()))
            .build();
  }

  /**
   * Keeps a statement under Cassandra's own number for that text, which is the same on every server
   * and after a restart. Where two have the same one, the later takes the next that is free.
   */
  public int add(String text, T statement, long heapBytes) {
    Kept<T> entry = new Kept<>(statement, BYTES_PER_ENTRY + heapBytes);
    if (entry.bytes() > maxBytes) {
      throw overLimit(
          "A prepared statement of about %d bytes is over the limit of %d"
              .formatted(entry.bytes(), maxBytes));
    }
    int number = text.hashCode();
    while (!entry.equals(kept.asMap().computeIfAbsent(number, free -> entry))) {
      number++;
    }
    return number;
  }

  public T get(int number) {
    Kept<T> entry = kept.getIfPresent(number);
    if (entry == null) {
      throw notFound(number);
    }
    return entry.statement();
  }

  static RequestException notFound(int number) {
    return invalid(
        ("Prepared query with ID %d not found (the server has restarted, its table has changed, or"
                + " it made room for others); prepare it again")
            .formatted(number));
  }
}
