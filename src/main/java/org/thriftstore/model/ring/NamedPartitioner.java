package org.thriftstore.model.ring;

import org.thriftstore.model.Bytes;
import org.thriftstore.model.Partitioner;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.Token;
import org.thriftstore.model.types.DataType;

/** A partitioner whose tokens are spelt through the type of their CQL value. */
abstract class NamedPartitioner implements Partitioner {
  static final String PACKAGE = "org.apache.cassandra.dht.";

  private final String simpleName;
  private final DataType tokenType;
  private final boolean preservesOrder;

  NamedPartitioner(String simpleName, DataType tokenType, boolean preservesOrder) {
    this.simpleName = simpleName;
    this.tokenType = tokenType;
    this.preservesOrder = preservesOrder;
  }

  /** The token of a key that is not empty. */
  abstract Token place(Bytes key);

  final DataType tokenType() {
    return tokenType;
  }

  @Override
  public final String className() {
    return PACKAGE + simpleName;
  }

  @Override
  public final boolean preservesOrder() {
    return preservesOrder;
  }

  @Override
  public final Token tokenOf(Bytes key) {
    return key.isEmpty() ? Token.MINIMUM : place(key);
  }

  @Override
  public final String format(Token token) {
    return tokenType.format(toValue(token));
  }

  @Override
  public Token parse(String text) {
    try {
      return fromValue(tokenType.parse(text));
    } catch (RequestException e) {
      throw RequestException.invalid("Invalid token for " + simpleName + ": " + e.getMessage());
    }
  }

  @Override
  public final String toString() {
    return className();
  }
}
