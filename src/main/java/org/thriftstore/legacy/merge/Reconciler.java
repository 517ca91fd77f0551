package org.thriftstore.legacy.merge;

import java.util.Comparator;
import java.util.List;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.ReleaseLine;

/** Decides between versions of a cell, as the release that wrote them does when it reads. */
final class Reconciler {
  private final ReleaseLine release;
  private final long nowSeconds;

  Reconciler(ReleaseLine release, long nowSeconds) {
    this.release = release;
    this.nowSeconds = nowSeconds;
  }

  /** An expired cell acts as a deletion made when it was written. */
  Atom.Written expire(Atom.Written cell) {
    return cell instanceof Atom.Value value
            && value.ttlSeconds() > 0
            && value.expiresAtSeconds() <= nowSeconds
        ? new Atom.Tombstone(
            value.name(), value.timestamp(), value.expiresAtSeconds() - value.ttlSeconds())
        : cell;
  }

  /** In 2.1 and 2.2 a deletion hides a counter whatever their timestamps. */
  boolean hides(DeletionTime deletion, Atom.Written cell) {
    boolean always =
        cell instanceof Atom.Counter
            && (release == ReleaseLine.V2_1 || release == ReleaseLine.V2_2);
    return always ? !deletion.isNone() : deletion.deletes(cell.timestamp());
  }

  /** Before 3.0 a counter's versions are added up first, and only the sum meets the deletion. */
  boolean hidesBeforeMerging(DeletionTime deletion, Atom.Written cell) {
    return (release == ReleaseLine.V3 || !(cell instanceof Atom.Counter)) && hides(deletion, cell);
  }

  /** What is left of one or more versions. It reorders the list. */
  Atom.Written winner(List<Atom.Written> versions) {
    versions.sort(Comparator.comparingLong(Atom.Written::timestamp));
    Atom.Written winner = versions.get(0);
    for (int i = 1; i < versions.size(); i++) {
      winner = winner(expire(winner), expire(versions.get(i)));
    }
    return winner;
  }

  private Atom.Written winner(Atom.Written older, Atom.Written newer) {
    if (older instanceof Atom.Counter counter) {
      return counterWith(counter, newer);
    }
    if (newer instanceof Atom.Counter counter) {
      return counterWith(counter, older);
    }
    if (older.timestamp() != newer.timestamp()) {
      return newer;
    }
    if (older instanceof Atom.Value left && newer instanceof Atom.Value right) {
      // Only 0.6 compares values as unsigned bytes, as we do.
      int order =
          release == ReleaseLine.V0_6
              ? left.value().compareTo(right.value())
              : left.value().asBuffer().compareTo(right.value().asBuffer());
      return (order != 0 ? order > 0 : lastsUntil(left) > lastsUntil(right)) ? left : right;
    }
    if (older instanceof Atom.Tombstone left && newer instanceof Atom.Tombstone right) {
      return left.deletedAtSeconds() > right.deletedAtSeconds() ? left : right;
    }
    return older instanceof Atom.Tombstone ? older : newer;
  }

  private static long lastsUntil(Atom.Value value) {
    return value.ttlSeconds() > 0 ? value.expiresAtSeconds() : Long.MAX_VALUE;
  }

  private Atom.Written counterWith(Atom.Counter counter, Atom.Written other) {
    if (other instanceof Atom.Counter that) {
      if (counter.timestamp() < that.lastDeleteTimestamp()) {
        return that;
      }
      if (that.timestamp() < counter.lastDeleteTimestamp()) {
        return counter;
      }
      return new Atom.Counter(
          counter.name(),
          counter.shards().merge(that.shards()),
          Math.max(counter.timestamp(), that.timestamp()),
          Math.max(counter.lastDeleteTimestamp(), that.lastDeleteTimestamp()));
    }
    if (release.isAtLeast(ReleaseLine.V2_1) || counter.timestamp() < other.timestamp()) {
      return other;
    }
    long lastDelete = Math.max(counter.lastDeleteTimestamp(), other.timestamp());
    return new Atom.Counter(counter.name(), counter.shards(), counter.timestamp(), lastDelete);
  }
}
