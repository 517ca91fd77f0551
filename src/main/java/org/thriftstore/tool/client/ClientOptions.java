package org.thriftstore.tool.client;

import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How to connect.
 *
 * @param credentials null to make no login
 * @param tls null for a plain connection; see {@code Tls.client}
 * @param verifyHostName whether the server's certificate must name the host
 * @param timeout for connecting, and for each wait for a reply's bytes; zero waits for ever
 */
public record ClientOptions(
    @Nullable Credentials credentials,
    @Nullable SSLContext tls,
    boolean verifyHostName,
    Duration timeout,
    int maxReplyBytes) {

  public static final ClientOptions DEFAULT =
      new ClientOptions(null, null, true, Duration.ofSeconds(60), 1 << 30);

  public ClientOptions withCredentials(@Nullable Credentials newCredentials) {
    return new ClientOptions(newCredentials, tls, verifyHostName, timeout, maxReplyBytes);
  }

  public ClientOptions withTls(@Nullable SSLContext newTls, boolean newVerifyHostName) {
    return new ClientOptions(credentials, newTls, newVerifyHostName, timeout, maxReplyBytes);
  }

  public ClientOptions withTimeout(Duration newTimeout) {
    return new ClientOptions(credentials, tls, verifyHostName, newTimeout, maxReplyBytes);
  }

  public ClientOptions withMaxReplyBytes(int bytes) {
    return new ClientOptions(credentials, tls, verifyHostName, timeout, bytes);
  }
}
