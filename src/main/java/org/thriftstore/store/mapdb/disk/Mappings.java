package org.thriftstore.store.mapdb.disk;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.util.ArrayList;
import java.util.List;

/**
 * Maps files so that they can be unmapped. Left to the garbage collector, a mapping holds its
 * file's space, and one of the process's 65,530 mappings, for as long as the heap has room.
 *
 * <p>JDK 22 added arenas for this. Before it the only way is Unsafe, of which later JDKs warn.
 */
final class Mappings {
  private static final int FIRST_JDK_WITH_ARENAS = 22;

  private interface Region {
    ByteBuffer map(long start, long length) throws IOException, ReflectiveOperationException;
  }

  private Mappings() {}

  /** Maps so many bytes from a position on. */
  static MappedFile map(FileChannel channel, MapMode mode, long from, long size)
      throws IOException {
    try {
      return Runtime.version().feature() >= FIRST_JDK_WITH_ARENAS
          ? mapInArena(channel, mode, from, size)
          : mapWithCleaner(channel, mode, from, size);
    } catch (InvocationTargetException e) {
      Throwables.throwIfInstanceOf(e.getTargetException(), IOException.class);
      throw new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static MappedFile mapInArena(FileChannel channel, MapMode mode, long from, long size)
      throws IOException, ReflectiveOperationException {
    Class<?> arenaType = Class.forName("java.lang.foreign.Arena");
    Method map =
        FileChannel.class.getMethod("map", MapMode.class, long.class, long.class, arenaType);
    Method asBuffer = map.getReturnType().getMethod("asByteBuffer");
    Method close = arenaType.getMethod("close");
    Object arena = arenaType.getMethod("ofShared").invoke(null);
    List<ByteBuffer> regions =
        regions(
            size,
            (start, length) ->
                (ByteBuffer)
                    asBuffer.invoke(map.invoke(channel, mode, from + start, length, arena)));
    return new MappedFile(regions, size, () -> call(close, arena));
  }

  private static MappedFile mapWithCleaner(FileChannel channel, MapMode mode, long from, long size)
      throws IOException, ReflectiveOperationException {
    Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Method clean = instance.getType().getMethod("invokeCleaner", ByteBuffer.class);
    List<ByteBuffer> regions =
        regions(size, (start, length) -> channel.map(mode, from + start, length));
    return new MappedFile(
        regions, size, () -> regions.forEach(region -> call(clean, unsafe, region)));
  }

  private static List<ByteBuffer> regions(long size, Region region)
      throws IOException, ReflectiveOperationException {
    List<ByteBuffer> regions = new ArrayList<>();
    for (long start = 0; start < size; start += MappedFile.REGION_BYTES) {
      regions.add(region.map(start, Math.min(MappedFile.REGION_BYTES, size - start)));
    }
    return regions;
  }

  private static void call(Method method, Object target, Object... arguments) {
    try {
      method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot unmap a file", e);
    }
  }
}
