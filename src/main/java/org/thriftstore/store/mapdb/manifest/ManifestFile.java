package org.thriftstore.store.mapdb.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.thriftstore.model.OperatorException;
import org.thriftstore.store.mapdb.disk.Checksums;
import org.thriftstore.store.mapdb.disk.DamagedFileException;
import org.thriftstore.store.mapdb.disk.Disk;
import org.thriftstore.store.mapdb.disk.WritableFile;

/**
 * The manifest on disk: a whole one, and the edits since. Nothing can be read without them, so each
 * record is there twice. A copy is a line with the format and a checksum, and a line of JSON.
 */
public record ManifestFile(Disk disk, Path directory) {
  public static final int FORMAT_VERSION = 2;

  private static final String NAME = "thriftstore.manifest";
  private static final Pattern HEADING =
      Pattern.compile("Thriftstore format (\\d{1,9}) (\\d{1,9}) ([0-9a-f]{8})\n");
  private static final Pattern VERSION = Pattern.compile("Thriftstore format (\\d{1,9})\\b");

  /** How the file compares with what was written. A last edit that a crash tore is no damage. */
  public enum State {
    INTACT,
    ONE_COPY_DAMAGED,
    EDITS_LOST;

    public String symptom() {
      return this == EDITS_LOST
          ? "both copies of an edit are unreadable"
          : "one of its two copies is unreadable";
    }
  }

  /** As much of the manifest as is readable. */
  public record Reading(Manifest manifest, State state) {}

  private record Copy(int format, String json) {}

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

  /** The first half of {@link #write}, which gives the size. If it fails, nothing has changed. */
  long writeDraft(Manifest manifest) throws IOException {
    byte[] bytes = frame(ManifestCodec.encode(manifest));
    try (WritableFile file = disk.create(draft())) {
      file.write(0, bytes, 0, bytes.length);
      file.sync();
    } catch (IOException e) {
      disk.delete(draft());
      throw e;
    }
    return bytes.length;
  }

  /** The second half of {@link #write}. If it fails, a restart may find either manifest. */
  void adoptDraft() throws IOException {
    disk.rename(draft(), path());
    disk.syncDirectory(directory);
  }

  /** Makes whatever can be read of it now survive a power cut. */
  public void sync() throws IOException {
    try (WritableFile file = disk.open(path())) {
      file.sync();
    }
    disk.syncDirectory(directory);
  }

  public Manifest read() throws IOException {
    return inspect().manifest();
  }

  public Reading inspect() throws IOException {
    byte[] bytes = disk.readAll(path());
    List<Copy> records = distinctRecords(bytes);
    Manifest whole = records.isEmpty() ? null : ManifestCodec.decodeManifest(records.get(0).json);
    if (whole == null) {
      throw unreadable(bytes);
    }
    List<ManifestEdit> edits =
        records.stream().skip(1).map(copy -> ManifestCodec.decodeEdit(copy.json)).toList();
    Manifest manifest = whole.after(edits);
    if (manifest.progress().generation() != whole.progress().generation() + edits.size()) {
      return new Reading(manifest, State.EDITS_LOST);
    }
    boolean intact = startsWith(bytes, records.subList(0, Math.max(1, edits.size())));
    return new Reading(manifest, intact ? State.INTACT : State.ONE_COPY_DAMAGED);
  }

  private static boolean startsWith(byte[] bytes, List<Copy> records) {
    int position = 0;
    for (Copy record : records) {
      byte[] expected = frame(record.format, record.json);
      int end = position + expected.length;
      if (end > bytes.length
          || !Arrays.equals(bytes, position, end, expected, 0, expected.length)) {
        return false;
      }
      position = end;
    }
    return true;
  }

  private RuntimeException unreadable(byte[] bytes) {
    Matcher version = VERSION.matcher(new String(bytes, ISO_8859_1));
    if (version.lookingAt() && Integer.parseInt(version.group(1)) > FORMAT_VERSION) {
      return new OperatorException(
          "%s is in format %s, which is newer than this release's format %d. Use a newer Thriftstore."
              .formatted(path(), version.group(1), FORMAT_VERSION));
    }
    return new DamagedFileException(path(), "neither of its two copies is readable");
  }

  /** Both copies of a record. */
  static byte[] frame(String json) {
    return frame(FORMAT_VERSION, json);
  }

  private static byte[] frame(int format, String json) {
    byte[] body = json.getBytes(UTF_8);
    String heading =
        "Thriftstore format "
            + format
            + " "
            + body.length
            + " "
            + checksum(format, body, 0, body.length);
    return (heading + "\n" + json + "\n").repeat(2).getBytes(UTF_8);
  }

  private static List<Copy> distinctRecords(byte[] bytes) {
    Set<Copy> records = new LinkedHashSet<>();
    // In ISO 8859-1 a character's index is its byte's.
    for (Matcher heading = HEADING.matcher(new String(bytes, ISO_8859_1)); heading.find(); ) {
      int format = Integer.parseInt(heading.group(1));
      int length = Integer.parseInt(heading.group(2));
      if (format <= FORMAT_VERSION
          && length <= bytes.length - heading.end()
          && checksum(format, bytes, heading.end(), length).equals(heading.group(3))) {
        records.add(new Copy(format, new String(bytes, heading.end(), length, UTF_8)));
      }
    }
    return List.copyOf(records);
  }

  private static String checksum(int format, byte[] bytes, int offset, int length) {
    return HexFormat.of().toHexDigits(Checksums.of(format, bytes, offset, length));
  }
}
