package org.thriftstore.legacy.sstable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.legacy.merge.Merge;
import org.thriftstore.legacy.stream.OldTable;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.ReleaseLine;
import org.thriftstore.legacy.stream.RowStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;

/** Merges large files in a JVM of 256 MB, and prints how long that took. */
@Tag("soak")
@Timeout(900)
class LargeSstablesTest {
  @ParameterizedTest
  @CsvSource({
    "1, 1000000, 10, 100, true",
    "2, 1, 10000000, 4, true",
    "1000, 1000, 1, 1000, true",
    "1, 300000, 10, 100, false"
  })
  void theHeapDoesNotGrowWithTheFiles(
      int files, int rows, int cells, int valueBytes, boolean ordered, @TempDir Path directory)
      throws Exception {
    for (int file = 1; file <= files; file++) {
      // Every other file has the same keys as the one before.
      int offset = (file - 1) / 2;
      Iterable<Bytes> keys =
          () ->
              IntStream.range(0, rows)
                  .mapToObj(
                      row -> Bytes.ofLong((long) (ordered ? row : rows - row) * files + offset))
                  .iterator();
      MadeSstable.ofCassandra20(directory, file, keys, cells, valueBytes);
    }
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process merge =
        new ProcessBuilder(
                java,
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                directory.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(merge.getInputStream().readAllBytes(), UTF_8);
    System.out.print(output);
    assertTrue(output.contains((long) (files + 1) / 2 * rows * cells + " cells from"), output);
  }

  public static void main(String[] arguments) {
    Path directory = Path.of(arguments[0]);
    OldTable table =
        new OldTable(
            Table.builder("ks", "t").comparator(Types.LONG).build(),
            Partitioners.BYTE_ORDERED,
            ReleaseLine.V2_0);
    List<PieceSource> sources =
        LiveSstables.among(SstableName.in(directory), false, Set.of()).stream()
            .map(it -> it.rows(table))
            .toList();
    long cells = 0;
    try (RowStream rows =
        new Merge(table, directory.resolve("scratch"), 0, bytes -> {}).rows(List.of(sources))) {
      while (rows.nextRow() != null) {
        while (rows.nextAtom() != null) {
          cells++;
        }
      }
    }
    System.out.printf(
        "%d cells from %d files in %s of CPU%n",
        cells, sources.size(), ProcessHandle.current().info().totalCpuDuration().orElseThrow());
  }
}
