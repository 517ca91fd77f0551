package org.thriftstore.tool.transfer.copy;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.model.schema.Table;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.tool.transfer.CounterTotals;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.TableProgress;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.CqlTableWriter;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaWriter;
import org.thriftstore.tool.transfer.remote.ThriftRows;
import org.thriftstore.tool.transfer.rows.MutationBatcher;

/** Copies schema and data from one server to another. */
public record Copier(Remote source, Remote target, Expiry expiry, Surplus surplus, Report report) {
  /**
   * Copies, and keeps its place in the checkpoint file until it is done.
   *
   * @param resume whether to go on from that file, if it exists
   * @throws OperatorException in the end, if the target has a surplus that is not accepted
   */
  public void copy(TableSelection selection, Path checkpointFile, boolean resume)
      throws IOException {
    source.requireOtherThan(target);
    if (Files.exists(checkpointFile) != resume) {
      report.line(
          resume
              ? "Starting from the beginning, as there is no " + checkpointFile + "."
              : "Starting again. With --resume, a copy goes on from where it stopped.");
    }
    CopyCheckpoint checkpoint = new CopyCheckpoint(checkpointFile, source, target, resume);
    List<String> leftOut = new ArrayList<>();
    List<Keyspace> keyspaces = new RemoteSchema(source).readToMove(selection, leftOut::add);
    keyspaces.forEach(keyspace -> keyspace.tables().values().forEach(this::requireReadable));
    Set<String> existed = tablesOnTarget(keyspaces);
    new SchemaWriter(target, report::line).write(keyspaces);

    Totals totals = new Totals();
    List<String> unequal = new ArrayList<>();
    for (Keyspace keyspace : keyspaces) {
      Map<String, Table> twins =
          selection
              .narrow(new RemoteSchema(target).find(keyspace.name()).orElse(keyspace))
              .tables();
      for (Table table : keyspace.tables().values()) {
        try (ThriftRows from = new ThriftRows(source, table, expiry, report::line);
            ThriftRows to =
                new ThriftRows(
                    target, twins.getOrDefault(table.name(), table), expiry, report::line)) {
          boolean leftSurplus;
          if (CqlTableWriter.isNeededFor(target, table)) {
            leftSurplus = copyAsStatements(from, totals);
          } else {
            to.writer().inheritDefaultTtl(table);
            TableCopy copy = new TableCopy(this, from, to, checkpoint);
            totals.add(copy.run(existed.contains(table.qualifiedName())));
            leftSurplus = copy.leftSurplus();
          }
          if (leftSurplus) {
            unequal.add(table.qualifiedName());
          }
        } catch (ThriftException e) {
          throw TableSelection.refusal(table, e);
        }
      }
      for (String name : Sets.difference(twins.keySet(), keyspace.tables().keySet())) {
        report.line(keyspace.name() + "." + name + ": only on the target, and left as it is");
      }
    }
    checkpoint.delete();
    leftOut.forEach(report::line);
    totals.conclude("Copied", report);
    if (!unequal.isEmpty()) {
      throw new OperatorException(String.join(", ", unequal) + ": " + advice());
    }
  }

  private Set<String> tablesOnTarget(List<Keyspace> keyspaces) {
    Set<String> names = new HashSet<>();
    for (Keyspace keyspace : keyspaces) {
      new RemoteSchema(target)
          .find(keyspace.name())
          .ifPresent(it -> it.tables().values().forEach(table -> names.add(table.qualifiedName())));
    }
    return names;
  }

  /** A gateway lists the tables that it refuses, and the target must not get half a keyspace. */
  private void requireReadable(Table table) {
    try (ThriftRows rows = new ThriftRows(source, table, expiry, report::line)) {
      List<Bytes> unused = rows.keysAfter(Bytes.EMPTY);
    } catch (ThriftException e) {
      throw TableSelection.refusal(table, e);
    }
  }

  /**
   * For a target that shows no cell of the table, so that nothing can be compared.
   *
   * @return whether it may have ended with a surplus that was not accepted
   */
  private boolean copyAsStatements(ThriftRows from, Totals all) {
    Table table = from.table();
    CqlTableWriter writer =
        new CqlTableWriter(target, table, new CounterTotals(surplus), expiry.clock());
    boolean isInDoubt = surplus == Surplus.REPORT && writer.hasRows();
    if (surplus == Surplus.REMOVE) {
      report.line(table.qualifiedName() + ": cannot be compared, so it is truncated and filled");
      writer.truncate();
    }
    Totals totals;
    try (TableProgress progress = new TableProgress(report, table, source.partitioner())) {
      from.forEachCell(
          PlacedCell.Place.START,
          progress.andThen(it -> writer.add(it.key(), MutationBatcher.creating(table, it.cell()))));
      writer.flush();
      totals = progress.totals();
    }
    report.line(
        "%s: %s, by CQL%s"
            .formatted(
                table.qualifiedName(),
                totals,
                isInDoubt ? ". The rows that the target had before cannot be compared" : ""));
    all.add(totals);
    return isInDoubt;
  }

  private String advice() {
    return surplus == Surplus.REMOVE
        ? "still not equal. Stop all writes to both servers and copy again, or see what differs with verify"
        : "the target has rows, columns, totals or deletions that the source lacks. Copy again with"
            + " --make-equal to remove them and set the counters, or with --merge to accept them";
  }
}
