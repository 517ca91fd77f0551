package org.thriftstore.tool.client;

import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.thrift.protocol.TMessageType;
import org.apache.thrift.protocol.TType;
import org.thriftstore.protocol.thrift.wire.Fault;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.Call;
import org.thriftstore.protocol.thrift.wire.call.CallType;
import org.thriftstore.protocol.thrift.wire.codec.MalformedMessageException;
import org.thriftstore.protocol.thrift.wire.codec.MessageHeader;
import org.thriftstore.protocol.thrift.wire.codec.WireReader;
import org.thriftstore.protocol.thrift.wire.codec.WireWriter;

/**
 * One connection, for one thread. A call throws {@link ThriftException} if the server answered with
 * an exception, and the connection is then still good; or {@link ConnectionException}, and it is
 * closed.
 */
public final class ThriftClient implements AutoCloseable {
  public static final int DEFAULT_PORT = 9160;

  private final HostAndPort address;
  private final ClientOptions options;
  private final boolean framed;
  private final Socket socket;
  private final OutputStream output;
  private final ReplyReader in;
  private final WireWriter out = new WireWriter(1024);
  private int sequence;

  private ThriftClient(HostAndPort address, boolean framed, ClientOptions options)
      throws IOException {
    this.address = address;
    this.options = options;
    this.framed = framed;
    this.socket = Sockets.open(address, options);
    this.output = socket.getOutputStream();
    this.in = new ReplyReader(socket.getInputStream(), options.maxReplyBytes());
  }

  /**
   * Connects in that framing and sends nothing, not even a login. See also {@link ThriftEndpoint}.
   */
  public static ThriftClient open(HostAndPort address, boolean framed, ClientOptions options) {
    HostAndPort withPort = address.withDefaultPort(DEFAULT_PORT);
    try {
      return new ThriftClient(withPort, framed, options);
    } catch (IOException e) {
      throw new ConnectionException(
          "Cannot connect to " + withPort + ": " + Sockets.explain(e, options), e);
    }
  }

  /** Connects framed, with the default options, and sends nothing. */
  public static ThriftClient open(InetSocketAddress address) {
    return open(
        HostAndPort.fromParts(address.getHostString(), address.getPort()),
        true,
        ClientOptions.DEFAULT);
  }

  /** Makes a call of either generation, and returns its result. */
  public <R> R call(Call<R> call) {
    CallType<R> type = call.type();
    return call(call, reader -> requireNonNull(type.result().read(reader)));
  }

  /**
   * Makes a call whose result the caller decodes as it arrives. If the decoder throws, which is a
   * way to stop early, the connection is closed.
   */
  public <R, T> T call(Call<R> call, Function<WireReader, T> decoder) {
    CallType<R> type = call.type();
    return call(type, writer -> type.writeArguments(writer, call), decoder);
  }

  /** Makes a call whose arguments the caller encodes, as one struct. */
  public <T> T call(
      CallType<?> type, Consumer<WireWriter> arguments, Function<WireReader, T> decoder) {
    try {
      send(type, arguments);
      return receive(type, decoder);
    } catch (ThriftException e) {
      throw e;
    } catch (IOException e) {
      throw lost(type, Sockets.explain(e, options), e);
    } catch (UncheckedIOException e) {
      throw lost(type, Sockets.explain(requireNonNull(e.getCause()), options), e);
    } catch (MalformedMessageException e) {
      throw lost(type, e.getMessage(), e);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void send(CallType<?> type, Consumer<WireWriter> arguments) throws IOException {
    out.truncate(0);
    out.writeInt(0);
    new MessageHeader(type.name(), TMessageType.CALL, ++sequence, true).write(out);
    arguments.accept(out);
    out.setInt(0, out.length() - Integer.BYTES);
    int start = framed ? 0 : Integer.BYTES;
    output.write(out.view().array(), start, out.length() - start);
  }

  private <T> T receive(CallType<?> type, Function<WireReader, T> decoder) {
    in.beginReply();
    if (framed) {
      in.readSize(); // Not held against the limit here, since a decoder may want only the start.
    }
    MessageHeader header = MessageHeader.read(in);
    if (header.sequence() != sequence || !header.name().equals(type.name())) {
      throw new MalformedMessageException("The reply belongs to another call");
    }
    if (header.kind() == TMessageType.EXCEPTION) {
      throw readException(Fault.APPLICATION);
    }
    T result = type.returnsNothing() ? decoder.apply(in) : null;
    ThriftException thrown = null;
    for (byte wireType; (wireType = in.readByte()) != TType.STOP; ) {
      int id = in.readShort();
      if (id == CallType.RESULT_FIELD && wireType == type.result().wireType()) {
        result = decoder.apply(in);
      } else if (id > 0 && id <= type.faults().size() && wireType == TType.STRUCT) {
        thrown = readException(type.faults().get(id - 1));
      } else {
        in.skip(wireType);
      }
    }
    in.requireRoomFor(0);
    if (thrown != null) {
      throw thrown;
    }
    if (result == null) {
      throw new ThriftException(
          Fault.APPLICATION,
          "The reply to "
              + type.name()
              + " holds no result of the "
              + type.generation().label()
              + " API");
    }
    return result;
  }

  private ThriftException readException(Fault fault) {
    String why = "";
    boolean overLimit = false;
    for (byte wireType; (wireType = in.readByte()) != TType.STOP; ) {
      int id = in.readShort();
      if (id == 1 && wireType == TType.STRING) {
        why = in.readString();
      } else if (id == ThriftException.OVER_LIMIT_FIELD && wireType == TType.BOOL) {
        overLimit = in.readByte() != 0;
      } else {
        in.skip(wireType);
      }
    }
    return new ThriftException(fault, why, overLimit);
  }

  private ConnectionException lost(CallType<?> type, String cause, Exception exception) {
    close();
    return new ConnectionException(type.name() + " on " + address + " failed: " + cause, exception);
  }

  /** Any thread may call this, to end a call that is waiting. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
