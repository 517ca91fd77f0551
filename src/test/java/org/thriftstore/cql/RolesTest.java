package org.thriftstore.cql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.cql.ScriptConnection.REFUSED;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mindrot.jbcrypt.BCrypt;
import org.thriftstore.embed.EmbeddedThriftstore;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.types.Types;
import org.thriftstore.protocol.thrift.wire.ThriftException;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.AuthenticationRequest;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.server.Server;
import org.thriftstore.server.Users;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.ConfigurationFile;
import org.thriftstore.server.config.Overrides;
import org.thriftstore.tool.client.ThriftClient;
import org.thriftstore.tool.reference.ReferenceCassandra;
import org.thriftstore.tool.reference.ServerProcess;

class RolesTest {
  private static final String YAML =
      "authenticator: PasswordAuthenticator\nauthorizer: CassandraAuthorizer";

  @TempDir Path directory;

  @Test
  void statementsGiveTheScriptsAnswers() throws IOException {
    try (Server server = startWithSuperuser(YAML)) {
      assertEquals(List.of(), differencesOn(server.thriftAddress(), Set.of()));
    }
  }

  @Test
  @Tag("reference")
  void cassandraGivesThemToo() throws IOException {
    ReferenceCassandra cassandra =
        new ReferenceCassandra("2.2.19", directory)
            .setting("authenticator", "PasswordAuthenticator")
            .setting("authorizer", "CassandraAuthorizer")
            .setting("permissions_validity_in_ms", 0)
            .setting("roles_validity_in_ms", 0)
            .jvmOption("-Dcassandra.superuser_setup_delay_ms=0");
    ServerProcess process = cassandra.start();
    try {
      for (int attempt = 0;
          attempt < 100 && !canLogIn(cassandra.thriftAddress(), "cassandra", "cassandra");
          attempt++) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(300));
      }
      // It sends that listing's map in the native format, which Thrift clients cannot read.
      assertEquals(List.of(), differencesOn(cassandra.thriftAddress(), Set.of("LIST ROLES")));
    } finally {
      process.kill();
    }
  }

  @Test
  void withNoUserTheStartIsRefusedAndNoAccountIsMade() {
    for (int start = 0; start < 2; start++) {
      String message = assertThrows(OperatorException.class, () -> start(YAML)).getMessage();
      assertTrue(message.startsWith("cassandra.yaml, line 1: PasswordAuthenticator"), message);
      assertTrue(message.contains("thriftstore superuser"), message);
    }
  }

  @Test
  void tablesOfCassandra21AreConvertedAndBeatTheNewOnes() {
    try (Server open = start("cluster_name: a");
        ScriptConnection old = new ScriptConnection(ThriftClient.open(open.thriftAddress()))) {
      old.inNewKeyspace("shop").execute("CREATE TABLE orders (k int PRIMARY KEY)");
      old.execute("CREATE TABLE cards (k int PRIMARY KEY)");
      old.inNewKeyspace("system_auth");
      Stream.of(
              "CREATE TABLE users (name text PRIMARY KEY, super boolean)",
              "CREATE TABLE credentials (username text PRIMARY KEY, options map<text, text>, salted_hash text)",
              "CREATE TABLE permissions (username text, resource text, permissions set<text>, PRIMARY KEY (username, resource))",
              "CREATE TABLE roles (role text PRIMARY KEY, can_login boolean, is_superuser boolean, member_of set<text>, salted_hash text)",
              "INSERT INTO roles (role, can_login, is_superuser, salted_hash) VALUES ('stale', true, true, '%s')",
              "INSERT INTO users (name, super) VALUES ('Ann', false)",
              "INSERT INTO credentials (username, salted_hash) VALUES ('Ann', '%s')",
              "INSERT INTO credentials (username, salted_hash) VALUES ('dropped', '%s')",
              "INSERT INTO permissions (username, resource, permissions) VALUES ('Ann', 'data/shop/orders', {'SELECT', 'CREATE'})")
          .forEach(
              statement ->
                  old.execute(statement.replace("%s", BCrypt.hashpw("pw", BCrypt.gensalt(4)))));
    }
    for (int start = 0; start < 2; start++) {
      try (Server server = start(YAML);
          ScriptConnection ann = logIn(server.thriftAddress(), "Ann", "pw")) {
        assertEquals(
            List.of("Ann | Ann | <table shop.orders> | SELECT"), ann.rows("LIST ALL OF Ann"));
        assertEquals(List.of(), ann.rows("SELECT * FROM shop.orders"));
        assertRefused(ann, "SELECT * FROM shop.cards");
        assertFalse(canLogIn(server.thriftAddress(), "stale", "pw"));
        assertFalse(canLogIn(server.thriftAddress(), "dropped", "pw"));
      }
    }
  }

  @Test
  void changesReachOpenConnectionsAndSurviveARestart() {
    try (Server server = startWithSuperuser(YAML);
        ScriptConnection admin = logIn(server.thriftAddress(), "cassandra", "cassandra")) {
      admin
          .inNewKeyspace("shop")
          .execute("CREATE TABLE t (k int PRIMARY KEY, v int) WITH COMPACT STORAGE");
      admin.execute("CREATE USER ann WITH PASSWORD 'a'");
      admin.execute("CREATE USER bob WITH PASSWORD 'b'");
      admin.execute("GRANT MODIFY ON ALL KEYSPACES TO ann");
      admin.execute("GRANT SELECT ON t TO bob");
      try (ScriptConnection ann = logIn(server.thriftAddress(), "ann", "a")) {
        ann.execute("USE shop");
        ann.execute("INSERT INTO t (k, v) VALUES (1, 1)");
        assertRefused(ann, "UPDATE system_auth.roles SET is_superuser = true WHERE role = 'ann'");
        ModernCall.Cas guess =
            new ModernCall.Cas(
                Types.INT32.parse("1"),
                "t",
                List.of(),
                List.of(),
                ConsistencyLevel.SERIAL,
                ConsistencyLevel.ONE);
        assertTrue(
            assertThrows(ThriftException.class, () -> ann.client().call(guess))
                .why()
                .contains("permission"));
        admin.execute("DROP USER ann");
        assertRefused(ann, "INSERT INTO t (k, v) VALUES (1, 2)");
      }
    }
    try (Server server = start(YAML);
        ScriptConnection bob = logIn(server.thriftAddress(), "bob", "b")) {
      assertEquals(List.of("1 | 1"), bob.rows("SELECT * FROM shop.t"));
    }
  }

  @Test
  void withoutAnAuthorizerUsersShareTheDataButNotTheirAccounts() {
    try (Server server = startWithSuperuser("authenticator: PasswordAuthenticator");
        ScriptConnection admin = logIn(server.thriftAddress(), "cassandra", "cassandra")) {
      admin.execute("CREATE USER ann WITH PASSWORD 'a'");
      assertTrue(
          admin
              .answer("GRANT SELECT ON ALL KEYSPACES TO ann")
              .get(0)
              .contains("AllowAllAuthorizer"));
      assertFalse(admin.answer("CREATE USER bob WITH PASSWORD hush").get(0).contains("hush"));
      try (ScriptConnection ann = logIn(server.thriftAddress(), "ann", "a")) {
        ann.inNewKeyspace("hers").execute("CREATE TABLE t (k int PRIMARY KEY)");
        assertRefused(ann, "SELECT * FROM system_auth.roles");
        String forCqlsh = "SELECT keyspace_name FROM system.%s WHERE keyspace_name = 'system_auth'";
        assertEquals(List.of("system_auth"), ann.rows(forCqlsh.formatted("schema_keyspaces")));
        assertEquals(List.of(), ann.rows(forCqlsh.formatted("schema_columnfamilies")));
        assertRefused(ann, "ALTER USER cassandra WITH PASSWORD 'mine'");
      }
    }
  }

  @Test
  void anEmbeddedServersResetBringsItsUsersBackAtOnce() throws IOException {
    try (EmbeddedThriftstore server =
        EmbeddedThriftstore.builder()
            .configuration(Files.writeString(directory.resolve("cassandra.yaml"), YAML))
            .login("admin", "first")
            .start()) {
      InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
      try (ScriptConnection admin = logIn(address, "admin", "first")) {
        admin.execute("ALTER USER admin WITH PASSWORD 'second'");
      }
      server.reset();
      assertTrue(canLogIn(address, "admin", "first"));
    }
  }

  private static List<String> differencesOn(InetSocketAddress server, Set<String> leftOut)
      throws IOException {
    List<String> differences = new ArrayList<>();
    try (ScriptConnection connection = new ScriptConnection(ThriftClient.open(server))) {
      for (Script.Step step : Script.load("roles").steps()) {
        if (leftOut.contains(step.statement())) {
          continue;
        }
        List<String> words = Splitter.on(' ').splitToList(step.statement());
        List<String> actual =
            words.get(0).equals("LOGIN")
                ? answerToLogin(connection, words.get(1), words.get(2))
                : connection.answer(step.statement());
        String expected = String.join("\n", step.answer());
        boolean isRefusal =
            expected.startsWith(REFUSED) && actual.size() == 1 && actual.get(0).startsWith(REFUSED);
        if (isRefusal
            ? !actual.get(0).contains(expected.substring(REFUSED.length()))
            : !actual.equals(step.answer())) {
          differences.add("\n" + step + " gave " + actual);
        }
      }
    }
    return differences;
  }

  private static List<String> answerToLogin(
      ScriptConnection connection, String user, String password) {
    try {
      connection
          .client()
          .call(
              new ModernCall.Login(
                  new AuthenticationRequest(Map.of("username", user, "password", password))));
      return List.of();
    } catch (ThriftException e) {
      return List.of(REFUSED + e.why());
    }
  }

  private static ScriptConnection logIn(InetSocketAddress server, String user, String password) {
    ScriptConnection connection = new ScriptConnection(ThriftClient.open(server));
    assertEquals(List.of(), answerToLogin(connection, user, password));
    return connection;
  }

  private static boolean canLogIn(InetSocketAddress server, String user, String password) {
    try (ScriptConnection connection = new ScriptConnection(ThriftClient.open(server))) {
      return answerToLogin(connection, user, password).isEmpty();
    }
  }

  private static void assertRefused(ScriptConnection connection, String statement) {
    String answer = connection.answer(statement).toString();
    assertTrue(answer.contains(REFUSED) && answer.matches(".*(permission|privileges).*"), answer);
  }

  private Server startWithSuperuser(String yaml) {
    Users.setSuperuser(configuration(yaml), Clock.systemUTC(), "cassandra", "cassandra");
    return start(yaml);
  }

  private Server start(String yaml) {
    return Server.start(configuration(yaml), Clock.systemUTC());
  }

  private Configuration configuration(String yaml) {
    return ConfigurationFile.of("cassandra.yaml", directory, yaml.getBytes(UTF_8))
        .read(new Overrides().dataDirectory(directory.resolve("data")).thriftPort(0));
  }
}
