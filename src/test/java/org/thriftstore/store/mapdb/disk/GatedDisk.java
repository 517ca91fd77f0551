package org.thriftstore.store.mapdb.disk;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;

/** Holds the threads that a test picks when they create a data file, until it opens the gate. */
public final class GatedDisk {
  private final CountDownLatch opened = new CountDownLatch(1);
  private final CountDownLatch reached = new CountDownLatch(1);
  private volatile Predicate<Thread> held = thread -> false;
  private volatile boolean holdsCommits;

  public Disk around(Disk disk) {
    return com.google.common.reflect.Reflection.newProxy(
        Disk.class,
        (proxy, method, arguments) -> {
          if ((method.getName().equals("create")
                  && arguments[0].toString().endsWith(".data")
                  && held.test(Thread.currentThread()))
              || (holdsCommits && method.getName().equals("syncDirectory"))) {
            reached.countDown();
            opened.await();
          }
          try {
            return method.invoke(disk, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }

  public void hold(Predicate<Thread> threads) {
    held = threads;
  }

  /** Holds every thread that has finished a data file, just before it commits that. */
  public void holdCommits() {
    holdsCommits = true;
  }

  public void awaitHeldThread() throws InterruptedException {
    reached.await();
  }

  public void open() {
    opened.countDown();
  }
}
