package org.thriftstore.tool.transfer.copy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.thriftstore.tool.client.schema.RemoteTable;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaWriter;
import org.thriftstore.tool.transfer.remote.TableReader;
import org.thriftstore.tool.transfer.remote.TableScanner.Position;
import org.thriftstore.tool.transfer.remote.TableWriter;

/** Copies schema and data from one server to another. */
public record Copier(Remote source, Remote target, Expiry expiry, Report report) {
  /**
   * Copies, and keeps its place in the checkpoint file until it is done.
   *
   * @param resume whether to go on from that file, if it exists
   */
  public void copy(TableSelection selection, Path checkpointFile, boolean resume)
      throws IOException {
    source.requireOtherThan(target);
    CopyCheckpoint checkpoint = new CopyCheckpoint(checkpointFile, source, target);
    if (checkpoint.exists() != resume) {
      report.line(
          resume
              ? "Starting from the beginning, as there is no " + checkpointFile + "."
              : "Starting again. With --resume, a copy goes on from where it stopped.");
    }
    checkpoint.open(resume);
    List<KeyspaceSchema> keyspaces = new RemoteSchema(source).readToMove(selection);
    SchemaWriter schema = new SchemaWriter(target, report);
    schema.write(keyspaces, checkpoint::forget);
    Totals totals = new Totals();
    for (KeyspaceSchema keyspace : keyspaces) {
      for (RemoteTable table : keyspace.families()) {
        if (checkpoint.isFinished(table.qualifiedName())) {
          report.line(table.qualifiedName() + ": copied before");
        } else {
          totals.add(copy(table, schema, checkpoint));
        }
      }
    }
    checkpoint.delete();
    totals.conclude("Copied", report);
  }

  private Totals copy(RemoteTable table, SchemaWriter schema, CopyCheckpoint checkpoint) {
    String name = table.qualifiedName();
    Position from = checkpoint.positionIn(name);
    Totals totals;
    try (TableWriter writer = new TableWriter(schema, table, expiry)) {
      totals =
          new TableReader(source, expiry, report)
              .read(
                  table,
                  from,
                  batch -> {
                    writer.write(batch);
                    checkpoint.reach(name, batch.get(batch.size() - 1));
                  });
      report.line(writer.describe(totals) + (from == null ? "" : ", resumed"));
    }
    checkpoint.finish(name);
    return totals;
  }
}
