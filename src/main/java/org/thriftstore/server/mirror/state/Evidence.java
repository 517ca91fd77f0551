package org.thriftstore.server.mirror.state;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.EvictingQueue;
import com.google.common.util.concurrent.RateLimiter;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.thriftstore.tool.client.Printable;

/** What a mirror has seen since the server started, and what keeps its work from going on. */
public final class Evidence {
  private static final Logger LOG = LoggerFactory.getLogger(Evidence.class);
  private static final int KEPT_DIFFERENCES = 10;
  private static final int MAX_PROBLEMS = 100;

  private final AtomicLong rowsCopied = new AtomicLong();
  private final AtomicLong rowsDiffered = new AtomicLong();
  private final AtomicLong readsCompared = new AtomicLong();
  private final AtomicLong readsDiffered = new AtomicLong();
  private final Queue<String> latest = EvictingQueue.create(KEPT_DIFFERENCES);
  private final RateLimiter repeats = RateLimiter.create(0.1);
  private final Map<String, String> problems = new ConcurrentHashMap<>();
  private final Set<String> strays = ConcurrentHashMap.newKeySet();
  private final Set<String> expiringTables = ConcurrentHashMap.newKeySet();

  /** The tables that clients have used while they were not mirrored. Any thread may change it. */
  public Set<String> strays() {
    return strays;
  }

  public void copied(int rows) {
    rowsCopied.addAndGet(rows);
  }

  /** A row that no write through the mirror explains. */
  public void rowDiffers(RowId row, String how) {
    rowsDiffered.incrementAndGet();
    differs("the full comparison", row, how);
  }

  public void readAgrees() {
    readsCompared.incrementAndGet();
  }

  public void readDiffers(String call, RowId row, String how) {
    differs(call, row, how);
    readsCompared.incrementAndGet();
    readsDiffered.incrementAndGet();
  }

  public synchronized void differs(String call, RowId row, String how) {
    String line = "%s of %s: %s".formatted(call, row, Printable.escape(how));
    if (!latest.remove(line) || repeats.tryAcquire()) {
      LOG.warn("The two sides differ in {}", line);
    }
    latest.add(line);
  }

  /** Notes what is wrong with a subject, until that is {@link #solved}. */
  public void problem(String subject, String cause) {
    String line = Printable.escape(subject + ": " + cause);
    if ((problems.size() < MAX_PROBLEMS || problems.containsKey(subject))
        && !line.equals(problems.put(subject, line))) {
      LOG.warn(line);
    }
  }

  public void problem(String subject, RuntimeException cause) {
    problem(subject, requireNonNullElse(cause.getMessage(), cause.toString()));
  }

  public void solved(String subject) {
    problems.remove(subject);
  }

  /** Notes that the table has cells with a time to live. */
  public void expires(String table) {
    expiringTables.add(table);
  }

  public boolean hasExpiringCells(String table) {
    return expiringTables.contains(table);
  }

  public List<String> problems() {
    return problems.values().stream().sorted().toList();
  }

  public synchronized List<String> latestDifferences() {
    return List.copyOf(latest);
  }

  public long rowsCopied() {
    return rowsCopied.get();
  }

  public long rowsDiffered() {
    return rowsDiffered.get();
  }

  public long readsCompared() {
    return readsCompared.get();
  }

  public long readsDiffered() {
    return readsDiffered.get();
  }
}
