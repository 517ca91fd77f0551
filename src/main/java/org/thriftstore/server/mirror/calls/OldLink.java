package org.thriftstore.server.mirror.calls;

import com.google.common.base.Throwables;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.function.Function;
import org.apache.thrift.protocol.TType;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.RequestException;
import org.thriftstore.protocol.thrift.transport.DecodedCall;
import org.thriftstore.protocol.thrift.transport.Reply;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.call.ClassicCall;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.call.None;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;
import org.thriftstore.server.mirror.state.OldCluster;
import org.thriftstore.tool.client.ConnectionException;
import org.thriftstore.tool.client.ThriftClient;

/** A client's own connection to the old cluster, which is made again when it is lost. */
final class OldLink extends SideLink {
  private final OldCluster cluster;
  private final Duration timeout;
  private @Nullable ThriftClient client;
  private Bytes lastResult = Bytes.EMPTY;
  private boolean hasBegunResult;
  private boolean wasHungUpOn;

  OldLink(OldCluster cluster, Duration timeout) {
    this.timeout = timeout;
    this.cluster = cluster;
  }

  /** As it was encoded. The view is good only until the reply is used again. */
  Bytes lastResult() {
    return lastResult;
  }

  boolean isConnected() {
    return client != null;
  }

  /** Whether the last call found the connection closed, before any of its result had come. */
  boolean wasHungUpOn() {
    return wasHungUpOn;
  }

  @Override
  void send(DecodedCall request, Reply reply) {
    wasHungUpOn = false;
    hasBegunResult = false;
    ThriftClient connection = connect();
    Call<?> call = request.settled() ? request.call() : inItsGeneration(request.call());
    CallType<?> type = call.type();
    try {
      Function<WireReader, None> result =
          in -> type.returnsNothing() ? None.NONE : relay(type, in, reply);
      Bytes arguments = request.arguments();
      if (arguments != null && request.settled()) {
        connection.call(type, out -> out.writeEncoded(arguments), result);
      } else {
        connection.call(call, result);
      }
    } catch (ThriftException e) {
      throw e;
    } catch (ConnectionException e) {
      close();
      cluster.lostConnection();
      wasHungUpOn =
          !hasBegunResult && !(Throwables.getRootCause(e) instanceof SocketTimeoutException);
      throw new RequestException(
          RequestException.Kind.OUTCOME_UNKNOWN, "The old cluster: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private ThriftClient connect() {
    try {
      if (client == null) {
        client = cluster.connect(timeout);
      }
      return client;
    } catch (OperatorException e) {
      throw new RequestException(
          RequestException.Kind.UNAVAILABLE, "The old cluster: " + e.getMessage(), e);
    }
  }

  /** These two look alike in both generations, but their results do not. */
  private Call<?> inItsGeneration(Call<?> call) {
    if (cluster.isClassic() && call instanceof ModernCall.DescribeKeyspace describe) {
      return new ClassicCall.DescribeKeyspace(describe.keyspace());
    }
    return cluster.isClassic() && call instanceof ModernCall.DescribeKeyspaces
        ? new ClassicCall.DescribeKeyspaces()
        : call;
  }

  private None relay(CallType<?> type, WireReader in, Reply reply) {
    byte wireType = type.result().wireType();
    hasBegunResult = true;
    WireWriter out = reply.begin(wireType);
    int start = out.length();
    copy(wireType, in, out, 1);
    lastResult = out.view().slice(start, out.length());
    return None.NONE;
  }

  /** Without decoding, so that a client gets every field of its own release. */
  private static void copy(byte type, WireReader in, WireWriter out, int depth) {
    if (depth > WireReader.DEFAULT_MAX_DEPTH) {
      throw new MalformedMessageException("The reply nests values too deeply");
    }
    switch (type) {
      case TType.BOOL, TType.BYTE -> out.writeByte(in.readByte());
      case TType.I16 -> {
        out.writeByte(in.readByte());
        out.writeByte(in.readByte());
      }
      case TType.I32 -> out.writeInt(in.readInt());
      case TType.I64, TType.DOUBLE -> out.writeLong(in.readLong());
      case TType.STRING -> out.writeBinary(in.viewBinary());
      case TType.STRUCT -> {
        for (byte field; (field = in.readByte()) != TType.STOP; ) {
          out.beginField(field, in.readShort());
          copy(field, in, out, depth + 1);
        }
        out.endStruct();
      }
      case TType.LIST, TType.SET, TType.MAP -> {
        byte element = in.readByte();
        byte value = type == TType.MAP ? in.readByte() : TType.STOP;
        int size = in.readSize();
        out.endContainer(
            type == TType.MAP ? out.beginMap(element, value) : out.beginList(element), size);
        for (int left = size; left > 0; left--) {
          copy(element, in, out, depth + 1);
          if (type == TType.MAP) {
            copy(value, in, out, depth + 1);
          }
        }
      }
      default -> throw new MalformedMessageException("The reply holds the unknown type " + type);
    }
  }

  @Override
  public void close() {
    if (client != null) {
      client.close();
      client = null;
      forget();
    }
  }
}
