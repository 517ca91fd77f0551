package org.thriftstore.protocol.thrift.transport;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.model.Bytes;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.SampleCalls;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.protocol.thrift.wire.struct.KsDef;
import org.thriftstore.protocol.thrift.wire.struct.Mutation;
import org.thriftstore.server.ChildServer;
import org.thriftstore.tool.client.ThriftClient;

/** Sends random, damaged and oversized calls to a real server that has a 128 MB heap. */
class DecoderFuzzTest {
  private static final int CALLS = Integer.getInteger("fuzz.calls", 5000);
  private static final int SEED = Integer.getInteger("fuzz.seed", 1);
  private static final int CALLS_PER_SCHEMA = 1000;
  private static final int MEBIBYTE = 1 << 20;
  private static final int[] TELLING_WORDS = {
    -1, 0, 255, 1 << 20, 200 * MEBIBYTE, Integer.MAX_VALUE, Integer.MIN_VALUE
  };

  @TempDir static Path directory;
  private static ChildServer server;

  private final Random random = new Random(SEED);
  private final Map<Generation, SampleCalls> samples = new EnumMap<>(Generation.class);

  private record Sample(String name, Bytes arguments) {
    byte[] encodeFor(RawConnection connection, int sequence) {
      return connection.encode(
          name, sequence, sequence % 2 == 0, out -> out.writeEncoded(arguments));
    }
  }

  @BeforeAll
  static void start() throws IOException {
    server =
        ChildServer.start(
            directory,
            "<Storage/>",
            List.of("-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"));
  }

  @AfterAll
  static void stop() {
    server.kill();
  }

  @BeforeEach
  void prepare() throws IOException {
    for (Generation generation : Generation.values()) {
      samples.put(generation, new PlausibleCalls(generation, random));
    }
    resetSchema();
  }

  @AfterEach
  void theServerStillAnswersAndLoggedNoBug() throws IOException {

    assertEquals(
        "",
        Pattern.compile("(?m)^.*(ERROR|OutOfMemoryError|Exception in thread).*(\\n.*){0,8}")
            .matcher(server.log())
            .results()
            .limit(5)
            .map(found -> found.group())
            .collect(Collectors.joining("\n\n")));
    resetSchema();
  }

  @Test
  void everyWholeFrameGetsItsOwnReplyWhateverItHolds() throws Exception {
    int answered = 0;
    try (RawConnection connection = new RawConnection(server.address(), true)) {
      for (int sequence = 0; sequence < CALLS; sequence++) {
        if (sequence % CALLS_PER_SCHEMA == 0) {
          resetSchema();
        }
        connection.send(
            connection.encode(new ModernCall.SetKeyspace(PlausibleCalls.KEYSPACE), 0, true));
        connection.receive();
        Sample sample = nextSample();
        connection.send(
            (random.nextBoolean()
                    ? sample
                    : new Sample(sample.name(), Bytes.wrap(damage(sample.arguments().toArray()))))
                .encodeFor(connection, sequence));
        RawConnection.Answer answer = connection.receive();
        assertEquals(sample.name() + " " + sequence, answer.name() + " " + answer.sequence());
        answered += answer.field() == 0 || answer.field() == RawConnection.NO_FIELD ? 1 : 0;
      }
    }
    assertTrue(answered > CALLS / 10, "Too few calls got past validation: " + answered);
  }

  @Test
  void aStreamThatIsDamagedAnywhereEndsWhenTheClientDoes() throws Exception {
    for (int round = 0; round < CALLS / 10; round++) {
      try (RawConnection connection = new RawConnection(server.address(), random.nextBoolean())) {
        byte[] damaged = damage(nextSample().encodeFor(connection, round));
        try {
          connection.send(damaged);
          connection.socket.shutdownOutput();
        } catch (SocketException hungUp) {
          continue;
        }
        assertTrue(connection.drain() < MEBIBYTE);
      }
    }
  }

  @Test
  void farMoreThanTheHeapSentAtOnceIsRefusedOrServedInTurn() throws Exception {
    Bytes key = Bytes.utf8("key");
    Call<None> smallOnTheWire =
        new ModernCall.BatchMutate(
            Map.of(key, Map.of("Plain", Collections.nCopies(1_000_000, new Mutation(null, null)))),
            ConsistencyLevel.ONE);
    Call<String> large = new ClassicCall.GetStringProperty("x".repeat(6 * MEBIBYTE));
    List<Callable<Boolean>> clients = new ArrayList<>();
    for (int i = 0; i < 32; i++) {
      boolean framed = i % 2 == 0;
      boolean fits = i >= 6;
      clients.add(
          () -> {
            try (RawConnection connection = new RawConnection(server.address(), framed)) {
              connection.send(
                  fits
                      ? connection.encode(large, 1, true)
                      : connection.encode(smallOnTheWire, 1, true));
              return fits
                  != connection.receive().text().contains("bytes of memory, over the limit");
            }
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Boolean> asExpected : threads.invokeAll(clients)) {
        assertTrue(asExpected.get());
      }
    } finally {
      threads.shutdown();
    }
  }

  private Sample nextSample() throws TException {
    Generation generation = random.nextInt(3) == 0 ? Generation.CLASSIC : Generation.MODERN;
    // Without the drops, most calls find what they name.
    List<String> names =
        generation.callNames().stream()
            .filter(name -> !name.startsWith("system_drop"))
            .sorted()
            .toList();
    String name = names.get(random.nextInt(names.size()));
    return new Sample(name, samples.get(generation).arguments(name));
  }

  private byte[] damage(byte[] original) {
    byte[] bytes = original.clone();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int at = random.nextInt(bytes.length);
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] = (byte) random.nextInt(256);
        case 1 -> bytes[at] = (byte) random.nextInt(TType.UUID + 1);
        case 2 -> bytes = Arrays.copyOf(bytes, at + 1);
        default -> {
          if (at + Integer.BYTES <= bytes.length) {
            ByteBuffer.wrap(bytes).putInt(at, TELLING_WORDS[random.nextInt(TELLING_WORDS.length)]);
          }
        }
      }
    }
    return bytes;
  }

  private static void resetSchema() {
    try (ThriftClient client = server.connect()) {
      for (KsDef keyspace : client.call(new ModernCall.DescribeKeyspaces())) {
        if (!keyspace.name().equals("system")) {
          client.call(new ModernCall.SystemDropKeyspace(keyspace.name()));
        }
      }
      client.call(new ModernCall.SystemAddKeyspace(PlausibleCalls.keyspace()));
    }
  }
}
