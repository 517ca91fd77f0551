package org.thriftstore.db;

import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.Types;

/** What a connection has told of its client, which changes how it is answered. */
public final class ClientTraits {
  private static final String TIMESTAMP_TYPE = Types.TIMESTAMP.shortName();

  private volatile boolean choseCql3;
  private volatile boolean builtBefore20;
  private volatile @Nullable Bytes nextTraceId;

  /** Whether the calls that were made for CQL2 carry CQL3, as they could in Cassandra 1.1. */
  public boolean choseCql3() {
    return choseCql3;
  }

  public void setChoseCql3(boolean value) {
    choseCql3 = value;
  }

  /** Whether the client was built for Cassandra 1.2 or earlier, which had only DateType. */
  public boolean isBuiltBefore20() {
    return builtBefore20;
  }

  public void setBuiltBefore20(boolean value) {
    builtBefore20 = value;
  }

  /** The type's class name, in words that this client knows. */
  public String nameOf(DataType type) {
    return builtBefore20 ? withDateType(type.className()) : type.className();
  }

  /** A type's name as Cassandra 1.2 had it. The values of the two types are the same. */
  public static String withDateType(String typeName) {
    return typeName.replace(TIMESTAMP_TYPE, Types.DATE.shortName());
  }

  public void traceNextCall(Bytes traceId) {
    nextTraceId = traceId;
  }

  /** The id under which this call is to be traced, or null. */
  public @Nullable Bytes takeTraceId() {
    Bytes id = nextTraceId;
    if (id != null) {
      nextTraceId = null;
    }
    return id;
  }
}
