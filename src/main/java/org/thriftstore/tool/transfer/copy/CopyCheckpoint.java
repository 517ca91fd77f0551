package org.thriftstore.tool.transfer.copy;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.tool.transfer.Json;
import org.thriftstore.tool.transfer.PlacedCell;
import org.thriftstore.tool.transfer.remote.Remote;
import org.thriftstore.tool.transfer.remote.TableScanner.Position;

/** How far a copy has come. It is saved after the target has taken each batch. */
final class CopyCheckpoint {
  private record Saved(
      @Nullable String copy,
      @Nullable Set<String> finished,
      @Nullable String family,
      @Nullable Position position) {}

  private final Path file;
  private final String copy;
  private final Set<String> finished = new TreeSet<>();
  private @Nullable String family;
  private @Nullable Position position;

  CopyCheckpoint(Path file, Remote source, Remote target) {
    this.file = file;
    this.copy = source + " to " + target;
  }

  boolean exists() {
    return Files.exists(file);
  }

  private Saved read() throws IOException {
    Saved saved;
    try {
      saved = Json.GSON.fromJson(Files.readString(file), Saved.class);
    } catch (JsonParseException | CharacterCodingException e) {
      saved = null;
    }
    if (saved == null || saved.copy() == null || saved.finished() == null) {
      throw new OperatorException(
          file + " is not a checkpoint: remove it, or name another file with --checkpoint");
    }
    return saved;
  }

  /** Goes on from the file if {@code resume}, and in any case never overwrites another file. */
  void open(boolean resume) throws IOException {
    if (!exists()) {
      return;
    }
    Saved saved = read();
    if (resume) {
      if (!copy.equals(saved.copy())) {
        throw new OperatorException(file + " belongs to the copy from " + saved.copy());
      }
      finished.addAll(requireNonNull(saved.finished()));
      family = saved.family();
      position = saved.position();
    }
  }

  /** Starts a family afresh, since the target has lost it. */
  void forget(String name) {
    finished.remove(name);
    if (name.equals(family)) {
      position = null;
    }
    save();
  }

  boolean isFinished(String name) {
    return finished.contains(name);
  }

  @Nullable Position positionIn(String name) {
    return name.equals(family) ? position : null;
  }

  void reach(String name, PlacedCell last) {
    family = name;
    position = new Position(last.key(), last.outerName());
    save();
  }

  void finish(String name) {
    finished.add(name);
    save();
  }

  void delete() throws IOException {
    Files.deleteIfExists(file);
  }

  private void save() {
    Path draft = file.resolveSibling(file.getFileName() + ".partial");
    try {
      Files.writeString(draft, Json.GSON.toJson(new Saved(copy, finished, family, position)));
      Files.move(draft, file, ATOMIC_MOVE);
    } catch (IOException e) {
      throw new OperatorException(
          "Cannot save the checkpoint " + file + ": name another place with --checkpoint", e);
    }
  }
}
