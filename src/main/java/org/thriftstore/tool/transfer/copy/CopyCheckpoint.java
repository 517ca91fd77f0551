package org.thriftstore.tool.transfer.copy;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.schema.Table;
import org.thriftstore.tool.client.PrivateFiles;
import org.thriftstore.tool.transfer.Json;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.Remote;

/**
 * How far a copy has come. With each place it keeps the sum of the fingerprints of the cells up to
 * there, so that a resumed copy can see whether the target still holds exactly those.
 */
final class CopyCheckpoint {
  /**
   * A table's cells up to a place, or all of them.
   *
   * @param last null once the table is finished
   */
  record Mark(PlacedCell.@Nullable Place last, long sum) {
    static final Mark START = new Mark(PlacedCell.Place.START, 0);
  }

  private record Saved(
      @Nullable String copy, @Nullable String family, @Nullable Map<String, List<Mark>> marks) {}

  private final Path file;
  private final String copy;
  private final Map<String, List<Mark>> marks = new TreeMap<>();

  /** Goes on from the file if {@code resume}, and in any case never overwrites another file. */
  CopyCheckpoint(Path file, Remote source, Remote target, boolean resume) throws IOException {
    this.file = file;
    this.copy = source + " to " + target;
    if (!Files.exists(file)) {
      return;
    }
    Saved saved = read();
    if (resume) {
      if (!copy.equals(saved.copy())) {
        throw new OperatorException(file + " belongs to the copy from " + saved.copy());
      }
      marks.putAll(requireNonNullElse(saved.marks(), Map.of()));
    }
  }

  private Saved read() throws IOException {
    Saved saved;
    try {
      saved = Json.GSON.fromJson(Files.readString(file), Saved.class);
    } catch (JsonParseException | CharacterCodingException e) {
      saved = null;
    }
    if (saved == null || saved.copy() == null) {
      throw new OperatorException(
          file + " is not a checkpoint: remove it, or name another file with --checkpoint");
    }
    return saved;
  }

  /** The places at which the table's copy may have stopped. */
  List<Mark> marksOf(Table table) {
    return marks.getOrDefault(table.qualifiedName(), List.of());
  }

  /** A batch is noted before it is sent, with the marks before and after it. */
  void save(Table table, Mark... possible) {
    marks.put(table.qualifiedName(), List.of(possible));
    Path draft = file.resolveSibling(file.getFileName() + ".partial");
    try {
      Files.deleteIfExists(draft);
      PrivateFiles.create(draft);
      Files.writeString(draft, Json.GSON.toJson(new Saved(copy, table.qualifiedName(), marks)));
      Files.move(draft, file, ATOMIC_MOVE);
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot save the checkpoint " + file + ": name another place with --checkpoint", e);
    }
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
  }
}
