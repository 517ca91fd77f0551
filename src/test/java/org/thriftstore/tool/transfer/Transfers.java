package org.thriftstore.tool.transfer;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.transfer.copy.Copier;
import org.thriftstore.tool.transfer.copy.Verifier;
import org.thriftstore.tool.transfer.dump.DumpImporter;
import org.thriftstore.tool.transfer.dump.DumpStyle;
import org.thriftstore.tool.transfer.export.Exporter;
import org.thriftstore.tool.transfer.export.Importer;
import org.thriftstore.tool.transfer.remote.Remote;

/** Runs transfers for tests, and keeps the report of the last. */
public final class Transfers {
  private final Path directory;
  private StringWriter printed = new StringWriter();
  private Clock clock = Clock.systemUTC();
  private Surplus surplus = Surplus.REPORT;
  private Expiry.Method method = Expiry.Method.ASK;
  private TableSelection selection = TableSelection.ALL;

  public Transfers(Path directory) {
    this.directory = directory;
  }

  public static ThriftEndpoint modern(HostAndPort address) {
    return new ThriftEndpoint(address, ClientOptions.DEFAULT, Set.of(Generation.MODERN), true);
  }

  public static ThriftEndpoint classic(HostAndPort address) {
    return new ThriftEndpoint(address, ClientOptions.DEFAULT, Set.of(Generation.CLASSIC), false);
  }

  public Transfers at(Clock other) {
    clock = other;
    return this;
  }

  public Transfers with(Surplus choice) {
    surplus = choice;
    return this;
  }

  public Transfers with(Expiry.Method other) {
    method = other;
    return this;
  }

  public Transfers only(String... names) {
    selection = new TableSelection(List.of(names), List.of());
    return this;
  }

  public Path checkpoint() {
    return directory.resolve("checkpoint");
  }

  public List<String> printed() {
    return printed.toString().lines().toList();
  }

  public String lastLine() {
    return printed().get(printed().size() - 1);
  }

  public void copy(ThriftEndpoint from, ThriftEndpoint to, boolean resume) throws IOException {
    try (Remote source = open(from);
        Remote target = open(to)) {
      new Copier(source, target, expiry(), surplus, report()).copy(selection, checkpoint(), resume);
    }
  }

  /** Returns the verdict, and throws if there is a difference. */
  public String verify(ThriftEndpoint from, ThriftEndpoint to) {
    try (Remote source = open(from);
        Remote target = open(to)) {
      new Verifier(source, target, expiry(), report(), 1000).verify(selection);
    } catch (OperatorException e) {
      e.addSuppressed(new AssertionError(printed));
      throw e;
    }
    return lastLine();
  }

  public Path export(ThriftEndpoint from) throws IOException {
    Path file = directory.resolve("export.jsonl");
    try (Remote source = open(from)) {
      new Exporter(source, expiry(), report()).export(selection, file);
    }
    return file;
  }

  public void importExport(ThriftEndpoint to, Path file) throws IOException {
    try (Remote target = open(to)) {
      new Importer(target, expiry(), surplus, report()).load(selection, file);
    }
  }

  public void importDumps(ThriftEndpoint to, String table, String release, List<Path> files)
      throws IOException {
    try (Remote target = open(to)) {
      new DumpImporter(target, clock, false, report())
          .load(table, files, DumpStyle.ofRelease(release));
    }
  }

  public static Remote open(ThriftEndpoint endpoint) {
    return new Remote(endpoint, ConsistencyLevel.QUORUM);
  }

  private Expiry expiry() {
    return new Expiry(clock, method);
  }

  private Report report() {
    printed = new StringWriter();
    return new Report(new PrintWriter(printed), new PrintWriter(Writer.nullWriter()));
  }
}
