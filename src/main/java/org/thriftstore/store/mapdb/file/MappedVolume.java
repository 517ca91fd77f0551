package org.thriftstore.store.mapdb.file;

import java.io.File;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.mapdb.volume.ByteBufferVol;
import org.thriftstore.store.mapdb.disk.MappedFile;

/** Lets MapDB read a mapped file, which its owner unmaps. */
final class MappedVolume extends ByteBufferVol {
  private final long size;

  MappedVolume(MappedFile file) {
    super(/* readOnly= */ true, MappedFile.REGION_SHIFT, /* cleanerHackEnabled= */ false);
    slices = file.regions().toArray(new ByteBuffer[0]);
    size = file.size();
  }

  @Override
  public long length() {
    return size;
  }

  @Override
  public boolean isReadOnly() {
    return true;
  }

  @Override
  public void ensureAvailable(long offset) {
    throw new UnsupportedOperationException("Data files never change");
  }

  @Override
  public void truncate(long newSize) {
    throw new UnsupportedOperationException("Data files never change");
  }

  @Override
  public @Nullable File getFile() {
    return null;
  }

  @Override
  public boolean getFileLocked() {
    return false;
  }

  @Override
  public void sync() {}

  @Override
  public void close() {}
}
