package org.thriftstore.store.mapdb;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Looks at and tampers with a real data directory. */
public final class StoreFiles {
  private StoreFiles() {}

  public static List<Path> endingIn(Path directory, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> file.toString().endsWith(suffix) && !file.toString().endsWith(".lock"))
          .sorted()
          .toList();
    }
  }

  /** A copy of an open store's directory is what {@code kill -9} would leave. */
  public static Path copy(Path from, Path to) throws IOException {
    for (Path file : endingIn(from, "")) {
      Path target = to.resolve(from.relativize(file).toString());
      Files.createDirectories(target.getParent());
      Files.copy(file, target);
    }
    return to;
  }

  public static Map<Path, String> fingerprint(Path directory) throws IOException {
    Map<Path, String> hashes = new TreeMap<>();
    for (Path file : endingIn(directory, "")) {
      hashes.put(file, Hashing.sha256().hashBytes(Files.readAllBytes(file)).toString());
    }
    return hashes;
  }

  public static void flip(Path file, long position, int bits) throws IOException {
    try (RandomAccessFile data = new RandomAccessFile(file.toFile(), "rw")) {
      data.seek(position);
      int old = data.read();
      data.seek(position);
      data.write(old ^ bits);
    }
  }

  /** Where the zeros at the end of a file start. */
  public static int usedLength(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = bytes.length;
    while (length > 0 && bytes[length - 1] == 0) {
      length--;
    }
    return length;
  }
}
