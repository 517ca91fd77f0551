package org.thriftstore.legacy;

import com.google.common.io.Resources;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** The data directory of a real release, with what that release answered, unpacked for one test. */
public record OldData(Path directory) {
  private static final int BLOCK_BYTES = 64 << 10;

  /** Every archive, such as {@code 2.1.22-killed}. */
  public static List<String> names() throws IOException, URISyntaxException {
    try (Stream<Path> files = Files.list(Path.of(Resources.getResource("old-data").toURI()))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".tar.xz"))
          .map(name -> name.replace(".tar.xz", ""))
          .sorted()
          .toList();
    }
  }

  /** Its configuration is made to name its directories in full, so that any JVM can use it. */
  public static OldData unpack(String name, Path directory) throws IOException {
    try (InputStream packed = Resources.getResource("old-data/" + name + ".tar.xz").openStream();
        TarArchiveInputStream tar = new TarArchiveInputStream(new XZInputStream(packed))) {
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        Path path = entry.resolveIn(directory);
        Files.createDirectories(entry.isDirectory() ? path : path.getParent());
        if (!entry.isDirectory()) {
          writeSparsely(tar, path);
        }
      }
    }
    OldData data = new OldData(directory);
    Files.writeString(
        data.configuration(),
        Files.readString(data.configuration())
            .replaceAll(
                "(?m)(?<=[ >])(?:\\./)?(data|commitlog)(?=$|<)",
                Matcher.quoteReplacement(directory + "/") + "$1"));
    return data;
  }

  /** A commit log segment is mostly zeros. */
  private static void writeSparsely(InputStream in, Path file) throws IOException {
    byte[] zeros = new byte[BLOCK_BYTES];
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      for (byte[] block = in.readNBytes(BLOCK_BYTES);
          block.length > 0;
          block = in.readNBytes(BLOCK_BYTES)) {
        if (Arrays.equals(block, zeros)) {
          out.seek(out.getFilePointer() + BLOCK_BYTES);
        } else {
          out.write(block);
        }
      }
      out.setLength(out.getFilePointer());
    }
  }

  public Path configuration() {
    Path yaml = directory.resolve("cassandra.yaml");
    return Files.exists(yaml) ? yaml : directory.resolve("storage-conf.xml");
  }

  public Path data() {
    return directory.resolve("data");
  }

  /** The folder of one of Fixture's tables that was never dropped, from 1.1 on. */
  public Path folderOf(String table) throws IOException {
    try (Stream<Path> folders = Files.list(data().resolve("Fixture"))) {
      return folders
          .filter(it -> it.getFileName().toString().matches(table + "(-\\w+)?"))
          .findFirst()
          .orElseThrow();
    }
  }

  public Path commitLog() {
    return directory.resolve("commitlog");
  }

  public JsonObject expected() throws IOException {
    return JsonParser.parseString(Files.readString(directory.resolve("expected.json")))
        .getAsJsonObject();
  }

  /** Stands at the time of the answers, when some cells had expired and others had not. */
  public Clock clock() throws IOException {
    return Clock.fixed(
        Instant.ofEpochSecond(expected().get("answered_at").getAsLong()), ZoneOffset.UTC);
  }
}
