package org.thriftstore.store.mapdb.disk;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.collect.Sets;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.thriftstore.model.Bytes;

/**
 * A file system in memory that can lose power, fill up and fail. A power cut keeps what was synced
 * and a random part of the rest: any of a directory's changes, and any of a file's sectors.
 */
public final class SimulatedDisk implements Disk {
  private static final int SECTOR_BYTES = 512;

  /** Sees each step that changes the disk before it happens, and may make it fail. */
  public interface Fault {
    void before(String operation, Path path) throws IOException;
  }

  private sealed interface Node permits Directory, File {}

  private static final class Directory implements Node {
    final Map<String, Node> entries = new TreeMap<>();
    final Map<String, Node> synced = new TreeMap<>();
    final List<Consumer<Map<String, Node>>> unsynced = new ArrayList<>();

    void change(Consumer<Map<String, Node>> change) {
      change.accept(entries);
      unsynced.add(change);
    }
  }

  private record Write(int position, Bytes bytes) {}

  private static final class Content {
    byte[] bytes = new byte[0];
    int size;

    void resize(int newSize) {
      if (newSize > bytes.length) {
        bytes = Arrays.copyOf(bytes, Math.max(newSize, 2 * bytes.length));
      }
      Arrays.fill(bytes, Math.min(size, newSize), size, (byte) 0);
      size = newSize;
    }

    void write(int position, byte[] source, int offset, int length) {
      resize(Math.max(size, position + length));
      System.arraycopy(source, offset, bytes, position, length);
    }
  }

  private static final class File implements Node {
    final Content current = new Content();
    final Content synced = new Content();
    final List<Write> unsynced = new ArrayList<>();
  }

  private final Directory root;
  private final Set<Path> locks = new HashSet<>();
  private final Map<Object, File> mappings = new HashMap<>();
  private final List<String> misuses = new ArrayList<>();
  private final Set<OpenFile> openFiles = new HashSet<>();
  private long capacity = Long.MAX_VALUE;
  private long bytesWrittenBesideTheLog;
  private Fault fault = (operation, path) -> {};

  public SimulatedDisk() {
    this(new Directory());
  }

  private SimulatedDisk(Directory root) {
    this.root = root;
  }

  public synchronized void setFault(Fault newFault) {
    fault = newFault;
  }

  /** A write that would take the files past this size fails. */
  public synchronized void setCapacity(long bytes) {
    capacity = bytes;
  }

  public synchronized long bytesWrittenBesideTheLog() {
    return bytesWrittenBesideTheLog;
  }

  /** Call it when every store is closed. It fails if a file was freed too soon, or never. */
  public synchronized void assertUsedRightly() {
    assertEquals(List.of(), misuses);
    assertEquals(0, mappings.size(), "files that are still mapped");
    assertEquals(List.of(), openFiles.stream().map(open -> open.path).toList(), "still open");
  }

  /** The disk as it might be after losing power now. */
  public synchronized SimulatedDisk afterPowerCut(Random random) {
    return new SimulatedDisk((Directory) survivor(root, random, new IdentityHashMap<>()));
  }

  /** The disk as it would be if the process were killed now: with all that was written. */
  public SimulatedDisk afterKill() {
    return afterPowerCut(
        new Random() {
          private static final long serialVersionUID = 1;

          @Override
          public int nextInt(int bound) {
            return bound - 1;
          }
        });
  }

  private static Node survivor(Node node, Random random, IdentityHashMap<Node, Node> done) {
    if (!done.containsKey(node)) {
      double kept = random.nextInt(3) / 2.0;
      done.put(
          node,
          node instanceof File file
              ? survivor(file, random, kept)
              : survivor((Directory) node, random, kept, done));
    }
    return done.get(node);
  }

  private static Directory survivor(
      Directory directory, Random random, double kept, IdentityHashMap<Node, Node> done) {
    Map<String, Node> entries = new TreeMap<>(directory.synced);
    directory.unsynced.stream()
        .filter(change -> random.nextDouble() < kept)
        .forEach(change -> change.accept(entries));
    Directory survivor = new Directory();
    entries.forEach((name, entry) -> survivor.entries.put(name, survivor(entry, random, done)));
    survivor.synced.putAll(survivor.entries);
    return survivor;
  }

  private static File survivor(File file, Random random, double kept) {
    File survivor = new File();
    Content content = survivor.current;
    content.write(0, file.synced.bytes, 0, file.synced.size);
    // A sector is written whole, as it stood at some moment: once it misses a write, it misses the
    // rest.
    Set<Integer> staleSectors = new HashSet<>();
    for (Write write : file.unsynced) {
      for (int done = 0; done < write.bytes.length(); ) {
        int position = write.position + done;
        int length = Math.min(write.bytes.length() - done, SECTOR_BYTES - position % SECTOR_BYTES);
        if (random.nextDouble() >= kept) {
          staleSectors.add(position / SECTOR_BYTES);
        } else if (!staleSectors.contains(position / SECTOR_BYTES)) {
          content.write(position, write.bytes.array(), done, length);
        }
        done += length;
      }
    }
    survivor.synced.write(0, content.bytes, 0, content.size);
    return survivor;
  }

  @Override
  public synchronized WritableFile create(Path path) throws IOException {
    fault.before("create", path);
    File file = new File();
    parentOf(path).change(entries -> entries.put(nameOf(path), file));
    return new OpenFile(path, file);
  }

  @Override
  public synchronized WritableFile open(Path path) throws IOException {
    return new OpenFile(path, (File) existing(path));
  }

  private final class OpenFile implements WritableFile {
    private final Path path;
    private final File file;

    OpenFile(Path path, File file) {
      this.path = path;
      this.file = file;
      openFiles.add(this);
    }

    @Override
    public void write(long position, byte[] source, int offset, int length) throws IOException {
      synchronized (SimulatedDisk.this) {
        long growth = position + length - file.current.size;
        if (growth > 0 && capacity != Long.MAX_VALUE && growth > capacity - usedBytes()) {
          throw new IOException("No space left on device");
        }
        bytesWrittenBesideTheLog += path.toString().endsWith(".log") ? 0 : length;
        int written = length / 2;
        try {
          fault.before("write", path);
          written = length;
        } finally {
          file.current.write((int) position, source, offset, written);
          file.unsynced.add(
              new Write(
                  (int) position,
                  Bytes.wrap(Arrays.copyOfRange(source, offset, offset + written))));
        }
      }
    }

    @Override
    public byte[] read(long position, int length) {
      synchronized (SimulatedDisk.this) {
        return Arrays.copyOfRange(file.current.bytes, (int) position, (int) position + length);
      }
    }

    @Override
    public void truncate(long size) throws IOException {
      synchronized (SimulatedDisk.this) {
        fault.before("truncate", path);
        file.current.resize((int) size);
        file.synced.resize(Math.min(file.synced.size, (int) size));
        file.unsynced.removeIf(write -> write.position >= size);
      }
    }

    @Override
    public void sync() throws IOException {
      synchronized (SimulatedDisk.this) {
        try {
          fault.before("sync", path);
          file.unsynced.forEach(
              write ->
                  file.synced.write(write.position, write.bytes.array(), 0, write.bytes.length()));
        } finally {
          // As on Linux, a sync that fails gives the pages up, and the next one reports success.
          file.unsynced.clear();
        }
      }
    }

    @Override
    public void close() {
      synchronized (SimulatedDisk.this) {
        openFiles.remove(this);
      }
    }
  }

  @Override
  public synchronized MappedFile map(Path path) throws IOException {
    byte[] bytes = readAll(path);
    Object mapping = new Object();
    mappings.put(mapping, (File) existing(path));
    return new MappedFile(
        List.of(ByteBuffer.wrap(bytes)), bytes.length, () -> unmap(mapping, bytes));
  }

  /**
   * A real read of what was unmapped may crash, so here it finds nothing that passes a checksum.
   */
  private synchronized void unmap(Object mapping, byte[] bytes) {
    mappings.remove(mapping);
    Arrays.fill(bytes, (byte) 0xDD);
  }

  @Override
  public synchronized byte[] readAll(Path path) throws IOException {
    if (!exists(path) && path.toString().endsWith(".data")) {
      misuses.add(path + " was read after it was deleted");
    }
    Content content = ((File) existing(path)).current;
    return Arrays.copyOf(content.bytes, content.size);
  }

  @Override
  public synchronized boolean exists(Path path) {
    return find(path) != null;
  }

  @Override
  public synchronized boolean isDirectory(Path path) {
    return find(path) instanceof Directory;
  }

  @Override
  public synchronized long size(Path path) throws IOException {
    return ((File) existing(path)).current.size;
  }

  @Override
  public synchronized List<Path> list(Path path) {
    return find(path) instanceof Directory directory
        ? directory.entries.keySet().stream().map(path::resolve).toList()
        : List.of();
  }

  @Override
  public synchronized void createDirectories(Path path) throws IOException {
    if (!exists(path)) {
      createDirectories(path.getParent());
      fault.before("create", path);
      Directory directory = new Directory();
      parentOf(path).change(entries -> entries.put(nameOf(path), directory));
      syncDirectory(path.getParent());
    }
  }

  @Override
  public synchronized void syncDirectory(Path path) throws IOException {
    fault.before("syncDirectory", path);
    Directory directory = (Directory) existing(path);
    directory.unsynced.forEach(change -> change.accept(directory.synced));
    directory.unsynced.clear();
  }

  @Override
  public synchronized void rename(Path from, Path to) throws IOException {
    fault.before("rename", to);
    Node node = existing(from);
    parentOf(to)
        .change(
            entries -> {
              entries.remove(nameOf(from));
              entries.put(nameOf(to), node);
            });
  }

  @Override
  public synchronized void link(Path existing, Path link) throws IOException {
    fault.before("link", link);
    Node node = existing(existing);
    parentOf(link).change(entries -> entries.put(nameOf(link), node));
  }

  @Override
  public synchronized void delete(Path path) throws IOException {
    if (exists(path)) {
      fault.before("delete", path);
      if (mappings.containsValue(find(path)) && !path.toString().contains("snapshots")) {
        misuses.add(path + " was deleted while it was mapped");
      }
      parentOf(path).change(entries -> entries.remove(nameOf(path)));
    }
  }

  @Override
  public synchronized Space space(Path directory) {
    return capacity == Long.MAX_VALUE
        ? new Space(0, 0)
        : new Space(capacity, Math.max(0, capacity - usedBytes()));
  }

  /** What the files take that have a name or a mapping. */
  public synchronized long usedBytes() {
    Set<File> files = Sets.newIdentityHashSet();
    mappings.values().forEach(files::add);
    collect(root, files);
    return files.stream().mapToLong(file -> file.current.size).sum();
  }

  private static void collect(Node node, Set<File> files) {
    if (node instanceof Directory directory) {
      directory.entries.values().forEach(entry -> collect(entry, files));
    } else {
      files.add((File) node);
    }
  }

  @Override
  public synchronized Closeable tryLock(Path path) {
    return locks.add(path) ? () -> unlock(path) : null;
  }

  private synchronized void unlock(Path path) {
    locks.remove(path);
  }

  private Node find(Path path) {
    Node node = root;
    for (Path name : path) {
      node = node instanceof Directory directory ? directory.entries.get(name.toString()) : null;
    }
    return node;
  }

  private Node existing(Path path) throws IOException {
    Node node = find(path);
    if (node == null) {
      throw new NoSuchFileException(path.toString());
    }
    return node;
  }

  private Directory parentOf(Path path) throws IOException {
    return (Directory) existing(path.getParent());
  }

  private static String nameOf(Path path) {
    return path.getFileName().toString();
  }
}
