package org.thriftstore.server.monitor;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** Which calls of which API each address has made. The longest idle make room for new ones. */
final class ClientUsage {
  static final int MAX_ENTRIES = 2000;

  private record Key(InetAddress address, Api api) {}

  private static final class Usage {
    final Map<String, LongAdder> calls = new ConcurrentHashMap<>();
    volatile long lastCallMillis;
  }

  private final Clock clock;
  private final LongAdder forgotten = new LongAdder();
  private final LoadingCache<Key, Usage> usages =
      CacheBuilder.newBuilder()
          .maximumSize(MAX_ENTRIES)
          .removalListener(removal -> forgotten.increment())
          .build(CacheLoader.from(Usage::new));

  ClientUsage(Clock clock) {
    this.clock = clock;
  }

  void record(InetAddress address, Api api, String call) {
    Usage usage = usages.getUnchecked(new Key(address, api));
    usage.lastCallMillis = clock.millis();
    usage.calls.computeIfAbsent(call, name -> new LongAdder()).increment();
  }

  /** The oldest API comes first, as that is what is left to migrate. */
  List<Traffic.Client> list() {
    return usages.asMap().entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparing(Key::api)
                    .thenComparing(key -> InetAddresses.toBigInteger(key.address()))))
        .map(entry -> describe(entry.getKey(), entry.getValue()))
        .toList();
  }

  long forgottenCount() {
    return forgotten.sum();
  }

  private Traffic.Client describe(Key key, Usage usage) {
    return new Traffic.Client(
        InetAddresses.toAddrString(key.address()),
        key.api().label(),
        ImmutableSortedMap.copyOf(Maps.transformValues(usage.calls, LongAdder::sum)),
        TimeUnit.MILLISECONDS.toSeconds(clock.millis() - usage.lastCallMillis));
  }
}
