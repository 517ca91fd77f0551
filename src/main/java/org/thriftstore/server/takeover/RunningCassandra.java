package org.thriftstore.server.takeover;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.thriftstore.legacy.node.FolderWalk;
import org.thriftstore.model.OperatorException;

/**
 * Finds a Cassandra that still runs on some files. It takes no lock, so the processes must tell.
 */
final class RunningCassandra {
  private RunningCassandra() {}

  /**
   * Checks the data files and commit log segments of a node.
   *
   * @throws OperatorException with the process and the choices
   */
  static void refuse(List<Path> files) throws IOException {
    Set<Path> folders = new HashSet<>();
    for (Path folder : files.stream().map(file -> file.resolveSibling("")).distinct().toList()) {
      folders.add(folder.toRealPath());
    }
    for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
      if (!process.equals(ProcessHandle.current()) && uses(process, folders, files)) {
        throw new OperatorException(
            ("Cassandra is still running on these files, as process %d. Stop it, best after `nodetool drain`,"
                    + " and try again. To move while it runs, start with --data-dir on a new directory and use `thriftstore copy`.")
                .formatted(process.pid()));
      }
    }
  }

  private static boolean uses(ProcessHandle process, Set<Path> folders, List<Path> files) {
    Path details = Path.of("/proc", Long.toString(process.pid()));
    try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(details.resolve("fd"))) {
      for (Path descriptor : descriptors) {
        try {
          Path file = Files.readSymbolicLink(descriptor);
          // A backup may read the files meanwhile.
          if (folders.contains(file.getParent())
              && (isForWriting(descriptor) || isCassandra(process))) {
            return true;
          }
        } catch (NoSuchFileException e) {
          // It has just been closed.
        }
      }
      return false;
    } catch (IOException | DirectoryIteratorException hidden) {
      return isCassandra(process) && files.stream().anyMatch(file -> hasWritten(process, file));
    }
  }

  private static boolean isForWriting(Path descriptor) throws IOException {
    return Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
        .contains(PosixFilePermission.OWNER_WRITE);
  }

  /** Linux gives Java only the start of a long command line, and Cassandra's class comes last. */
  private static boolean isCassandra(ProcessHandle process) {
    String command;
    try {
      command =
          Files.readString(
              Path.of("/proc", Long.toString(process.pid()), "cmdline"),
              StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      command = process.info().commandLine().orElse("");
    }
    return command.contains("CassandraDaemon");
  }

  /** For a process whose open files cannot be seen: its user has written the log since it began. */
  private static boolean hasWritten(ProcessHandle process, Path file) {
    try {
      return FolderWalk.isSegment(file)
          && process.info().user().equals(Optional.of(Files.getOwner(file).getName()))
          && Files.getLastModifiedTime(file)
              .toInstant()
              .isAfter(process.info().startInstant().orElse(Instant.MAX));
    } catch (IOException e) {
      return false;
    }
  }
}
