package org.thriftstore.model.ring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.Comparators;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.DataType;

class PartitionersTest {
  @ParameterizedTest
  @CsvSource({
    "RandomPartitioner, jsmith, 76838167865092648291202220064490649847",
    "RandomPartitioner, é, 136732923097551493579404309126273812335",
    "RandomPartitioner, '', -1",
    "Murmur3Partitioner, jsmith, 3387803449176249109",
    "Murmur3Partitioner, é, 5461403030378599040",
    "Murmur3Partitioner, a key of more than sixteen bytes: ü, -3950507617231687201",
    "Murmur3Partitioner, '', -9223372036854775808",
    "org.apache.cassandra.dht.ByteOrderedPartitioner, é, c3a9",
    "OrderPreservingPartitioner, éｚ, éｚ",
    "CollatingOrderPreservingPartitioner, aB, 00530054000000010001000000010002"
  })
  void givesCassandrasTokens(String name, String key, String text) {
    Partitioner partitioner = Partitioners.forName(name);
    Token token = partitioner.tokenOf(Bytes.utf8(key));
    assertEquals(text, partitioner.format(token));
    assertEquals(token, partitioner.parse(text));
  }

  @ParameterizedTest
  @FieldSource("org.thriftstore.model.ring.Partitioners#ALL")
  void tokensSortAsTheirValuesDo(Partitioner partitioner) {
    DataType type = Partitioners.tokenType(partitioner);
    Random random = new Random(1);
    Token previous = Token.MINIMUM;
    for (int i = 0; i < 2000; i++) {
      Token token = partitioner.tokenOf(Bytes.utf8(Integer.toString(random.nextInt(), 36)));
      assertEquals(token, partitioner.fromValue(partitioner.toValue(token)));
      assertEquals(
          Integer.signum(type.compare(partitioner.toValue(token), partitioner.toValue(previous))),
          Integer.signum(token.compareTo(previous)));
      previous = token;
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ByteOrderedPartitioner, B a é ｚ 😀",
    "OrderPreservingPartitioner, B a é 😀 ｚ",
    "CollatingOrderPreservingPartitioner, a A B é f"
  })
  void keepsItsOwnOrderOfKeys(String name, String ascending) {
    Stream<Bytes> keys = Stream.of(ascending.split(" ")).map(Bytes::utf8);
    assertTrue(
        Comparators.isInStrictOrder(
            keys.map(Partitioners.forName(name)::tokenOf).toList(), Token::compareTo));
  }

  @Test
  void takesTheLooseTokensThatCassandraTakes() {
    assertEquals(Token.MINIMUM, Partitioners.RANDOM.parse("-7"));
    Token greatest = Partitioners.RANDOM.parse("170141183460469231731687303715884105728");
    assertTrue(Partitioners.RANDOM.parse("9".repeat(60)).compareTo(greatest) > 0);
    assertEquals(Bytes.fromHex("0abc"), Partitioners.BYTE_ORDERED.parse("abc").sortKey());
  }

  @Test
  void refusesWhatItCannotPlace() {
    assertThrows(RequestException.class, () -> Partitioners.forName("LocalPartitioner"));
    assertThrows(RequestException.class, () -> Partitioners.RANDOM.parse(""));
    assertThrows(RequestException.class, () -> Partitioners.MURMUR3.parse("9".repeat(20)));
    assertThrows(RequestException.class, () -> Partitioners.COLLATING.tokenOf(Bytes.fromHex("ff")));
  }
}
