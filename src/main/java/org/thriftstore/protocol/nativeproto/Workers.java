package org.thriftstore.protocol.nativeproto;

import com.google.common.collect.MapMaker;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads for work that would hold up a connection's own thread. None is ever interrupted. */
final class Workers implements AutoCloseable {
  private static final int MAX_RUNNING_REQUESTS = 256;
  private static final int IDLE_SECONDS = 30;

  private final Semaphore requestSlots = new Semaphore(MAX_RUNNING_REQUESTS);
  private final Set<Thread> threads =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());
  private final ExecutorService pool =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          this::newThread,
          new ThreadPoolExecutor.DiscardPolicy());

  /** When all slots are taken the caller does the work, so no client can starve another. */
  void runRequest(Runnable request) {
    if (!requestSlots.tryAcquire()) {
      request.run();
      return;
    }
    Runnable thenFreeSlot =
        () -> {
          try {
            request.run();
          } finally {
            requestSlots.release();
          }
        };
    try {
      pool.execute(thenFreeSlot);
    } catch (OutOfMemoryError noMoreThreads) {
      thenFreeSlot.run();
    }
  }

  /** For work of which each connection has at most one piece at a time. */
  void runInBackground(Runnable work) {
    pool.execute(work);
  }

  private Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "thriftstore-native-worker");
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }

  @Override
  public void close() {
    pool.shutdown();
    threads.forEach(Uninterruptibles::joinUninterruptibly);
  }
}
