package org.thriftstore.store.mapdb.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.disk.Checksums;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.WritableFile;

/**
 * The manifest on disk, replaced by a rename. Nothing can be read without it, so the file holds it
 * twice: each copy is a line with the format version and a checksum, and a line of JSON.
 */
public record ManifestFile(Disk disk, Path directory) {
  public static final int FORMAT_VERSION = 1;

  private static final String NAME = "thriftstore.manifest";
  private static final Pattern HEADING =
      Pattern.compile("Thriftstore format (\\d{1,9}) (\\d{1,9}) ([0-9a-f]{8})\n");
  private static final Pattern VERSION = Pattern.compile("Thriftstore format (\\d{1,9})\\b");

  public Path path() {
    return directory.resolve(NAME);
  }

  private Path draft() {
    return directory.resolve(NAME + ".new");
  }

  public boolean exists() {
    return disk.exists(path());
  }

  public void write(Manifest manifest) throws IOException {
    writeDraft(manifest);
    adoptDraft();
  }

  /** The first half of {@link #write}. If it fails, the manifest is the old one. */
  public void writeDraft(Manifest manifest) throws IOException {
    byte[] bytes = encode(manifest.toJson());
    try (WritableFile file = disk.create(draft())) {
      file.write(0, bytes, 0, bytes.length);
      file.sync();
    }
  }

  /** The second half of {@link #write}. If it fails, a restart may find either manifest. */
  public void adoptDraft() throws IOException {
    disk.rename(draft(), path());
    disk.syncDirectory(directory);
  }

  /** Whether the file is exactly what was written. */
  public boolean isIntact() throws IOException {
    byte[] bytes = disk.readAll(path());
    List<String> copies = intactCopies(bytes);
    return !copies.isEmpty() && Arrays.equals(bytes, encode(copies.get(0)));
  }

  /** Reads an intact copy. */
  public Manifest read() throws IOException {
    byte[] bytes = disk.readAll(path());
    List<String> copies = intactCopies(bytes);
    if (!copies.isEmpty()) {
      return Manifest.fromJson(copies.get(0));
    }
    Matcher version = VERSION.matcher(new String(bytes, ISO_8859_1));
    if (version.lookingAt() && Integer.parseInt(version.group(1)) > FORMAT_VERSION) {
      throw new OperatorException(
          path()
              + " is in format "
              + version.group(1)
              + ", which is newer than this release's format "
              + FORMAT_VERSION
              + ". Use a newer Thriftstore.");
    }
    throw new DamagedFileException(path(), "neither of its two copies is readable");
  }

  private static byte[] encode(String json) {
    byte[] body = json.getBytes(UTF_8);
    String heading =
        "Thriftstore format "
            + FORMAT_VERSION
            + " "
            + body.length
            + " "
            + checksum(body, 0, body.length);
    return (heading + "\n" + json + "\n").repeat(2).getBytes(UTF_8);
  }

  private static List<String> intactCopies(byte[] bytes) {
    List<String> copies = new ArrayList<>();
    // In ISO 8859-1 a character's index is its byte's.
    for (Matcher heading = HEADING.matcher(new String(bytes, ISO_8859_1)); heading.find(); ) {
      int length = Integer.parseInt(heading.group(2));
      if (Integer.parseInt(heading.group(1)) == FORMAT_VERSION
          && length <= bytes.length - heading.end()
          && checksum(bytes, heading.end(), length).equals(heading.group(3))) {
        copies.add(new String(bytes, heading.end(), length, UTF_8));
      }
    }
    return copies;
  }

  private static String checksum(byte[] bytes, int offset, int length) {
    return HexFormat.of().toHexDigits(Checksums.of(FORMAT_VERSION, bytes, offset, length));
  }
}
