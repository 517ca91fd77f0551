package org.thriftstore.model.ring;

import com.google.common.base.Suppliers;
import com.google.common.base.Utf8;
import java.text.Collator;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.Types;

/** An order-preserving partitioner whose tokens are plain bytes, spelt in hexadecimal. */
final class BytesTokenPartitioner extends NamedPartitioner {
  private final UnaryOperator<Bytes> sortKeyOfKey;

  private BytesTokenPartitioner(String simpleName, UnaryOperator<Bytes> sortKeyOfKey) {
    super(simpleName, Types.BYTES, true);
    this.sortKeyOfKey = sortKeyOfKey;
  }

  /** A key is its own token. */
  static BytesTokenPartitioner byteOrdered() {
    return new BytesTokenPartitioner("ByteOrderedPartitioner", key -> key);
  }

  /** Keys are text, in the order of an American dictionary. */
  static BytesTokenPartitioner collating() {
    // The rules take long to load, and few servers need them.
    Supplier<Collator> collator = Suppliers.memoize(() -> Collator.getInstance(Locale.US));
    return new BytesTokenPartitioner(
        "CollatingOrderPreservingPartitioner", key -> collationKey(collator.get(), key));
  }

  private static Bytes collationKey(Collator collator, Bytes key) {
    if (!Utf8.isWellFormed(key.array(), key.offset(), key.length())) {
      throw RequestException.invalid("CollatingOrderPreservingPartitioner needs UTF-8 keys");
    }
    return Bytes.wrap(collator.getCollationKey(key.toUtf8()).toByteArray());
  }

  @Override
  Token place(Bytes key) {
    return new Token(sortKeyOfKey.apply(key));
  }

  @Override
  public Token parse(String text) {
    return super.parse(text.length() % 2 == 0 ? text : "0" + text);
  }

  @Override
  public Bytes toValue(Token token) {
    return token.sortKey();
  }

  @Override
  public Token fromValue(Bytes value) {
    return new Token(value);
  }
}
