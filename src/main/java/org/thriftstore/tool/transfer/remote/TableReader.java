package org.thriftstore.tool.transfer.remote;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.tool.client.Progress;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.Batcher;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.TableScanner.Position;

/** Reads a server's families in batches, with a progress bar. */
public record TableReader(Remote server, Expiry expiry, Report report) {
  /** Reads from the start, or from a position. */
  public Totals read(
      RemoteTable table, @Nullable Position from, Consumer<List<PlacedCell>> receiver) {
    ToDoubleFunction<Bytes> fractionAt = ringFractions();
    Totals totals = new Totals();
    try (Progress progress = report.start(table.qualifiedName())) {
      Batcher batcher =
          new Batcher(
              batch -> {
                receiver.accept(batch);
                totals.add(batch);
                progress.update(
                    fractionAt.applyAsDouble(batch.get(batch.size() - 1).key()),
                    Report.count(totals.columns(), "column"));
              });
      boolean isCounter = table.isCounter();
      Consumer<PlacedCell> keep =
          placed -> {
            // Cassandra 1.2 puts empty row markers among a CQL table's counters.
            if (!isCounter || !placed.cell().value().isEmpty()) {
              batcher.add(placed.with(expiry.resolve(placed.cell())));
            }
          };
      new TableScanner(server, table, keep).scan(from);
      batcher.flush();
    }
    return totals;
  }

  /** Hashed keys are spread evenly, so a key's place on the ring shows how far a scan has come. */
  private ToDoubleFunction<Bytes> ringFractions() {
    Call<String> call =
        server.isClassic()
            ? new ClassicCall.DescribePartitioner()
            : new ModernCall.DescribePartitioner();
    String name;
    try {
      name = server.retrying(null, client -> client.call(call));
    } catch (ThriftException e) {
      name = ""; // The earliest releases lack the call.
    }
    if (name.equals(Partitioners.RANDOM.className())) {
      return key -> tokenOf(Partitioners.RANDOM, key) / 0x1p127;
    }
    if (name.equals(Partitioners.MURMUR3.className())) {
      return key -> tokenOf(Partitioners.MURMUR3, key) / 0x1p64 + 0.5;
    }
    return key -> Double.NaN;
  }

  private static double tokenOf(Partitioner partitioner, Bytes key) {
    return new BigInteger(partitioner.format(partitioner.tokenOf(key))).doubleValue();
  }
}
