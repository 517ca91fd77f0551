package org.thriftstore.store.mapdb;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.thriftstore.store.mapdb.disk.SimulatedDisk;

/** Takes the surviving disk at some step, and fails every step from then on. */
final class Cut implements SimulatedDisk.Fault {
  private final SimulatedDisk disk;
  private final Random random;
  private int stepsLeft;
  private volatile boolean overQuota;
  private volatile String step;
  private volatile SimulatedDisk survivor;

  Cut(SimulatedDisk disk, int steps, Random random) {
    this.disk = disk;
    this.stepsLeft = steps;
    this.random = random;
    disk.setFault(this);
  }

  boolean happened() {
    return survivor != null;
  }

  SimulatedDisk survivor() {
    return survivor;
  }

  /** The operation that was cut, and its file's extension. */
  String step() {
    return step;
  }

  /** Makes every write fail, though the disk shows free space. */
  void setOverQuota(boolean over) {
    overQuota = over;
  }

  @Override
  public void before(String operation, Path path) throws IOException {
    if (stepsLeft-- == 0) {
      step = operation + " " + path.toString().replaceAll(".*/(?:[^/]*(\\.[a-z]+)|[^/]*)$", "$1");
      survivor = disk.afterPowerCut(random);
    }
    if (happened()) {
      throw new IOException("no power");
    }
    if (overQuota && operation.equals("write")) {
      throw new IOException("Disk quota exceeded");
    }
  }
}
