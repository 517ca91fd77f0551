package org.thriftstore.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flag of the commands that take over Cassandra's files. */
final class ExclusionOptions {
  @Option(
      names = "--exclude",
      paramLabel = "NAME",
      split = ",",
      description =
          "Take over Cassandra's files without this keyspace, KEYSPACE.TABLE, view, function, index or file. With --mirror, leave this keyspace or KEYSPACE.TABLE behind.")
  List<String> excluded = new ArrayList<>();
}
