package org.thriftstore.protocol.net;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;

/** Makes TLS contexts from keystores, in PKCS12 or JKS form. */
public final class Tls {
  private Tls() {}

  /**
   * For a server, whose private key has the same password as its keystore.
   *
   * @param truststore null if clients need no certificate
   */
  public static ServerTls server(
      Path keystore, String password, @Nullable Path truststore, @Nullable String trustPassword) {
    try {
      KeyStore store = load(keystore, password);
      boolean hasKey = false;
      for (String alias : Collections.list(store.aliases())) {
        hasKey |= store.isKeyEntry(alias);
      }
      if (!hasKey) {
        throw new GeneralSecurityException("it holds no private key");
      }
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password.toCharArray());
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          keys.getKeyManagers(),
          truststore == null ? null : trusting(truststore, trustPassword),
          null);
      return new ServerTls(context, truststore != null);
    } catch (IOException | GeneralSecurityException e) {
      throw new OperatorException("Cannot use the keystore " + keystore + ": " + e.getMessage(), e);
    }
  }

  /**
   * For a client that trusts the certificates of that file or, given none, those that the JDK does.
   */
  public static SSLContext client(@Nullable Path truststore, @Nullable String password) {
    try {
      if (truststore == null) {
        return SSLContext.getDefault();
      }
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trusting(truststore, password), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new OperatorException("Cannot use the JDK's TLS: " + e.getMessage(), e);
    }
  }

  private static TrustManager[] trusting(Path truststore, @Nullable String password) {
    try {
      KeyStore store = load(truststore, password);
      if (store.size() == 0) {
        throw new GeneralSecurityException("it holds no certificate, or needs its password");
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      return trust.getTrustManagers();
    } catch (IOException | GeneralSecurityException e) {
      throw new OperatorException(
          "Cannot use the truststore " + truststore + ": " + e.getMessage(), e);
    }
  }

  private static KeyStore load(Path file, @Nullable String password)
      throws IOException, GeneralSecurityException {
    if (!Files.isRegularFile(file)) {
      throw new IOException("there is no such file");
    }
    return KeyStore.getInstance(file.toFile(), password == null ? null : password.toCharArray());
  }
}
