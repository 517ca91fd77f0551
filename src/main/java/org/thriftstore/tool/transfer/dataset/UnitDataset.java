package org.thriftstore.tool.transfer.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Keyspace;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.transfer.Expiry;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.Surplus;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.export.ImportedRow;
import org.thriftstore.tool.transfer.export.Importer;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.RemoteSchema;

/** One of cassandra-unit's datasets: a keyspace, and the rows that a test starts with. */
public record UnitDataset(Keyspace keyspace, List<ImportedRow> rows) {
  private static final int MAX_MEGABYTES = 16;
  private static final int BYTES_THAT_TELL = 1 << 16;

  /** Whether a file is a dataset, and not an export. */
  public static boolean isIn(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    String start = new String(start(file, BYTES_THAT_TELL), ISO_8859_1);
    return Ascii.toLowerCase(file.toString()).matches(".*\\.(xml|ya?ml)")
        || Pattern.compile("<columnFamilies>|[\"\\n]columnFamilies\"?\\s*:").matcher(start).find();
  }

  public static UnitDataset read(Path file, Clock clock) throws IOException {
    return parse(file.toString(), start(file, (MAX_MEGABYTES << 20) + 1), clock);
  }

  /**
   * Checks all of it.
   *
   * @param clock gives columns their timestamps, in milliseconds, and dates their time zone
   * @throws OperatorException with the place and the cause
   */
  public static UnitDataset parse(String name, byte[] content, Clock clock) {
    if (content.length > MAX_MEGABYTES << 20) {
      throw new OperatorException(
          name + " is over " + MAX_MEGABYTES + " MB, the limit for a dataset.");
    }
    return new DatasetReader(clock).read(name, DatasetText.parse(name, content));
  }

  /** Unlike cassandra-unit's loader, it drops nothing first. */
  public void loadWith(Importer importer, TableSelection selection) throws IOException {
    Iterator<ImportedRow> left = rows.iterator();
    importer.load(
        selection,
        "the dataset",
        List.of(keyspace),
        () -> left.hasNext() ? left.next() : null,
        () -> Double.NaN);
  }

  /** As cassandra-unit's loader does: its keyspace is first dropped, if it exists. */
  public void replaceOn(ThriftEndpoint server, Clock clock) throws IOException {
    try (ThriftClient client = server.connect();
        Remote target = new Remote(server, ConsistencyLevel.ONE)) {
      if (new RemoteSchema(target).find(keyspace.name()).isPresent()) {
        client.call(new ModernCall.SystemDropKeyspace(keyspace.name()));
      }
      PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
      loadWith(
          new Importer(
              target,
              new Expiry(clock, Expiry.Method.NONE),
              Surplus.REPORT,
              new Report(nowhere, nowhere)),
          TableSelection.ALL);
    }
  }

  private static byte[] start(Path file, int bytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(bytes);
    }
  }
}
