package org.thriftstore.store.mapdb.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Ticker;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The machine's file system. One interrupt closes a FileChannel for every thread, so files that
 * stay open are written through RandomAccessFile and synced through AsynchronousFileChannel.
 */
public final class LocalDisk implements Disk {
  private static final String LOCK_PROPERTY_PREFIX = "thriftstore.lock.";

  @Override
  public WritableFile create(Path file) throws IOException {
    Files.deleteIfExists(file);
    Files.createFile(file, ownerOnly(file, "rw-------"));
    return open(file);
  }

  @Override
  public WritableFile forAppends(WritableFile file, Path path) {
    return new BusyLogFile(path, file, Ticker.systemTicker());
  }

  @Override
  public WritableFile open(Path file) throws IOException {
    RandomAccessFile data = new RandomAccessFile(file.toFile(), "rw");
    try {
      return new LocalFile(data, AsynchronousFileChannel.open(file, WRITE));
    } catch (IOException e) {
      data.close();
      throw e;
    }
  }

  @Override
  public MappedFile map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, READ)) {
      return Mappings.map(channel, FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  @Override
  public byte[] readAll(Path file) throws IOException {
    return Files.readAllBytes(file);
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return Files.isDirectory(path);
  }

  @Override
  public long size(Path file) throws IOException {
    return Files.size(file);
  }

  @Override
  public List<Path> list(Path directory) throws IOException {
    if (!Files.exists(directory)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.sorted().toList();
    }
  }

  @Override
  public void createDirectories(Path directory) throws IOException {
    Path parent = directory.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(directory)) {
      createDirectories(parent);
      Files.createDirectories(directory, ownerOnly(directory, "rwx------"));
      syncDirectory(parent);
    }
  }

  @Override
  public void syncDirectory(Path directory) throws IOException {
    if (isUnix(directory)) {
      try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(directory, READ)) {
        channel.force(true);
      }
    }
  }

  @Override
  public void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void link(Path existing, Path link) throws IOException {
    Files.createLink(link, existing);
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.deleteIfExists(path);
  }

  @Override
  public Space space(Path directory) {
    // Unlike a FileStore, this reads no table of mounts.
    File file = directory.toFile();
    return new Space(file.getTotalSpace(), file.getUsableSpace());
  }

  @Override
  public @Nullable Closeable tryLock(Path file) throws IOException {
    // Closing any channel of a file frees this process's lock on it, so a second server in this JVM
    // must be turned away before it opens one. System properties are what all class loaders share.
    Path directory = file.toAbsolutePath().resolveSibling(".").toRealPath();
    String property = LOCK_PROPERTY_PREFIX + directory.resolve(file.getFileName());
    if (System.getProperties().putIfAbsent(property, "held") != null) {
      return null;
    }
    boolean locked = false;
    try {
      FileChannel channel = FileChannel.open(file, CREATE, WRITE);
      try {
        locked = channel.tryLock() != null;
      } finally {
        if (!locked) {
          channel.close();
        }
      }
      return !locked
          ? null
          : () -> {
            channel.close();
            System.clearProperty(property);
          };
    } finally {
      if (!locked) {
        System.clearProperty(property);
      }
    }
  }

  /** Other users of the machine must not read around the server's access rules. */
  private static FileAttribute<?>[] ownerOnly(Path path, String permissions) {
    return isUnix(path)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  private static boolean isUnix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static final class LocalFile implements WritableFile {
    private static final long UNKNOWN = -1;

    private final RandomAccessFile data;
    private final AsynchronousFileChannel syncChannel;

    /** Where the file's pointer is, which saves an append the system call to move it. */
    private long pointer;

    LocalFile(RandomAccessFile data, AsynchronousFileChannel syncChannel) {
      this.data = data;
      this.syncChannel = syncChannel;
    }

    @Override
    public void write(long position, byte[] source, int offset, int length) throws IOException {
      moveTo(position);
      data.write(source, offset, length);
      pointer = position + length;
    }

    @Override
    public byte[] read(long position, int length) throws IOException {
      byte[] bytes = new byte[length];
      moveTo(position);
      data.readFully(bytes);
      return bytes;
    }

    @Override
    public void truncate(long size) throws IOException {
      pointer = UNKNOWN;
      data.setLength(size);
    }

    private void moveTo(long position) throws IOException {
      boolean there = pointer == position;
      pointer = UNKNOWN;
      if (!there) {
        data.seek(position);
      }
    }

    @Override
    public void sync() throws IOException {
      syncChannel.force(false);
    }

    @Override
    public void close() throws IOException {
      try (data) {
        syncChannel.close();
      }
    }
  }
}
