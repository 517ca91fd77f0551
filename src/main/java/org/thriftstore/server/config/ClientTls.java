package org.thriftstore.server.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.protocol.net.ServerTls;
import org.thriftstore.protocol.net.Tls;

/**
 * The TLS that clients must use.
 *
 * @param truststore whose certificates a client's must be signed by; null if it needs none
 * @param place the file and line that ask for it
 */
public record ClientTls(Keystore keystore, @Nullable Keystore truststore, String place) {
  static final String CASSANDRA_OPTIONS = "ClientEncryptionOptions";

  /** Null for plain connections. */
  static @Nullable ClientTls read(Element storage, Source source) {
    Keystore own = Keystore.read(storage, source, "TlsKeystore");
    Optional<Element> options = storage.child(CASSANDRA_OPTIONS);
    if (options.isPresent() && isOn(options.get(), "Enabled")) {
      if (own != null) {
        throw options.get().refusal("tls_keystore is set too. Keep one of the two.");
      }
      return ofCassandra(options.get(), source);
    }
    Keystore truststore = Keystore.read(storage, source, "TlsTruststore");
    if (own == null && truststore != null) {
      throw storage.required("TlsTruststore").refusal("a TlsTruststore needs a TlsKeystore.");
    }
    return own == null
        ? null
        : new ClientTls(own, truststore, storage.required("TlsKeystore").place());
  }

  /** Reads the files, and refuses if one is missing or wrong. */
  public ServerTls open() {
    try {
      return Tls.server(
          keystore.file(),
          keystore.password(),
          truststore == null ? null : truststore.file(),
          truststore == null ? null : truststore.password());
    } catch (OperatorException e) {
      throw new OperatorException(
          place + ": " + e.getMessage() + ". Correct it, or turn TLS off.", e);
    }
  }

  private static ClientTls ofCassandra(Element options, Source source) {
    if (isOn(options, "Optional")) {
      throw options
          .required("Optional")
          .wrongValue(
              "A port here takes either TLS or plain connections. Set optional to false, or enabled to false.");
    }
    return new ClientTls(
        store(options, source, "keystore"),
        isOn(options, "RequireClientAuth") ? store(options, source, "truststore") : null,
        options.place());
  }

  /** With Cassandra's defaults. Its paths start where it ran, which is usually above conf. */
  private static Keystore store(Element options, Source source, String name) {
    Path named = options.setting(name).map(Element::path).orElse(Path.of("conf", "." + name));
    Path besideFile = source.directory().resolve(named);
    return new Keystore(
        Stream.of(named, source.directory().resolveSibling(named))
            .filter(Files::exists)
            .findFirst()
            .orElse(besideFile),
        options.setting(name + "Password").map(Element::text).orElse("cassandra"));
  }

  private static boolean isOn(Element options, String name) {
    return options.setting(name).map(Element::flag).orElse(false);
  }

  @Override
  public String toString() {
    return keystore + (truststore == null ? "" : "; clients need a certificate from " + truststore);
  }
}
