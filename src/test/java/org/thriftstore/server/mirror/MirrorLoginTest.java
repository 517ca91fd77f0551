package org.thriftstore.server.mirror;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.thriftstore.protocol.net.TestKeystore;
import org.thriftstore.protocol.net.Tls;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ClientOptions;
import org.thriftstore.tool.client.Credentials;

/** Clients' logins pass through, and a switch never opens the data to more people, or to fewer. */
class MirrorLoginTest {
  private static final String XML =
      "<Storage><Authenticator>org.apache.cassandra.auth.SimpleAuthenticator</Authenticator>"
          + "<Keyspace Name='Shop'><ColumnFamily Name='Items' CompareWith='UTF8Type'/></Keyspace>"
          + "</Storage>";

  @TempDir Path directory;
  private MirrorRig rig;

  @BeforeEach
  void startTheOldCluster() throws IOException {
    Path old = Files.createDirectory(directory.resolve("old"));
    writeUsers(old, "ann", "bob");
    rig = new MirrorRig(directory, TestServer.start(old, XML, new Overrides()));
    rig.options = ClientOptions.DEFAULT.withCredentials(new Credentials("ann", "secret"));
  }

  private static void writeUsers(Path folder, String... users) throws IOException {
    Files.write(
        folder.resolve("passwd.properties"), Stream.of(users).map(it -> it + "=secret").toList());
    Files.writeString(folder.resolve("access.properties"), "Shop=" + String.join(",", users));
  }

  @AfterEach
  void stop() throws IOException {
    rig.close();
  }

  private static void logIn(Shop shop, String user, String password) {
    shop.client.call(new ModernCall.Login(AuthenticationRequest.of(user, password)));
  }

  @Test
  void theSwitchIsRefusedIfThisServerWouldLetAnyoneIn() {
    rig.start();
    rig.desk.await(it -> it.figures().tablesEqual() == 1);
    rig.desk.assertRefused("switch", "would let anyone in");
  }

  @Test
  void aKeyspaceThatIsHiddenFromTheMirrorsLoginBlocksTheSwitchOnceItIsUsed() throws IOException {
    Files.writeString(directory.resolve("old/access.properties"), "Shop=bob");
    rig.old.restart();
    rig.cable.plugInto(rig.old.address());
    writeUsers(directory, "ann", "bob");
    rig.xml = XML;
    rig.start();
    try (Shop bob = rig.connect()) {
      logIn(bob, "bob", "secret");
      bob.put("key", "name", "value");
    }
    rig.desk.assertRefused("switch", "--exclude does not name: Shop.Items");
  }

  @Test
  void everyConnectionToTheOldClusterHasTls() throws IOException {
    Path keystore = TestKeystore.create(directory.resolve("old"));
    rig.old.restart(
        XML.replace(
            "</Storage>",
            "<TlsKeystore>server.p12</TlsKeystore><TlsKeystorePassword>changeit</TlsKeystorePassword></Storage>"));
    rig.cable.plugInto(rig.old.address());
    rig.options = rig.options.withTls(Tls.client(keystore, TestKeystore.PASSWORD), true);
    writeUsers(directory, "ann");
    rig.xml = XML;
    rig.start();
    try (Shop ann = rig.connect()) {
      logIn(ann, "ann", "secret");
      ann.put("key", "name", "value");
    }
    rig.assertEqual();
    assertEquals(1, MirrorRig.cellsOf(rig.old.database()).get("Shop.Items").size());
  }

  @Test
  void aLoginHoldsAcrossTheSwitchAndAStrangerIsRefusedOnBothSidesOfIt() throws IOException {
    writeUsers(directory, "ann");
    rig.xml = XML;
    rig.start();
    try (Shop ann = rig.connect();
        Shop stranger = rig.connect()) {
      logIn(ann, "ann", "secret");
      for (String action : List.of("switch", "back")) {
        ann.put(action, "name", "value");
        assertThrows(ThriftException.class, () -> logIn(stranger, "ann", "wrong"));
        assertThrows(ThriftException.class, () -> stranger.put("key", "name", "value"));
        assertThrows(ThriftException.class, () -> stranger.row(Shop.ITEMS, action));
        rig.assertEqual();
        rig.desk.move(action);
      }
      assertEquals(2, MirrorRig.cellsOf(rig.server.database()).get("Shop.Items").size());
      logIn(stranger, "bob", "secret");
      assertEquals(Map.of("name", "value"), stranger.row(Shop.ITEMS, "back"));
      rig.desk.assertRefused("switch", "lets in the user bob");
    }
  }
}
