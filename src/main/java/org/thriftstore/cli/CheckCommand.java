package org.thriftstore.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Clock;
import org.thriftstore.server.ClusterCheck;
import org.thriftstore.server.Users;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Description;
import org.thriftstore.server.config.Engine;
import org.thriftstore.server.takeover.Takeover;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    header = "Show how a configuration file is understood.",
    description =
        "Prints the schema, the settings, what has no effect here, and what would be taken over from Cassandra's files. It takes the flags of serve and refuses the same files, but opens no port and changes no data. With --cluster it reads the cluster's schema, and lists the tables that a gateway would not serve.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore check --config app/storage-conf.xml",
      "  thriftstore check --config node1.xml --standalone",
      "  thriftstore check --cluster cassandra1:9042"
    })
final class CheckCommand extends PrintingCommand {
  @Mixin ServerOptions options = new ServerOptions();
  @Mixin ExclusionOptions exclusions = new ExclusionOptions();

  @Override
  public Integer call() throws IOException {
    Configuration configuration = options.read();
    Users.check(configuration);
    if (configuration.tls() != null) {
      configuration.tls().open();
    }
    PrintWriter out = out();
    Description.of(configuration).forEach(out::println);
    if (!options.cluster.isEmpty() && configuration.engine() instanceof Engine.Cluster cluster) {
      out.println();
      out.flush();
      ClusterCheck.report(cluster, configuration).forEach(out::println);
    }
    new Takeover(configuration, exclusions.excluded, Clock.systemUTC(), out::println, err())
        .rehearse();
    return ExitCode.OK;
  }
}
