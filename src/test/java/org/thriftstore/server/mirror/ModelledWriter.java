package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.struct.Column;
import org.thriftstore.protocol.thrift.wire.struct.ColumnOrSuperColumn;
import org.thriftstore.protocol.thrift.wire.struct.CounterColumn;
import org.thriftstore.protocol.thrift.wire.struct.Deletion;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.protocol.thrift.wire.struct.SlicePredicate;
import org.thriftstore.tool.client.ConnectionException;

/**
 * A client that writes rows of its own without a pause, and keeps what it was told. As the pools of
 * Hector and pycassa do, it reconnects and repeats a write until that is acknowledged, but never
 * repeats an addition. One style sends batches, as Hector's mutators do, and the other single
 * calls.
 */
final class ModelledWriter extends Thread {
  private static final int ROWS = 12;
  private static final int MAX_WRITES = 500_000;

  /** Values are by "row/column"; a counter has the least and the most. */
  private record Model(Map<String, String> values, Map<String, long[]> counters) {}

  private final InetSocketAddress address;
  private final String prefix;
  private final boolean sendsBatches;
  private final Random random;
  private final List<Consumer<Model>> history = Collections.synchronizedList(new ArrayList<>());
  private final Model current = new Model(new TreeMap<>(), new TreeMap<>());
  private volatile boolean isStopped;
  private volatile Throwable failure;
  private Shop shop;
  private int generation;

  ModelledWriter(InetSocketAddress address, int number) {
    this.address = address;
    this.prefix = "w" + number + "-";
    this.sendsBatches = number % 2 == 0;
    this.random = new Random(number);
    setDaemon(true);
  }

  int writes() {
    assertNull(failure);
    return history.size();
  }

  void end() {
    isStopped = true;
    Uninterruptibles.joinUninterruptibly(this);
    assertNull(failure);
  }

  @Override
  public void run() {
    try {
      while (!isStopped && history.size() < MAX_WRITES) {
        step(prefix + random.nextInt(ROWS), "c" + random.nextInt(6), "v" + history.size());
      }
    } catch (RuntimeException | AssertionError e) {
      failure = e;
    } finally {
      disconnect();
    }
  }

  private void step(String key, String name, String value) {
    int choice = random.nextInt(100);
    String place = key + "/" + name;
    String counter = "g" + generation + name;
    if (choice < 35) {
      Integer ttl = choice < 10 ? 3600 : null;
      Column column = Shop.column(name, value, Shop.now(), ttl);
      repeat(
          () -> {
            if (sendsBatches) {
              shop.mutate(Shop.ITEMS, key, Mutation.of(column));
            } else {
              shop.put(Shop.ITEMS, key, column);
            }
          });
      record(model -> model.values().put(place, value + (ttl == null ? "" : "~")));
    } else if (choice < 40) {
      repeat(() -> shop.put(Shop.ITEMS, key, Shop.column("fleeting", value, Shop.now(), 1)));
    } else if (choice < 50) {
      SlicePredicate names = SlicePredicate.names(List.of(Bytes.utf8(name)));
      repeat(
          () -> shop.mutate(Shop.ITEMS, key, Mutation.of(new Deletion(Shop.now(), null, names))));
      record(model -> model.values().remove(place));
    } else if (choice < 52) {
      repeat(() -> shop.removeRow(key));
      record(model -> model.values().keySet().removeIf(it -> it.startsWith(key + "/")));
    } else if (choice < 84) {
      add(key, counter, 1 + random.nextInt(9));
    } else if (choice < 85 && random.nextInt(10) == 0) {
      // Cassandra leaves an addition to a deleted counter undefined, so names are not used again.
      generation++;
      repeat(() -> shop.removeCounter(key, counter));
      record(model -> model.counters().remove(key + "/" + counter));
    } else {
      repeat(() -> assertEquals(valuesOf(current, key), lasting(shop.row(Shop.ITEMS, key)), key));
    }
  }

  private void add(String key, String name, int delta) {
    CounterColumn column = new CounterColumn(Bytes.utf8(name), delta);
    repeat(() -> {});
    boolean isAcknowledged =
        attempt(
            () -> {
              if (sendsBatches) {
                shop.mutate(Shop.COUNTS, key, Mutation.of(ColumnOrSuperColumn.of(column)));
              } else {
                shop.add(key, name, delta);
              }
            });
    record(
        model -> {
          long[] bounds = model.counters().computeIfAbsent(key + "/" + name, it -> new long[2]);
          bounds[0] += isAcknowledged ? delta : 0;
          bounds[1] += delta;
        });
  }

  private void record(Consumer<Model> change) {
    change.accept(current);
    history.add(change);
  }

  private void repeat(Runnable call) {
    long deadline = System.nanoTime() + Duration.ofMinutes(3).toNanos();
    while (!attempt(call)) {
      assertTrue(System.nanoTime() < deadline, "The server stayed away");
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
  }

  private boolean attempt(Runnable call) {
    try {
      if (shop == null) {
        shop = new Shop(address);
      }
      call.run();
      return true;
    } catch (ConnectionException | ThriftException e) {
      if (e instanceof ThriftException answer && answer.fault() == Fault.INVALID_REQUEST) {
        throw e;
      }
      disconnect();
      return false;
    }
  }

  private void disconnect() {
    if (shop != null) {
      shop.close();
      shop = null;
    }
  }

  /** Asserts that a server holds exactly the first writes, of a number within these bounds. */
  void assertHeldBy(InetSocketAddress server, int least, int most) {
    Map<String, String> values = new TreeMap<>();
    Map<String, Long> totals = new TreeMap<>();
    try (Shop reader = new Shop(server)) {
      for (int row = 0; row < ROWS; row++) {
        String key = prefix + row;
        lasting(reader.row(Shop.ITEMS, key))
            .forEach((name, it) -> values.put(key + "/" + name, it));
        reader
            .row(Shop.COUNTS, key)
            .forEach((name, total) -> totals.put(key + "/" + name, Long.valueOf(total)));
      }
    }
    Model model = new Model(new TreeMap<>(), new TreeMap<>());
    for (int count = 1; count <= Math.min(most, history.size()); count++) {
      history.get(count - 1).accept(model);
      if (count >= least && model.values().equals(values) && allows(model, totals)) {
        return;
      }
    }
    assertEquals(model.values(), values);
    fail(totals + " is not within " + Maps.transformValues(model.counters(), Arrays::toString));
  }

  private static boolean allows(Model model, Map<String, Long> totals) {
    return model.counters().keySet().containsAll(totals.keySet())
        && model.counters().entrySet().stream()
            .allMatch(
                it -> {
                  long total = totals.getOrDefault(it.getKey(), 0L);
                  return it.getValue()[0] <= total && total <= it.getValue()[1];
                });
  }

  private static Map<String, String> valuesOf(Model model, String key) {
    Map<String, String> row = new TreeMap<>();
    Maps.filterKeys(model.values(), it -> it.startsWith(key + "/"))
        .forEach((place, value) -> row.put(place.substring(key.length() + 1), value));
    return row;
  }

  private static Map<String, String> lasting(Map<String, String> row) {
    row.remove("fleeting");
    return row;
  }
}
