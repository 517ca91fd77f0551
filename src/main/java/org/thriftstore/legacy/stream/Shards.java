package org.thriftstore.legacy.stream;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.thriftstore.model.Bytes;

/**
 * A counter's parts, one for each node that ever led an increment. Cassandra calls it a context.
 *
 * <pre>
 * short   n, the number of flags; negative if the local flags no longer count
 * short[] the index of each local shard or, from 2.1, of each global one plus Short.MIN_VALUE
 * then, in order of id:  byte[16] id, long clock, long count
 * </pre>
 *
 * A local shard is a difference, which only its own node holds, so two of them add up. Any other is
 * a total as of its clock. A global shard outranks a local one, which outranks a remote one.
 */
public record Shards(List<Shard> parts) {
  private static final int ID_BYTES = 16;
  private static final int SHARD_BYTES = ID_BYTES + 2 * Long.BYTES;

  /** In order of rank. */
  public enum Scope {
    REMOTE,
    LOCAL,
    GLOBAL
  }

  /** One node's part. */
  public record Shard(Bytes id, long clock, long count, Scope scope) {
    private Shard merge(Shard other) {
      if (scope != other.scope) {
        return scope.compareTo(other.scope) > 0 ? this : other;
      }
      if (scope == Scope.LOCAL) {
        return new Shard(id, clock + other.clock, count + other.count, scope);
      }
      if (clock == other.clock) {
        return count >= other.count ? this : other;
      }
      // A negative clock marks a shard that was folded into another, and outranks those it ends.
      boolean retired = scope == Scope.REMOTE && (clock < 0 || other.clock < 0);
      return (clock > other.clock) != retired ? this : other;
    }
  }

  /**
   * Reads a context.
   *
   * @throws IllegalArgumentException if it is none
   */
  public static Shards parse(Bytes context) {
    int flags = context.length() < 2 ? 0 : (short) context.unsignedShortAt(0);
    int start = 2 + 2 * Math.abs(flags);
    if (start > context.length() || (context.length() - start) % SHARD_BYTES != 0) {
      throw new IllegalArgumentException("a counter of " + context.length() + " bytes");
    }
    Scope[] scopes = new Scope[(context.length() - start) / SHARD_BYTES];
    Arrays.fill(scopes, Scope.REMOTE);
    for (int at = 2; at < start; at += 2) {
      int flag = (short) context.unsignedShortAt(at);
      int index = flag & Short.MAX_VALUE;
      if (index < scopes.length) {
        scopes[index] = flag < 0 ? Scope.GLOBAL : flags < 0 ? Scope.REMOTE : Scope.LOCAL;
      }
    }
    List<Shard> parts = new ArrayList<>(scopes.length);
    for (Scope scope : scopes) {
      int clock = start + ID_BYTES;
      Bytes id = context.slice(start, clock);
      parts.add(new Shard(id, context.longAt(clock), context.longAt(clock + Long.BYTES), scope));
      start += SHARD_BYTES;
    }
    return new Shards(parts);
  }

  /** The counter's value. */
  public long total() {
    long total = 0;
    for (Shard part : parts) {
      total += part.count;
    }
    return total;
  }

  /** Both together, as one node merges its own files. */
  public Shards merge(Shards other) {
    Map<Bytes, Shard> byId = new TreeMap<>();
    for (Shard part : Iterables.concat(parts, other.parts)) {
      byId.merge(part.id, part, Shard::merge);
    }
    return new Shards(List.copyOf(byId.values()));
  }

  /** As another node sees them: once a node's differences are all added up, they are totals. */
  public Shards asTotals() {
    return new Shards(
        parts.stream()
            .map(
                it ->
                    it.scope == Scope.LOCAL
                        ? new Shard(it.id, it.clock, it.count, Scope.REMOTE)
                        : it)
            .toList());
  }
}
