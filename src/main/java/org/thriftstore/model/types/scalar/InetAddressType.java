package org.thriftstore.model.types.scalar;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.ByteOrderedType;

/** An IPv4 or IPv6 address. Parsing never looks a host name up. */
public final class InetAddressType extends ByteOrderedType {
  public InetAddressType() {
    super("InetAddressType");
  }

  @Override
  public void validate(Bytes value) {
    if (!value.isEmpty() && value.length() != 4 && value.length() != 16) {
      throw wrongLength(value);
    }
  }

  @Override
  public String format(Bytes value) {
    try {
      return value.isEmpty() ? "" : InetAddress.getByAddress(value.toArray()).getHostAddress();
    } catch (UnknownHostException e) {
      throw wrongLength(value);
    }
  }

  @Override
  public Bytes parse(String text) {
    try {
      return text.isEmpty() ? Bytes.EMPTY : Bytes.wrap(InetAddresses.forString(text).getAddress());
    } catch (IllegalArgumentException e) {
      throw unparsable(text);
    }
  }

  private static RequestException wrongLength(Bytes value) {
    return RequestException.invalid("Expected 4 or 16 byte inetaddress (" + value.length() + ")");
  }
}
