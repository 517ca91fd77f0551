package org.thriftstore.tool.bench;

import com.google.common.math.Quantiles;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Cell;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** Runs Thriftstore and its peers through the same phases, one server at a time. */
public final class Comparison {
  private static final Set<Phase> PERIODIC_SYNC_PHASES =
      Set.of(Phase.MEMTABLE, Phase.FILES, Phase.SCHEMA, Phase.WRITES, Phase.RECORDS);
  private static final int STARTS = 3;
  private static final int SCHEMA_ROUNDS = 5;
  private static final Duration SETTLING_TIME = Duration.ofSeconds(2);

  private final BenchPlan plan;
  private final Set<Phase> phases;
  private final Path directory;
  private final PrintWriter log;
  private final Clock clock;

  /** The servers' data and logs go in the directory. */
  public Comparison(
      BenchPlan plan, Set<Phase> phases, Path directory, PrintWriter log, Clock clock) {
    this.plan = plan;
    this.phases = Set.copyOf(phases);
    this.directory = directory;
    this.log = log;
    this.clock = clock;
  }

  /** Returns the report. Thriftstore goes first, so that it is the one to meet a cold client. */
  public String run(Contender thriftstore, List<Contender> peers) throws IOException {
    Scorecard ours = score(thriftstore);
    List<Scorecard> theirs = new ArrayList<>();
    for (Contender peer : peers) {
      theirs.add(score(peer));
    }
    return Reports.ofComparison(ours, theirs);
  }

  private Scorecard score(Contender contender) throws IOException {
    log.println("== " + contender.name());
    Scorecard card = new Scorecard(contender.name());
    if (phases.contains(Phase.START)) {
      measureStarts(contender, card);
    }
    if (!Collections.disjoint(phases, PERIODIC_SYNC_PHASES)) {
      measureWithPeriodicSync(contender, card);
    }
    if (phases.contains(Phase.DISK)) {
      measureDisk(contender, card);
    }
    if (phases.contains(Phase.SYNCED) && plan.workloads().contains(Workload.INSERT)) {
      Contender.Running server = contender.start(newDirectory(contender), true);
      try {
        new BenchKeyspace(endpointOf(server)).create();
        note(Phase.SYNCED, benchmarkOf(server).measure(List.of(Workload.INSERT)), card);
      } finally {
        server.process().kill();
      }
    }
    return card;
  }

  private void measureWithPeriodicSync(Contender contender, Scorecard card) throws IOException {
    Path data = newDirectory(contender);
    Contender.Running server = contender.start(data, false);
    try {
      new BenchKeyspace(endpointOf(server)).create();
      benchmarkOf(server).load();
      measure(server, Phase.MEMTABLE, Workload.Group.WIDE_READS, card);
      if (phases.contains(Phase.FILES)) {
        log.println("Restarting");
        server.process().close();
        server = contender.start(data, false);
        measure(server, Phase.FILES, Workload.Group.WIDE_READS, card);
      }
      if (phases.contains(Phase.SCHEMA)) {
        measureTruncateAndDrop(endpointOf(server), card);
      }
      measure(server, Phase.WRITES, Workload.Group.WRITES, card);
      measure(server, Phase.RECORDS, Workload.Group.RECORDS, card);
    } finally {
      server.process().kill();
    }
  }

  private void measure(
      Contender.Running server, Phase phase, Workload.Group group, Scorecard card) {
    if (phases.contains(phase)) {
      note(phase, benchmarkOf(server).measure(group), card);
    }
  }

  private static void note(Phase phase, Map<String, Measurement> results, Scorecard card) {
    results.forEach((title, result) -> card.workloads().put(phase.title(title), result));
  }

  private Benchmark benchmarkOf(Contender.Running server) {
    return new Benchmark(endpointOf(server), plan, log, clock);
  }

  private void measureDisk(Contender contender, Scorecard card) throws IOException {
    Calls calls = new Calls(Generation.MODERN);
    Prose prose = new Prose(DiskSample.LONGEST_TEXT_BYTES);
    for (DiskSample sample : DiskSample.values()) {
      Path data = newDirectory(contender);
      Contender.Running server = contender.start(data, false);
      try {
        new BenchKeyspace(endpointOf(server))
            .createUnlogged(
                BenchKeyspace.table(sample.name()).with("comparator_type", sample.comparator));
        new Loader(endpointOf(server), plan.connections(), log)
            .load(
                "Loading " + sample.title,
                sample.batches,
                (client, number) -> {
                  DiskSample.Batch batch = sample.batch((int) number, prose);
                  List<Cell> cells = batch.cells();
                  calls.batch(
                      client, sample.name(), Bytes.utf8(batch.key()), cells.size(), cells::get);
                });
      } finally {
        server.process().close();
      }
      card.costs().put(sample.title + " on disk, kB", bytesIn(contender.dataOf(data)) / 1e3);
    }
  }

  private static long bytesIn(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths.map(Path::toFile).filter(File::isFile).mapToLong(File::length).sum();
    }
  }

  private void measureStarts(Contender contender, Scorecard card) throws IOException {
    log.println("Starting " + STARTS + " times on no data");
    List<Long> nanos = new ArrayList<>();
    for (int start = 1; start <= STARTS; start++) {
      Contender.Running server = contender.start(newDirectory(contender), false);
      try (ThriftClient client = ThriftClient.open(server.address())) {
        client.call(new ModernCall.DescribeClusterName());
        nanos.add(server.process().age().toNanos());
        if (start == STARTS) {
          card.costs().put("first answer, ms", medianMillis(nanos));
          Uninterruptibles.sleepUninterruptibly(SETTLING_TIME);
          server
              .process()
              .residentBytes()
              .ifPresent(
                  bytes -> card.costs().put("memory at rest, MiB", (double) bytes / (1 << 20)));
        }
      } finally {
        server.process().kill();
      }
    }
  }

  private void measureTruncateAndDrop(ThriftEndpoint server, Scorecard card) {
    log.println("Truncating and dropping");
    List<Long> truncates = new ArrayList<>();
    List<Long> drops = new ArrayList<>();
    Calls calls = new Calls(Generation.MODERN);
    Dataset dataset = new Dataset(plan);
    try (ThriftClient client = server.connect(Calls.KEYSPACE)) {
      for (int round = 0; round < SCHEMA_ROUNDS; round++) {
        String table = "Scratch" + round;
        client.call(new ModernCall.SystemAddColumnFamily(BenchKeyspace.table(table)));
        Runnable fill =
            () ->
                calls.batch(
                    client,
                    table,
                    Dataset.label(0),
                    Workload.SLICE_COLUMNS,
                    dataset.cells(0, 0, Caller.timestamp(clock)));
        fill.run();
        truncates.add(nanosOf(client, new ModernCall.Truncate(table)));
        fill.run();
        drops.add(nanosOf(client, new ModernCall.SystemDropColumnFamily(table)));
      }
    }
    card.costs().put("truncate, ms", medianMillis(truncates));
    card.costs().put("drop, ms", medianMillis(drops));
  }

  private static long nanosOf(ThriftClient client, Call<?> call) {
    long startNanos = System.nanoTime();
    client.call(call);
    return System.nanoTime() - startNanos;
  }

  private static double medianMillis(List<Long> nanos) {
    return Quantiles.median().compute(nanos) / 1e6;
  }

  private Path newDirectory(Contender contender) throws IOException {
    return Files.createTempDirectory(directory, contender.name() + "-");
  }

  private static ThriftEndpoint endpointOf(Contender.Running server) {
    InetSocketAddress address = server.address();
    return new ThriftEndpoint(
        HostAndPort.fromParts(address.getHostString(), address.getPort()),
        ClientOptions.DEFAULT,
        Set.of(Generation.MODERN),
        true);
  }
}
