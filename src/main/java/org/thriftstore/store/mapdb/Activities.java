package org.thriftstore.store.mapdb;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.thriftstore.model.schema.Table;
import org.thriftstore.store.StoreStatistics;

/** The work in progress, for an operator to see. */
public final class Activities {
  private final Set<Activity> running = ConcurrentHashMap.newKeySet();

  /** One piece of work, whose own thread counts its progress. */
  public final class Activity implements AutoCloseable {
    private final StoreStatistics.Task task;
    private final Table table;
    private final long total;
    private final AtomicLong done = new AtomicLong();

    private Activity(StoreStatistics.Task task, Table table, long total) {
      this.task = task;
      this.table = table;
      this.total = Math.max(1, total);
    }

    public void advance(long units) {
      done.lazySet(done.get() + units);
    }

    private StoreStatistics.Work describe() {
      double fraction = Math.min(1, (double) done.get() / total);
      return new StoreStatistics.Work(task, table.keyspace(), table.name(), fraction);
    }

    @Override
    public void close() {
      running.remove(this);
    }
  }

  public Activity begin(StoreStatistics.Task task, Table table, long expectedUnits) {
    Activity activity = new Activity(task, table, expectedUnits);
    running.add(activity);
    return activity;
  }

  List<StoreStatistics.Work> list() {
    return running.stream().map(Activity::describe).toList();
  }
}
