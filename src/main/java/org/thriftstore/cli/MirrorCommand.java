package org.thriftstore.cli;

import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.thriftstore.model.OperatorException;
import org.thriftstore.server.control.ControlClient;
import org.thriftstore.server.control.StoreCommands;
import org.thriftstore.server.mirror.Mirror;
import org.thriftstore.server.mirror.MirrorReport;
import org.thriftstore.server.mirror.state.MirrorStage;
import org.thriftstore.server.monitor.Status;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "mirror",
    header = "See how far a running mirror has come, or move it to another stage.",
    description = {
      "A server that was started with --mirror follows the old cluster. No connection is dropped.",
      "  status  Show the progress. Exits with 0 only if the next stage is safe.",
      "  switch  Compare everything again, and then answer from Thriftstore.",
      "  back    Answer from the old cluster again.",
      "  finish  Compare everything again, and then let the old cluster go."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  thriftstore mirror status --data-dir var/data",
      "  thriftstore mirror switch --data-dir var/data"
    })
final class MirrorCommand extends PrintingCommand {
  private static final Duration POLL_PERIOD = Duration.ofMillis(50);

  enum Action {
    STATUS,
    SWITCH,
    BACK,
    FINISH
  }

  @Parameters(paramLabel = "ACTION", description = "status, switch, back or finish.")
  Action action = Action.STATUS;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Option(names = "--data-dir", paramLabel = "DIR", required = true, description = "The server's.")
  Path directory;

  @Option(
      names = "--no-compare",
      description = "For switch and finish: rely on the last full comparison.")
  boolean skipsComparison;

  @Option(
      names = "--force",
      description =
          "For finish: even though the old cluster lacks writes, or is gone. For back: without a clean comparison.")
  boolean force;

  @Override
  public Integer call() throws IOException {
    if (force && (action == Action.STATUS || action == Action.SWITCH)) {
      throw new OperatorException("--force is only for back and finish.");
    }
    PrintWriter out = out();
    try (ControlClient server = ControlClient.connect(directory)) {
      if (server.askBriefly(Status.class, StoreCommands.STATUS).mirror() == null) {
        throw new OperatorException("The server in " + directory + " is not mirroring.");
      }
      MirrorReport report = server.askBriefly(MirrorReport.class, Mirror.STATUS);
      if (action == Action.STATUS) {
        print(report, out);
        return report.figures().isSafe() ? ExitCode.OK : ExitCode.SOFTWARE;
      }
      MirrorStage compared = action == Action.SWITCH ? MirrorStage.FOLLOWING : MirrorStage.SWITCHED;
      if (action != Action.BACK
          && !skipsComparison
          && !force
          && report.figures().stage().equals(compared.label())) {
        compareAgain(server, out);
      }
      String move =
          action == Action.SWITCH
              ? Mirror.SWITCH
              : action == Action.BACK ? Mirror.BACK : Mirror.FINISH;
      print(server.ask(MirrorReport.class, move, force ? List.of(Mirror.FORCE) : List.of()), out);
      return ExitCode.OK;
    }
  }

  /** It is this command that waits, so that nothing happens later if it is interrupted. */
  private static void compareAgain(ControlClient server, PrintWriter out) throws IOException {
    MirrorReport before = server.ask(MirrorReport.class, Mirror.COMPARE, List.of());
    if (!before.obstacles().isEmpty()) {
      throw new OperatorException("Refused. " + String.join(". ", before.obstacles()) + ".");
    }
    out.println("Comparing every row again. Ctrl-C leaves the stage as it is.");
    out.flush();
    List<String> shown = List.of();
    while (true) {
      MirrorReport now = server.askBriefly(MirrorReport.class, Mirror.STATUS);
      if (now.figures().rowsDiffered() > before.figures().rowsDiffered()) {
        throw new OperatorException(
            "Refused, as the two sides differ in "
                + Iterables.getLast(now.differences(), "")
                + ".");
      }
      if (now.figures().tablesEqual() == now.figures().tables()) {
        return;
      }
      if (!now.obstacles().equals(shown)) {
        shown = now.obstacles();
        out.println("Waiting. " + String.join(". ", shown) + ".");
        out.flush();
      }
      Uninterruptibles.sleepUninterruptibly(POLL_PERIOD);
    }
  }

  private static void print(MirrorReport report, PrintWriter out) {
    Status.Mirroring figures = report.figures();
    line(out, "Stage", "%s", figures.stage());
    if (figures.stage().equals(MirrorStage.FINISHED.label())) {
      out.println("The old cluster is no longer used. Later starts need no --mirror.");
      return;
    }
    line(
        out,
        "Backfill",
        "%,d of %,d column families; %,d rows since the start",
        figures.tablesCopied(),
        figures.tables(),
        figures.rowsCopied());
    line(
        out,
        "Full comparison",
        "%,d of %,d column families equal; %,d rows have differed",
        figures.tablesEqual(),
        figures.tables(),
        figures.rowsDiffered());
    line(out, "Rows in doubt", "%,d", figures.rowsInDoubt());
    line(
        out,
        "Reads compared",
        "%,d, of which %,d differed",
        figures.readsCompared(),
        figures.readsDiffered());
    report.leftWithOld().forEach(it -> line(out, "Moves at finish", "%s", it));
    report.differences().forEach(it -> line(out, "Differed", "%s", it));
    report.obstacles().forEach(it -> line(out, "In the way", "%s", it));
    out.printf(
        "It is %s to %s.%n",
        figures.isSafe() ? "safe" : "not safe",
        figures.stage().equals(MirrorStage.FOLLOWING.label()) ? "switch" : "go back or finish");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not on the class path.
  private static void line(PrintWriter out, String name, String format, Object... values) {
    out.printf("%-16s %s%n", name, String.format(Locale.ROOT, format, values));
  }
}
