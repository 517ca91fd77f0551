package org.thriftstore.protocol.thrift.wire.struct;

import java.util.Map;
import org.thriftstore.protocol.thrift.wire.idl.Required;

/** A login's credentials. */
public record AuthenticationRequest(@Required(1) Map<String, String> credentials) {
  public static AuthenticationRequest of(String user, String password) {
    return new AuthenticationRequest(Map.of("username", user, "password", password));
  }

  @Override
  public String toString() {
    return "AuthenticationRequest[credentials hidden]";
  }
}
