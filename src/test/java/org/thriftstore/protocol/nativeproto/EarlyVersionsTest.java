package org.thriftstore.protocol.nativeproto;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.thriftstore.model.Bytes;
import org.thriftstore.model.BytesBuilder;
import org.thriftstore.server.TestServer;
import org.thriftstore.server.config.Overrides;

/** Versions 1 and 2 byte by byte, as their specifications lay them out. */
class EarlyVersionsTest {
  private static final int STARTUP = 1;
  private static final int CREDENTIALS = 4;
  private static final int QUERY = 7;
  private static final int REGISTER = 11;
  private static final int BATCH = 13;
  private static final int AUTH_RESPONSE = 15;
  private static final int ONE = 1;

  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("passwd.properties"), "ann=secret");
    Files.writeString(directory.resolve("access.properties"), "shop.<rw>=ann");
    server =
        TestServer.start(
            directory,
            "<Storage><Keyspaces><Keyspace Name='shop'><ColumnFamily Name='orders'/></Keyspace></Keyspaces><Authenticator>SimpleAuthenticator</Authenticator></Storage>",
            new Overrides().nativePort(0));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** Numbers as shorts, strings as the protocol's strings, and bytes as they are. */
  private static Bytes body(Object... parts) {
    BytesBuilder out = new BytesBuilder();
    for (Object part : parts) {
      if (part instanceof String text) {
        out.addShort(text.length()).add(Bytes.utf8(text));
      } else if (part instanceof Integer number) {
        out.addShort(number);
      } else {
        out.add((Bytes) part);
      }
    }
    return out.build();
  }

  private record Reply(int stream, int opcode, Bytes body) {}

  private static final class Client implements AutoCloseable {
    private final Socket socket = new Socket();
    private final int version;

    Client(int version) throws IOException {
      this.version = version;
      socket.connect(server.nativeAddress());
      socket.setSoTimeout(60_000);
      assertEquals(3, call(STARTUP, body(1, "CQL_VERSION", "3.0.0")).opcode());
    }

    Reply logIn(String password) throws IOException {
      return version == 1
          ? call(CREDENTIALS, body(2, "username", "ann", "password", password))
          : call(AUTH_RESPONSE, body(0, "\0ann\0" + password));
    }

    Reply query(String statement) throws IOException {
      return call(QUERY, body(0, statement, ONE, Bytes.fromHex(version == 1 ? "" : "00")));
    }

    Reply call(int opcode, Bytes body) throws IOException {
      BytesBuilder frame = new BytesBuilder().addByte(version).addByte(0).addByte(127);
      socket
          .getOutputStream()
          .write(frame.addByte(opcode).addInt(body.length()).add(body).build().toArray());
      Reply reply = receive();
      assertEquals(127, reply.stream());
      return reply;
    }

    Reply receive() throws IOException {
      DataInputStream in = new DataInputStream(socket.getInputStream());
      assertEquals((0x80 | version) << 8, in.readUnsignedShort());
      return new Reply(in.readByte(), in.readByte(), Bytes.wrap(in.readNBytes(in.readInt())));
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void nothingIsServedBeforeTheRightPassword(int version) throws IOException {
    try (Client client = new Client(version)) {
      assertEquals(0x0100, client.logIn("wrong").body().intAt(0));
      assertEquals(0x000A, client.query("USE shop").body().intAt(0));
      assertEquals(version == 1 ? 2 : 16, client.logIn("secret").opcode());
      assertEquals(body(0, 3, "shop"), client.query("USE shop").body());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aSchemaChangeNamesItsKeyspaceAndTableAndNoTarget(int version) throws IOException {
    try (Client listener = new Client(version);
        Client client = new Client(version)) {
      listener.logIn("secret");
      listener.call(REGISTER, body(1, "SCHEMA_CHANGE"));
      client.logIn("secret");
      String table = "t" + version;
      assertEquals(
          body(0, 5, "CREATED", "shop", table),
          client.query("CREATE TABLE shop." + table + " (k int PRIMARY KEY)").body());
      assertEquals(
          new Reply(-1, 12, body("SCHEMA_CHANGE", "CREATED", "shop", table)), listener.receive());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"list<text>", "frozen<list<text>>"})
  void aCollectionHasLengthsOfTwoBytes(String type) throws IOException {
    try (Client client = new Client(2)) {
      client.logIn("secret");
      String table = "shop.lists" + type.length();
      client.query("CREATE TABLE " + table + " (k int PRIMARY KEY, v " + type + ")");
      client.query("INSERT INTO " + table + " (k, v) VALUES (1, ['a', 'bc'])");
      String reply = client.query("SELECT v FROM " + table).body().toHex();
      assertTrue(reply.endsWith(body(0, 9, 2, "a", "bc").toHex()), reply);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void batchesCameWithVersionTwo(int version) throws IOException {
    try (Client client = new Client(version)) {
      client.logIn("secret");
      Bytes zero = Bytes.fromHex("00");
      Reply reply =
          client.call(
              BATCH,
              body(zero, 1, zero, 0, "DELETE FROM shop.orders WHERE key = ?", 1, 0, "k", ONE));
      assertEquals(
          version == 1 ? List.of(0, 0x000A) : List.of(8, 1),
          List.of(reply.opcode(), reply.body().intAt(0)));
    }
  }
}
