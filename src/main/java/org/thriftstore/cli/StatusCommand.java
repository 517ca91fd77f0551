package org.thriftstore.cli;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.server.monitor.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    header = "Show a running server's health, sizes and work in progress.",
    description = "It exits with 0 only if the server is running and healthy.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore status --data-dir var/data",
      "  thriftstore status --config app/cassandra.yaml --json"
    })
final class StatusCommand extends PrintingCommand {
  @Option(names = "--json", description = "Print the same as JSON, with sizes in bytes.")
  boolean json;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    Status status;
    try (ControlClient server = files.connect()) {
      status = server.askBriefly(Status.class, StoreCommands.STATUS);
    }
    PrintWriter out = out();
    if (json) {
      out.println(
          new GsonBuilder()
              .setPrettyPrinting()
              .serializeNulls()
              .disableHtmlEscaping()
              .create()
              .toJson(status));
    } else {
      printServer(status, out);
      printTables(status, out);
    }
    return status.problem() == null ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static void printServer(Status status, PrintWriter out) {
    Map<String, Object> lines = new LinkedHashMap<>();
    Duration uptime = Duration.ofSeconds(status.uptimeSeconds());
    lines.put("Version", status.version());
    lines.put("Cluster name", status.clusterName());
    lines.put(
        "Uptime",
        "%d d %02d:%02d:%02d"
            .formatted(
                uptime.toDays(),
                uptime.toHoursPart(),
                uptime.toMinutesPart(),
                uptime.toSecondsPart()));
    lines.put("Health", status.problem() == null ? "ok" : "failing: " + status.problem());
    lines.putAll(status.addresses());
    lines.put("Connections", status.connections());
    lines.put("Data", status.dataLocation());
    Status.Storage storage = status.storage();
    if (storage != null) {
      lines.put(
          "On disk",
          "%s: data files %s, commit log %s, snapshots %s; %s free"
              .formatted(
                  size(storage.diskBytes()),
                  size(storage.dataBytes()),
                  size(storage.logBytes()),
                  size(storage.snapshotBytes()),
                  size(storage.freeBytes())));
      lines.put(
          "Since the start",
          storage.flushes() + " flushes, " + storage.compactions() + " compactions");
    }
    List<String> work =
        Lists.transform(
            status.work(), it -> it.task() + " of " + it.table() + ", " + it.percentDone() + "%");
    lines.put("In progress", work.isEmpty() ? "nothing" : String.join("; ", work));
    lines.forEach((name, value) -> out.printf("%-16s %s%n", name, value));
  }

  private static void printTables(Status status, PrintWriter out) {
    Map<String, Status.TableStatus> tables = new LinkedHashMap<>();
    status
        .keyspaces()
        .forEach(
            keyspace ->
                keyspace.tables().forEach(it -> tables.put(keyspace.name() + "." + it.name(), it)));
    String heading = "Column family";
    int width =
        tables.keySet().stream().mapToInt(String::length).reduce(heading.length(), Math::max);
    out.printf(
        "%n%s %14s %10s %10s %6s%n",
        Strings.padEnd(heading, width, ' '), "Rows, about", "In memory", "On disk", "Files");
    tables.forEach(
        (name, table) ->
            out.printf(
                "%s %,14d %10s %10s %6d%n",
                Strings.padEnd(name, width, ' '),
                table.estimatedRows(),
                size(table.memoryBytes()),
                size(table.diskBytes()),
                table.files()));
  }

  private static String size(long bytes) {
    int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    return unit == 0
        ? bytes + " B"
        : String.format(
            Locale.ROOT, "%.1f %sB", bytes / Math.pow(1024, unit), "KMGTPE".charAt(unit - 1));
  }
}
