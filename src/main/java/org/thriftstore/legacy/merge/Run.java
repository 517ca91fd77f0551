package org.thriftstore.legacy.merge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.thriftstore.legacy.encoding.BoundedInput;
import org.thriftstore.legacy.encoding.ChunkCodec;
import org.thriftstore.legacy.encoding.OpenFile;
import org.thriftstore.legacy.stream.Atom;
import org.thriftstore.legacy.stream.DeletionTime;
import org.thriftstore.legacy.stream.Piece;
import org.thriftstore.legacy.stream.PieceSource;
import org.thriftstore.legacy.stream.PieceStream;
import org.thriftstore.legacy.stream.RowHead;
import org.thriftstore.legacy.stream.Shards;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.Token;

/**
 * Ordered rows in a scratch file, which {@link RunWriter} describes. They were checked before they
 * were written.
 */
record Run(Path file, long sizeBytes) implements PieceSource {
  @Override
  public long bufferBytes() {
    return 3L * RunWriter.BLOCK_BYTES;
  }

  @Override
  public PieceStream open(LongConsumer bytesRead) {
    OpenFile opened = new OpenFile(file);
    BoundedInput packed = opened.input(0, RunWriter.BLOCK_BYTES);
    byte[] buffer = new byte[RunWriter.BLOCK_BYTES];
    BoundedInput.Blocks blocks =
        () -> {
          int length = packed.readInt();
          Bytes block = packed.readBytes(Math.abs(length));
          bytesRead.accept(Integer.BYTES + block.length());
          return length < 0 ? block : ChunkCodec.LZ4.unpack(block, buffer);
        };
    return new RunReader(opened, new BoundedInput(file, blocks, Long.MAX_VALUE));
  }

  void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new OperatorException("Cannot delete the scratch file " + file + ": " + e, e);
    }
  }

  private record RunReader(OpenFile file, BoundedInput in) implements PieceStream {
    @Override
    public @Nullable RowHead nextRow() {
      return in.readUnsignedByte() == RunWriter.END
          ? null
          : new RowHead(new Token(in.readWithIntLength()), in.readWithIntLength(), deletion());
    }

    @Override
    public @Nullable Piece nextPiece() {
      int kind = in.readUnsignedByte();
      if (kind == RunWriter.END) {
        return null;
      }
      Bytes name = in.readWithIntLength();
      return switch (kind) {
        case RunWriter.VALUE ->
            new Atom.Value(
                name, in.readWithIntLength(), in.readLong(), in.readInt(), in.readLong());
        case RunWriter.COUNTER -> new Atom.Counter(name, shards(), in.readLong(), in.readLong());
        case RunWriter.TOMBSTONE -> new Atom.Tombstone(name, in.readLong(), in.readLong());
        default -> new Atom.Boundary(name, kind == RunWriter.AFTER, deletion());
      };
    }

    private DeletionTime deletion() {
      return new DeletionTime(in.readLong(), in.readLong());
    }

    private Shards shards() {
      List<Shards.Shard> parts = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        parts.add(
            new Shards.Shard(
                in.readWithIntLength(),
                in.readLong(),
                in.readLong(),
                Shards.Scope.valueOf(in.readWithIntLength().toUtf8())));
      }
      return new Shards(parts);
    }

    @Override
    public void close() {
      file.close();
    }
  }
}
