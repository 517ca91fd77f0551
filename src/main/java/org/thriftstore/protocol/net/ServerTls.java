package org.thriftstore.protocol.net;

import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** How a port secures its connections. */
public record ServerTls(SSLContext context, boolean needsClientCertificate) {
  public SSLParameters parameters() {
    SSLParameters parameters = context.getDefaultSSLParameters();
    parameters.setNeedClientAuth(needsClientCertificate);
    return parameters;
  }
}
