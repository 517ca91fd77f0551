package org.thriftstore.server.mirror.calls;

import com.google.common.util.concurrent.RateLimiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;
import org.thriftstore.model.Change;
import org.thriftstore.model.Consistency;
import org.thriftstore.server.mirror.state.Chore;
import org.thriftstore.server.mirror.state.MirrorParts;
import org.thriftstore.server.mirror.state.RowGuard;
import org.thriftstore.server.mirror.state.RowId;
import org.thriftstore.store.RowMutation;

/**
 * Applies to our side, in batches and off the caller's path, the writes that the old cluster has
 * accepted. So a slow or failing store costs rows in doubt, and never a call.
 */
final class Applier implements AutoCloseable {
  private static final Duration LINGER = Duration.ofMillis(25);
  private static final Duration SAVE_PERIOD = Duration.ofSeconds(1);
  private static final long MAX_QUEUED_BYTES = 8 << 20;
  private static final long BATCH_BYTES = 1 << 20;
  private static final int BYTES_PER_CHANGE = 128;

  private record Queued(RowGuard.Pass pass, List<RowMutation> mutations, long bytes) {}

  private final MirrorParts parts;
  private final ConcurrentLinkedQueue<Queued> queue = new ConcurrentLinkedQueue<>();
  private final AtomicLong queuedBytes = new AtomicLong();
  private final RateLimiter warnings = RateLimiter.create(0.1);
  private final Chore applying = new Chore();
  private final Chore saving = new Chore();

  Applier(MirrorParts parts) {
    this.parts = parts;
  }

  void start() {
    applying.start("writes", () -> applyBatch() ? Duration.ZERO : LINGER);
    saving.start(
        "state",
        () -> {
          parts.doubtLog().trim();
          parts.ledger().save();
          return SAVE_PERIOD;
        });
  }

  /** Takes over the pass, unless there is no room. */
  boolean offer(RowGuard.Pass pass, List<RowMutation> mutations) {
    long bytes = BYTES_PER_CHANGE;
    for (RowMutation row : mutations) {
      bytes += row.key().length();
      for (Change change : row.changes()) {
        bytes += BYTES_PER_CHANGE;
        if (change instanceof Change.Put put) {
          bytes += (long) put.name().length() + put.value().length();
          if (put.ttlSeconds() > 0) {
            parts.evidence().expires(row.table().qualifiedName());
          }
        }
      }
    }
    if (queuedBytes.get() > MAX_QUEUED_BYTES) {
      return false;
    }
    queuedBytes.addAndGet(bytes);
    queue.add(new Queued(pass, mutations, bytes));
    return true;
  }

  /** Says whether there may be more. */
  private boolean applyBatch() {
    List<Queued> batch = new ArrayList<>();
    // A store takes each row once, or two additions would both start from the same total.
    Map<RowId, RowMutation> rows = new LinkedHashMap<>();
    long bytes = 0;
    for (Queued next; bytes < BATCH_BYTES && (next = queue.poll()) != null; bytes += next.bytes()) {
      batch.add(next);
      for (RowMutation row : next.mutations()) {
        RowMutation merged =
            rows.computeIfAbsent(
                Intent.idOf(row), id -> new RowMutation(row.table(), row.key(), new ArrayList<>()));
        if (merged.table().id().equals(row.table().id())) {
          merged.changes().addAll(row.changes());
        } else {
          parts.doubts().add(List.of(Intent.idOf(row)));
        }
      }
    }
    boolean isApplied = false;
    try {
      apply(rows);
      isApplied = true;
    } catch (RuntimeException e) {
      if (warnings.tryAcquire()) {
        LoggerFactory.getLogger(Applier.class)
            .warn("Writes failed on our side, so their rows are in doubt: {}", e.toString());
      }
    } finally {
      if (!isApplied) {
        parts.doubts().addUnsettled(rows.keySet());
      }
      batch.forEach(it -> it.pass().close());
      queuedBytes.addAndGet(-bytes);
    }
    return bytes >= BATCH_BYTES;
  }

  private void apply(Map<RowId, RowMutation> rows) {
    List<RowMutation> repeated = new ArrayList<>();
    rows.forEach(
        (id, row) -> {
          if (parts.state().tables().containsKey(id.table())
              && RehearsedWrite.mayRepeat(row, parts)) {
            repeated.add(row);
          } else {
            parts.doubts().add(List.of(id));
          }
        });
    if (!repeated.isEmpty()) {
      parts.database().store().write(repeated, false, Consistency.LOCAL_QUORUM);
    }
  }

  @Override
  public void close() {
    applying.close();
    saving.close();
    if (!applying.isRunning()) {
      while (!queue.isEmpty()) {
        applyBatch();
      }
    }
  }
}
