package org.thriftstore.tool.transfer.copy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.thriftstore.tool.client.schema.Family;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.KeyspaceSchema;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Selection;
import org.thriftstore.tool.transfer.Totals;
import org.thriftstore.tool.transfer.remote.FamilyReader;
import org.thriftstore.tool.transfer.remote.FamilyScanner.Position;
import org.thriftstore.tool.transfer.remote.FamilyWriter;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;
import org.thriftstore.tool.transfer.remote.SchemaWriter;

/** Copies schema and data from one server to another. */
public record Copier(Remote source, Remote target, Expiry expiry, Report report) {
  /**
   * Copies, and keeps its place in the checkpoint file until it is done.
   *
   * @param resume whether to go on from that file, if it exists
   */
  public void copy(Selection selection, Path checkpointFile, boolean resume) throws IOException {
    source.requireOtherThan(target);
    Checkpoint checkpoint = new Checkpoint(checkpointFile, source, target);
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
      for (Family family : keyspace.families()) {
        if (checkpoint.isFinished(family.qualifiedName())) {
          report.line(family.qualifiedName() + ": copied before");
        } else {
          totals.add(copy(family, schema, checkpoint));
        }
      }
    }
    checkpoint.delete();
    totals.conclude("Copied", report);
  }

  private Totals copy(Family family, SchemaWriter schema, Checkpoint checkpoint) {
    String name = family.qualifiedName();
    Position from = checkpoint.positionIn(name);
    Totals totals;
    try (FamilyWriter writer = new FamilyWriter(schema, family, expiry)) {
      totals =
          new FamilyReader(source, expiry, report)
              .read(
                  family,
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
