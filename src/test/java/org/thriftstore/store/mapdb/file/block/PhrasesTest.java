package org.thriftstore.store.mapdb.file.block;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.base.Strings;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;

class PhrasesTest {
  @Test
  void aListAndAPieceAreStoredAsTheDocumentationShows() {
    PhraseEncoder encoder = new PhraseEncoder();
    encoder.adopt(new long[] {phrase("these"), phrase("the ")});
    Bytes list = encoder.listPhrases();
    assertEquals("0474686520" + "357365", list.toHex());

    Bytes codes = Bytes.fromHex("101020" + "100000");
    assertEquals("these the ", Phrases.expand(codes, Phrases.table(list), 10).toUtf8());
  }

  /** Few letters make long phrases, zeros look like padding, and all 256 fill the table. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 256})
  void anyPieceComesBackWhateverThePhrasesWereMadeFrom(int letters) {
    Random random = new Random(letters);
    List<Bytes> words =
        Stream.generate(() -> spell(random, letters, 1 + random.nextInt(12))).limit(3000).toList();
    PhraseEncoder encoder =
        PhraseTrainer.train(Stream.generate(() -> text(random, words, 4000)).limit(60).toList());
    Bytes list = encoder.listPhrases();
    assertTrue(list.length() <= Chunk.MAX_PIECE_BYTES, list.length() + " bytes");
    Bytes table = Phrases.table(list);

    for (int round = 0; round < 400; round++) {
      int length =
          switch (round % 4) {
            case 0 -> round / 4;
            case 1 -> Chunk.MAX_PIECE_BYTES - round / 4 % 20;
            default -> random.nextInt(5000);
          };
      Bytes piece = round % 3 == 0 ? spell(random, 256, length) : text(random, words, length);
      assertEquals(piece, Phrases.expand(encoder.encode(piece), table, length));
    }
  }

  private static long phrase(String text) {
    return Phrases.of(Bytes.utf8(Strings.padEnd(text, Long.BYTES, '?')).longAt(0), text.length());
  }

  private static Bytes spell(Random random, int letters, int length) {
    BytesBuilder word = new BytesBuilder();
    random.ints(length, 0, letters).forEach(letter -> word.addByte(-letter));
    return word.build();
  }

  private static Bytes text(Random random, List<Bytes> words, int length) {
    BytesBuilder text = new BytesBuilder().addByte(0);
    while (text.length() <= length) {
      text.add(words.get(random.nextInt(words.size())));
    }
    return text.build().slice(1, 1 + length);
  }
}
