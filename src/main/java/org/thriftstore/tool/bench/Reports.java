package org.thriftstore.tool.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays results out as Markdown tables, aligned so that they also read well on a terminal. */
final class Reports {
  private Reports() {}

  static String ofServer(Map<String, Measurement> results) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Workload", "calls/s", "p50, ms", "p99, ms"));
    results.forEach(
        (title, result) ->
            rows.add(List.of(title, rate(result), millis(result.p50()), millis(result.p99()))));
    return table(rows);
  }

  static String ofComparison(Scorecard ours, List<Scorecard> peers) {
    List<Scorecard> all = Stream.concat(Stream.of(ours), peers.stream()).toList();
    List<List<String>> rates =
        new ArrayList<>(List.of(heading("Calls a second", all, "To the better peer")));
    List<List<String>> latencies =
        new ArrayList<>(List.of(heading("p50 / p99, ms", all, "p99 to the better peer")));
    List<List<String>> costs =
        new ArrayList<>(List.of(heading("Less is better", all, "To the better peer")));
    for (String title : ours.workloads().keySet()) {
      List<Measurement> results =
          all.stream().map(card -> requireNonNull(card.workloads().get(title))).toList();
      rates.add(
          row(
              title,
              results,
              Reports::rate,
              Measurement::callsPerSecond,
              Comparator.naturalOrder()));
      latencies.add(
          row(
              title,
              results,
              result -> millis(result.p50()) + " / " + millis(result.p99()),
              result -> (double) result.p99().toNanos(),
              Comparator.reverseOrder()));
    }
    for (String title : ours.costs().keySet()) {
      List<Double> results =
          all.stream().map(card -> requireNonNull(card.costs().get(title))).toList();
      costs.add(
          row(
              title,
              results,
              cost -> format("%,.1f", cost),
              cost -> cost,
              Comparator.reverseOrder()));
    }
    return Stream.of(rates, latencies, costs)
        .filter(rows -> rows.size() > 1)
        .map(Reports::table)
        .collect(Collectors.joining("\n"));
  }

  private static List<String> heading(String title, List<Scorecard> servers, String ratioTitle) {
    List<String> cells = new ArrayList<>(List.of(title));
    servers.forEach(card -> cells.add(card.server()));
    if (servers.size() > 1) {
      cells.add(ratioTitle);
    }
    return cells;
  }

  /** The first result is ours. The ratio is to the peer whose figure is greatest in that order. */
  private static <T> List<String> row(
      String title,
      List<T> results,
      Function<T, String> text,
      Function<T, Double> figure,
      Comparator<Double> better) {
    List<String> cells = new ArrayList<>(List.of(title));
    results.forEach(result -> cells.add(text.apply(result)));
    results.stream()
        .skip(1)
        .map(figure)
        .max(better)
        .ifPresent(best -> cells.add(format("%.2fx", figure.apply(results.get(0)) / best)));
    return cells;
  }

  private static String rate(Measurement result) {
    String rate = format("%,.0f", result.callsPerSecond());
    return result.failedCalls() == 0 ? rate : rate + " (" + result.failedCalls() + " failed)";
  }

  private static String millis(Duration duration) {
    return format("%.3f", duration.toNanos() / 1e6);
  }

  private static String format(String pattern, double number) {
    return String.format(Locale.ROOT, pattern, number);
  }

  /** The first row is the heading. The first column is text, and the rest are numbers. */
  private static String table(List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(
                column ->
                    rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
            .toArray();
    List<List<String>> ruled = new ArrayList<>(rows);
    ruled.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(column -> "-".repeat(widths[column] - 1) + (column == 0 ? "-" : ":"))
            .toList());
    StringBuilder text = new StringBuilder();
    for (List<String> row : ruled) {
      text.append("| ").append(Strings.padEnd(row.get(0), widths[0], ' '));
      for (int column = 1; column < widths.length; column++) {
        text.append(" | ").append(Strings.padStart(row.get(column), widths[column], ' '));
      }
      text.append(" |\n");
    }
    return text.toString();
  }
}
