package org.thriftstore.tool.bench;

import static org.thriftstore.model.Bytes.utf8;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.model.Cell;

/** Data of a common shape, by which servers' use of the disk is compared. It is always the same. */
enum DiskSample {
  /** 20,000 rows of ten text fields of 100 bytes. */
  RECORDS("rows of ten text fields", "UTF8Type", 20_000) {
    @Override
    Batch batch(int number, Prose prose) {
      SplittableRandom random = new SplittableRandom(number);
      long timestamp = timestampOf(number, random);
      return new Batch(
          "user" + number,
          IntStream.range(0, 10)
              .mapToObj(
                  i -> new Cell(utf8("field" + i), prose.at(random.nextInt(), 100), timestamp))
              .toList());
    }
  },

  /** 100 rows of 5,000 readings, about a second apart, each a TimeUUID and a long. */
  SERIES("a time series", "TimeUUIDType", 5_000) {
    @Override
    Batch batch(int number, Prose prose) {
      SplittableRandom random = new SplittableRandom(number);
      int sensor = number % 100;
      long node = new SplittableRandom(-sensor).nextLong();
      List<Cell> cells = new ArrayList<>();
      for (int i = 0; i < 100; i++) {
        long micros = timestampOf(number - sensor + i, random);
        cells.add(new Cell(timeUuid(micros, node), Bytes.ofLong(random.nextInt(10_000)), micros));
      }
      return new Batch("sensor" + sensor, cells);
    }
  },

  /** 20,000 rows of one JSON document of about 1 KB. */
  DOCUMENTS("JSON documents", "UTF8Type", 20_000) {
    @Override
    Batch batch(int number, Prose prose) {
      SplittableRandom random = new SplittableRandom(number);
      IntFunction<String> text = length -> prose.at(random.nextInt(), length).toUtf8();
      long timestamp = timestampOf(number, random);
      StringJoiner items = new StringJoiner(",");
      for (int i = 0; i < 4; i++) {
        items.add(
            "{\"sku\":%s,\"title\":\"%s\",\"quantity\":%s,\"price_cents\":%s}"
                .formatted(
                    random.nextInt(1_000_000),
                    text.apply(40),
                    1 + random.nextInt(5),
                    random.nextInt(20_000)));
      }
      String document =
          ("{\"id\":%s,\"created_at\":%s,\"status\":\"shipped\",\"customer\":{\"name\":\"%s\","
                  + "\"street\":\"%s\",\"postcode\":%s},\"items\":[%s],\"notes\":\"%s\"}")
              .formatted(
                  number,
                  timestamp / 1000,
                  text.apply(20),
                  text.apply(30),
                  random.nextInt(100_000),
                  items,
                  text.apply(400));
      return new Batch(
          "order" + number, List.of(new Cell(utf8("json"), utf8(document), timestamp)));
    }
  };

  /** The cells of one call. */
  record Batch(String key, List<Cell> cells) {}

  static final int LONGEST_TEXT_BYTES = 400;

  private static final long FIRST_MICROS = 1_400_000_000_000_000L;
  private static final long UUID_TICKS_AT_1970 = 0x01B21DD213814000L;

  final String title;
  final String comparator;
  final int batches;

  DiskSample(String title, String comparator, int batches) {
    this.title = title;
    this.comparator = comparator;
    this.batches = batches;
  }

  abstract Batch batch(int number, Prose prose);

  private static long timestampOf(int second, SplittableRandom random) {
    return FIRST_MICROS + 1_000_000L * second + random.nextInt(50_000);
  }

  private static Bytes timeUuid(long micros, long node) {
    long ticks = UUID_TICKS_AT_1970 + 10 * micros;
    return new BytesBuilder()
        .addInt((int) ticks)
        .addShort((int) (ticks >>> 32))
        .addShort(0x1000 | (int) (ticks >>> 48))
        .addLong(node >>> 2 | Long.MIN_VALUE)
        .build();
  }
}
