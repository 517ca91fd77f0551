package org.thriftstore.legacy.sstable;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.UnreadableFileException;
import org.thriftstore.model.Bytes;

/**
 * A Data.db that is not compressed, checked by the best that came with it. Before 1.0 nothing did.
 *
 * <pre>
 * CRC.db    from 2.0: int bytes in a chunk, then an int for each chunk; Adler-32 from ka to lb,
 *           otherwise CRC-32
 * Digest.*  from 1.0: text; the SHA-1 of the whole file in hexadecimal or, from ka, its checksum in
 *           decimal
 * </pre>
 */
final class PlainChunks implements BoundedInput.Blocks {
  static final int CHUNK_BYTES = 1 << 16;

  private final SstableName name;
  private final BoundedInput.Blocks blocks;
  private final LongConsumer bytesRead;
  private final Checksum checksum;
  private final @Nullable BoundedInput chunkSums;
  private final @Nullable String digestComponent;
  private final @Nullable MessageDigest sha1;
  private long position;

  PlainChunks(SstableFiles files, OpenFile data, LongConsumer bytesRead) {
    this.bytesRead = bytesRead;
    name = files.name();
    SstableVersion version = name.version();
    checksum = version.isAtLeast("ka") && !version.isAtLeast("ma") ? new Adler32() : new CRC32();
    chunkSums = name.has(SstableName.CRC) ? files.component(SstableName.CRC) : null;
    int chunkBytes = CHUNK_BYTES;
    if (chunkSums != null) {
      chunkBytes = chunkSums.readInt();
      if (chunkBytes <= 0 || chunkBytes > 16 * CHUNK_BYTES) {
        throw chunkSums.damaged("chunks of " + chunkBytes + " bytes");
      }
    }
    digestComponent =
        chunkSums != null
            ? null
            : SstableName.DIGESTS.stream().filter(name::has).findFirst().orElse(null);
    sha1 = digestComponent != null && !version.isAtLeast("ka") ? DigestUtils.getSha1Digest() : null;
    blocks = data.blocks(0, chunkBytes);
  }

  @Override
  public @Nullable Bytes next() {
    Bytes chunk = blocks.next();
    if (chunk == null) {
      checkDigest();
      return null;
    }
    if (sha1 != null) {
      sha1.update(chunk.array(), chunk.offset(), chunk.length());
    } else if (chunkSums != null || digestComponent != null) {
      checksum.update(chunk.array(), chunk.offset(), chunk.length());
    }
    if (chunkSums != null) {
      if (chunkSums.readInt() != (int) checksum.getValue()) {
        throw mismatch("the chunk at byte " + position, SstableName.CRC);
      }
      checksum.reset();
    }
    position += chunk.length();
    bytesRead.accept(chunk.length());
    return chunk;
  }

  private void checkDigest() {
    if (digestComponent == null) {
      return;
    }
    String found =
        sha1 != null ? HexFormat.of().formatHex(sha1.digest()) : Long.toString(checksum.getValue());
    String stated = OpenFile.readAll(name.file(digestComponent)).toUtf8();
    if (!stated.strip().split("\\s", 2)[0].equals(found)) {
      throw mismatch("it", digestComponent);
    }
  }

  private UnreadableFileException mismatch(String what, String component) {
    return new UnreadableFileException(
        name.dataFile(),
        what
            + " fails the checksum in "
            + name.file(component).getFileName()
            + "; one of the two is damaged");
  }
}
