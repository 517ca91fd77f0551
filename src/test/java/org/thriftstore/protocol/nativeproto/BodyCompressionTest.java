package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestMemory;

class BodyCompressionTest {
  private static final int LIMIT = 1 << 20;
  private static final RequestMemory FREE = RequestMemory.UNBOUNDED;

  private static final RequestMemory NONE =
      new RequestMemory() {
        @Override
        public void take(long bytes) {
          throw new AssertionError("took " + bytes + " bytes");
        }

        @Override
        public long headroomBytes() {
          return 0;
        }
      };

  @ParameterizedTest
  @EnumSource
  void aBodyMayUnpackToTheLimitAndNoFurther(BodyCompression compression) {
    for (int size : List.of(0, 1, LIMIT)) {
      Bytes plain = Bytes.wrap(new byte[size]);
      assertEquals(plain, compression.unpack(compression.pack(plain, FREE), LIMIT, FREE));
    }
    Bytes bomb = compression.pack(Bytes.wrap(new byte[LIMIT + 1]), FREE);
    assertEquals(
        RequestException.Kind.OVER_LIMIT,
        assertThrows(RequestException.class, () -> compression.unpack(bomb, LIMIT, NONE)).kind());
  }

  @ParameterizedTest
  @EnumSource
  void aFewBytesThatClaimManyTakeNoMemory(BodyCompression compression) {
    Bytes claim = compression.pack(Bytes.wrap(new byte[LIMIT]), FREE).slice(0, 8);
    assertThrows(ProtocolViolation.class, () -> compression.unpack(claim, LIMIT, NONE));
  }

  @ParameterizedTest
  @EnumSource
  void damageIsNeverAnInternalError(BodyCompression compression) {
    Random random = new Random(1);
    Bytes packed = compression.pack(Bytes.utf8("SELECT * FROM t WHERE k = ?".repeat(20)), FREE);
    int refused = 0;
    for (int round = 0; round < 20_000; round++) {
      byte[] damaged = packed.toArray();
      for (int flips = 1 + random.nextInt(5); flips > 0; flips--) {
        damaged[random.nextInt(random.nextBoolean() ? 5 : damaged.length)] =
            (byte) random.nextInt();
      }
      int length = random.nextBoolean() ? damaged.length : random.nextInt(damaged.length);
      try {
        compression.unpack(Bytes.wrap(Arrays.copyOf(damaged, length)), LIMIT, FREE);
      } catch (ProtocolViolation | RequestException expected) {
        refused++;
      }
    }
    assertTrue(refused > 10_000);
  }
}
