package org.thriftstore.cli;

import com.google.common.net.HostAndPort;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.ThriftEndpoint;
import org.thriftstore.tool.transfer.Report;
import org.thriftstore.tool.transfer.TableSelection;
import org.thriftstore.tool.transfer.remote.Remote;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that copy, verify, export and import share. */
final class TransferOptions {
  @Option(
      names = {"-k", "--keyspace", "--only"},
      paramLabel = "NAME",
      split = ",",
      description = "Only this keyspace, or KEYSPACE.FAMILY. Default: all but the system's own.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "NAME",
      split = ",",
      description = "Leave out this keyspace, or KEYSPACE.FAMILY.")
  private List<String> excluded = new ArrayList<>();

  @Option(
      names = "--consistency",
      paramLabel = "LEVEL",
      description = "For reads and writes. Default: ${DEFAULT-VALUE}.")
  private ConsistencyLevel consistency = ConsistencyLevel.QUORUM;

  @Mixin private final ConnectionOptions connection = new ConnectionOptions();

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  TableSelection selection() {
    return new TableSelection(only, excluded);
  }

  ClientOptions clientOptions() {
    return connection.toClientOptions();
  }

  Remote connect(String address) {
    return connect(address, clientOptions());
  }

  Remote connect(String address, ClientOptions options) {
    HostAndPort parsed;
    try {
      parsed = HostAndPort.fromString(address);
    } catch (IllegalArgumentException e) {
      throw new OperatorException("'" + address + "' is not HOST:PORT", e);
    }
    return new Remote(ThriftEndpoint.detect(parsed, options), consistency);
  }

  Report report() {
    return new Report(command.commandLine().getOut(), command.commandLine().getErr());
  }

  /** A report that leaves standard output to the data. */
  Report reportAside() {
    PrintWriter errors = command.commandLine().getErr();
    return new Report(errors, errors);
  }
}
