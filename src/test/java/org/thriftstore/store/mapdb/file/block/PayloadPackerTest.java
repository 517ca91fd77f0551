package org.thriftstore.store.mapdb.file.block;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.Bytes;
import org.thriftstore.store.mapdb.file.SampleRows;
import org.thriftstore.tool.bench.Prose;

class PayloadPackerTest {
  private static final long LARGE_FILE = 1 << 30;
  private static final int PIECE_BYTES = 3000;
  private static final Prose PROSE = new Prose(PIECE_BYTES);

  private final Random random = new Random(1);
  private final PayloadUnpacker unpacker = new PayloadUnpacker();
  private PayloadPacker packer = new PayloadPacker(LARGE_FILE);
  private Bytes dictionary;

  @Test
  void aLargeFileOfTextGetsPhrasesAndHalvesItsSize() {
    Bytes payload = afterMany(this::prose);
    assertEquals(PayloadUnpacker.PHRASES, payload.byteAt(0));
    assertTrue(payload.length() < PIECE_BYTES / 2, payload.length() + " bytes");
  }

  @Test
  void aSmallFileIsNotWorthFindingPhrasesFor() {
    packer = new PayloadPacker(1 << 20);
    assertEquals(PayloadUnpacker.DEFLATE_WITH_DICTIONARY, afterMany(this::prose).byteAt(0));
  }

  @Test
  void longRepeatsAreLeftToDeflate() {
    Bytes payload = afterMany(() -> PROSE.at(random.nextInt(500), PIECE_BYTES));
    assertEquals(PayloadUnpacker.DEFLATE_WITH_DICTIONARY, payload.byteAt(0));
  }

  @Test
  void aPieceThatIsUnlikeTheSampleIsStillCompressedOrStoredAsItIs() {
    afterMany(this::prose);
    assertEquals(PayloadUnpacker.DEFLATE, roundTrip(Bytes.utf8("QZ-".repeat(1000))).byteAt(0));
    assertEquals(PayloadUnpacker.AS_IS, roundTrip(SampleRows.noise(random, PIECE_BYTES)).byteAt(0));
    assertEquals(PayloadUnpacker.PHRASES, roundTrip(prose()).byteAt(0));
  }

  private Bytes prose() {
    return PROSE.at(random.nextInt(), PIECE_BYTES);
  }

  private Bytes afterMany(Supplier<Bytes> pieces) {
    for (int i = 0; i < 100; i++) {
      roundTrip(pieces.get());
      Bytes adopted = packer.adoptDictionary();
      if (adopted != null) {
        dictionary = unpacker.unpack(adopted, () -> fail("A dictionary needs no other"));
      }
    }
    return roundTrip(pieces.get());
  }

  private Bytes roundTrip(Bytes piece) {
    Bytes payload = packer.pack(piece);
    assertEquals(piece, unpacker.unpack(payload, () -> dictionary));
    return payload;
  }
}
