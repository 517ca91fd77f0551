package org.thriftstore.protocol.thrift.wire.struct;

import org.thriftstore.model.Consistency;
import org.thriftstore.protocol.thrift.wire.Generation;
import org.thriftstore.protocol.thrift.wire.idl.Numbered;

/** Classic clients call LOCAL_QUORUM "DCQUORUM", and EACH_QUORUM "DCQUORUMSYNC". */
public enum ConsistencyLevel implements Numbered {
  /** Classic only: the write need not have happened when the call returns. */
  ZERO(0, Consistency.ANY),
  ONE(1, Consistency.ONE),
  QUORUM(2, Consistency.QUORUM),
  LOCAL_QUORUM(3, Consistency.LOCAL_QUORUM),
  EACH_QUORUM(4, Consistency.EACH_QUORUM),
  ALL(5, Consistency.ALL),
  ANY(6, Consistency.ANY),
  TWO(7, Consistency.TWO),
  THREE(8, Consistency.THREE),
  SERIAL(9, Consistency.SERIAL),
  LOCAL_SERIAL(10, Consistency.LOCAL_SERIAL),
  LOCAL_ONE(11, Consistency.LOCAL_ONE);

  private final int number;
  private final Consistency consistency;

  ConsistencyLevel(int number, Consistency consistency) {
    this.number = number;
    this.consistency = consistency;
  }

  public Consistency consistency() {
    return consistency;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public boolean existsIn(Generation generation) {
    return generation == Generation.CLASSIC ? number <= ANY.number : this != ZERO;
  }
}
