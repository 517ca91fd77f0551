package org.thriftstore.store.mapdb.backup;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Copies and reads files by their SHA-256. */
final class CheckedCopy {
  private CheckedCopy() {}

  /** Makes a new file, syncs it, and gives the digest of what was read. */
  static String copy(Path from, Path to) throws IOException {
    try (HashingInputStream in =
            new HashingInputStream(Hashing.sha256(), Files.newInputStream(from));
        FileChannel out =
            FileChannel.open(to, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      in.transferTo(Channels.newOutputStream(out));
      out.force(true);
      return in.hash().toString();
    }
  }

  static String digestOf(Path file) throws IOException {
    return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
  }
}
