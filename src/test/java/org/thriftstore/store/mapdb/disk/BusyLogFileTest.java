package org.thriftstore.store.mapdb.disk;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.intThat;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;

import com.google.common.base.Ticker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.BytesBuilder;

class BusyLogFileTest {
  private static final Path MAPPINGS = Path.of("/proc/self/maps");

  @TempDir Path directory;
  private final Random random = new Random(1);
  private final BytesBuilder expected = new BytesBuilder();
  private long nanos;
  private Path path;
  private WritableFile plain;
  private BusyLogFile file;

  @BeforeEach
  void open() throws IOException {
    assumeTrue(BusyLogFile.SUITABLE_FILE_SYSTEMS.contains(Files.getFileStore(directory).type()));
    path = directory.resolve("log");
    plain = mock(WritableFile.class, delegatesTo(new LocalDisk().create(path)));
    file =
        new BusyLogFile(
            path,
            plain,
            new Ticker() {
              @Override
              public long read() {
                return nanos;
              }
            });
  }

  @AfterEach
  void close() throws IOException {
    if (file != null) {
      file.close();
      assertFalse(isMapped());
    }
  }

  @Test
  void writesOfAnySizeAndPaceAreInTheFileAtOnceWithOnlyZerosAfterThem() throws IOException {
    int mappedRounds = 0;
    for (int round = 0; round < 60; round++) {
      for (int left = random.nextInt(300); left > 0; left--) {
        append(1 + random.nextInt(random.nextInt(20) == 0 ? 40_000 : 900));
      }
      mappedRounds += isMapped() ? 1 : 0;
      assertWhole();
      switch (random.nextInt(5)) {
        case 0 -> file.sync();
        case 1 -> file.truncate(expected.length());
        case 2 -> nanos += BusyLogFile.MOMENT.toNanos();
        default -> {}
      }
    }
    assertTrue(mappedRounds > 5 && mappedRounds < 55, mappedRounds + " rounds");
  }

  @Test
  void aQuietFileIsNeverMapped() throws IOException {
    for (int i = 0; i < 500; i++) {
      nanos += 2 * BusyLogFile.BUSY_INTERVAL.toNanos();
      append(1000);
    }
    assertEquals(expected.length(), Files.size(path));
  }

  @Test
  void aWindowIsNotUsedAfterItsMoment() throws IOException {
    rush();
    nanos += BusyLogFile.MOMENT.toNanos();
    append(10);
    assertFalse(isMapped());
    assertWhole();
  }

  @Test
  void nothingIsMappedDuringASync() throws IOException {
    rush();
    doAnswer(
            call -> {
              for (int i = 0; i < 20; i++) {
                assertFalse(isMapped());
                appendMany(100);
              }
              return null;
            })
        .when(plain)
        .sync();
    file.sync();
    rush();
    assertWhole();
  }

  @Test
  void aDiskTooFullForTheZerosTakesWhatFitsAndThenFailsTheWrite() throws IOException {
    doThrow(new IOException("No space left on device"))
        .when(plain)
        .write(anyLong(), any(), anyInt(), intThat(length -> length > 1000));
    appendMany(500);
    assertFalse(isMapped());
    assertThrows(IOException.class, () -> append(1001));
    assertEquals(expected.length(), Files.size(path));
    assertWhole();
  }

  private void rush() throws IOException {
    for (int i = 0; i < 100 && !isMapped(); i++) {
      appendMany(20);
    }
    assertTrue(isMapped());
  }

  private void appendMany(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      append(1000);
    }
  }

  private void append(int length) throws IOException {
    byte[] source = new byte[3 + length];
    random.nextBytes(source);
    file.write(expected.length(), source, 3, length);
    expected.add(source, 3, length);
  }

  private void assertWhole() throws IOException {
    byte[] found = Files.readAllBytes(path);
    assertTrue(found.length >= expected.length());
    assertArrayEquals(Arrays.copyOf(expected.toArray(), found.length), found);
  }

  private boolean isMapped() throws IOException {
    return Files.readString(MAPPINGS).contains(path.toString());
  }
}
