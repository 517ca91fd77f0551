package org.thriftstore.tool.conformance;

import static org.thriftstore.model.Bytes.utf8;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.CfDef;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;

/** What the check of one behaviour works with: a connection, unused rows and its own tables. */
public final class Probe implements AutoCloseable {
  /** Any other call is missing from some release, so a server that lacks it is not at fault. */
  private static final ImmutableSet<String> CALLS_OF_EVERY_RELEASE =
      ImmutableSet.of("insert", "remove", "get", "get_slice", "multiget_slice", "get_count");

  private final ThriftEndpoint server;
  private final Generation generation;
  private final SuiteKeyspace keyspace;
  private final ThriftClient client;
  private final List<Probe> others = new ArrayList<>();
  private final Set<ModernCall<?>> drops = new HashSet<>();

  Probe(ThriftEndpoint server, Generation generation, SuiteKeyspace keyspace) {
    this(server, generation, keyspace, server.connect(generation, keyspace.name()));
  }

  private Probe(
      ThriftEndpoint server, Generation generation, SuiteKeyspace keyspace, ThriftClient client) {
    this.server = server;
    this.generation = generation;
    this.keyspace = keyspace;
    this.client = client;
  }

  Generation generation() {
    return generation;
  }

  public String keyspace() {
    return keyspace.name();
  }

  public <R> R call(Call<R> call) {
    try {
      return client.call(call);
    } catch (ThriftException e) {
      String name = call.type().name();
      if (e.why().startsWith("Invalid method name") && !CALLS_OF_EVERY_RELEASE.contains(name)) {
        throw Verdict.skipped("the server has no call " + name);
      }
      if (e.why().startsWith("CQL2 has been removed")) {
        throw Verdict.skipped("the server has no CQL2");
      }
      throw e;
    }
  }

  public CommonCalls calls() {
    return new CommonCalls(this, keyspace.name());
  }

  public Partitioner partitioner() {
    String name = calls().describePartitioner();
    return Partitioners.ALL.stream()
        .filter(known -> known.className().equals(name))
        .findFirst()
        .orElseThrow(() -> Verdict.skipped("the suite cannot work out the tokens of " + name));
  }

  /** A name that nothing has had, in this run or any other. */
  public String newName() {
    return keyspace.newName();
  }

  /** A row that has never been written. */
  public ProbedRow row(SuiteTable table) {
    return new ProbedRow(calls(), table, utf8(newName()), null);
  }

  /** Makes a standard family, with further settings by their names in a CfDef. */
  public SuiteTable newTable(DataType comparator, Map<String, ?> settings) {
    return create(SuiteTable.standard(newName(), comparator), settings);
  }

  public SuiteTable create(SuiteTable table, Map<String, ?> settings) {
    CfDef definition = table.definition(keyspace.name());
    for (Map.Entry<String, ?> setting : settings.entrySet()) {
      definition = definition.with(setting.getKey(), setting.getValue());
    }
    changeSchema(new ModernCall.SystemAddColumnFamily(definition));
    dropAfterwards(new ModernCall.SystemDropColumnFamily(table.name()));
    return table;
  }

  public CfDef describe(SuiteTable table) {
    return call(new ModernCall.DescribeKeyspace(keyspace.name())).cfDefs().stream()
        .filter(definition -> definition.name().equals(table.name()))
        .findFirst()
        .orElseThrow(() -> Verdict.failed("describe_keyspace does not list " + table.name()));
  }

  /** Changes one setting as applications do, by sending back what they read. Gives the version. */
  public String update(SuiteTable table, String setting, Object value) {
    return changeSchema(
        new ModernCall.SystemUpdateColumnFamily(describe(table).with(setting, value)));
  }

  public <R> R changeSchema(ModernCall<R> change) {
    R result = call(change);
    SuiteKeyspace.awaitAgreement(client);
    return result;
  }

  public void dropAfterwards(ModernCall<?> drop) {
    drops.add(drop);
  }

  public Probe another() {
    return adopt(server.connect(generation, keyspace.name()));
  }

  public Probe anotherWithoutKeyspace() {
    return adopt(server.connect(generation, null));
  }

  private Probe adopt(ThriftClient connection) {
    Probe other = new Probe(server, generation, keyspace, connection);
    others.add(other);
    return other;
  }

  /** Runs the work on that many connections at once, each of which gets its number. */
  public void inParallel(int connections, ObjIntConsumer<Probe> work) {
    ExecutorService threads = Executors.newFixedThreadPool(connections);
    try {
      List<Probe> clients = Stream.generate(this::another).limit(connections).toList();
      CompletableFuture.allOf(
              IntStream.range(0, connections)
                  .mapToObj(
                      i ->
                          CompletableFuture.runAsync(() -> work.accept(clients.get(i), i), threads))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdown();
    }
  }

  @Override
  public void close() {
    others.forEach(Probe::close);
    client.close();
    keyspace.dropTables(drops);
  }
}
