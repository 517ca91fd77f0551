package org.thriftstore.server.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.thriftstore.server.config.Samples.assertRefused;
import static org.thriftstore.server.config.Samples.read;
import static org.thriftstore.server.config.Samples.settings;
import static org.thriftstore.server.config.Samples.storage;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.thriftstore.db.access.PasswordMode;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.ring.Partitioners;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.Types;
import org.thriftstore.server.config.UnusedSetting.Reason;

class ConfigurationFileTest {
  private static final Path EXAMPLE = Path.of("storage-conf.xml.example");

  @Test
  void anEmptyFileIsSafe() {
    Configuration file = settings("");
    assertEquals(new Ports("127.0.0.1", 9160, null, false, "127.0.0.1", null), file.ports());
    assertEquals(
        new Engine.Embedded(List.of(Path.of("var/data")), null, null, null, true, null),
        file.engine());
    assertNull(file.logins());
  }

  @Test
  void theExampleShowsTheSixComparatorsAndTheTrueDefaults() {
    Configuration example = ConfigurationFile.at(EXAMPLE).read(new Overrides());
    assertEquals(List.of(), example.unused());
    assertTrue(
        example.keyspaces().get(0).tables().values().stream()
            .map(Table::comparator)
            .toList()
            .containsAll(
                List.of(
                    Types.BYTES,
                    Types.ASCII,
                    Types.UTF8,
                    Types.LONG,
                    Types.LEXICAL_UUID,
                    Types.TIME_UUID)));
    assertEquals(settings("").limits(), example.limits());
    assertEquals(settings("").slowCallThreshold(), example.slowCallThreshold());
  }

  @Test
  void theExamplesCommentedSettingsAreAllUnderstood() throws IOException {
    String xml =
        Files.readString(EXAMPLE)
            .replaceAll("<!-- (<.*>) -->", "$1")
            .replace(">batch<", ">periodic<");
    Configuration example =
        read(xml.getBytes(UTF_8), new Overrides(), Map.of("KEYSTORE_PASSWORD", "hush"));
    assertEquals(List.of(), example.unused());
    assertEquals(
        new Keystore(Samples.DIRECTORY.resolve("server.p12"), "hush"), example.tls().keystore());
    assertFalse(example.toString().contains("hush"));
  }

  @Test
  void theExamplesClusterSettingsAreUnderstoodAndTheFlagBeatsThem() throws IOException {
    byte[] xml =
        Files.readString(EXAMPLE).replaceAll("(?s)<!--\n  (<Cluster.*?)-->", "$1").getBytes(UTF_8);
    Map<String, String> secrets = Map.of("CLUSTER_PASSWORD", "hush", "TRUSTSTORE_PASSWORD", "mum");
    List<HostAndPort> hosts = List.of(HostAndPort.fromHost("other"));
    Keystore truststore = new Keystore(Samples.DIRECTORY.resolve("cluster.p12"), "mum");
    assertEquals(
        new Engine.Cluster(
            hosts, "east", "gateway", "hush", true, truststore, Duration.ofSeconds(12)),
        read(xml, new Overrides().cluster(hosts), secrets).engine());
    Configuration file = read(xml, new Overrides(), secrets);
    assertEquals("the cluster at cassandra1:9042, cassandra2:9042", file.engine().toString());
    assertTrue(file.unused().stream().allMatch(unused -> unused.reason() == Reason.NO_EFFECT));
  }

  @Test
  void theSampleServesKeyspace1OnLoopbackWithBatchSync() {
    Configuration sample = ConfigurationFile.sample().read(new Overrides());
    assertEquals(new Ports("127.0.0.1", 9160, 9042, true, "127.0.0.1", null), sample.ports());
    assertNull(((Engine.Embedded) sample.engine()).syncPeriod());
    assertTrue(sample.keyspaces().get(0).tables().containsKey("Standard1"));
  }

  @Test
  void everyUsualEncodingGivesTheSameText() {
    String xml = storage("<ClusterName>Zoë</ClusterName>");
    for (byte[] saved :
        List.of(
            ("\uFEFF" + xml.replace("\n", " \r\n")).getBytes(UTF_8),
            xml.getBytes(UTF_16),
            ("<?xml version='1.0' encoding='ISO-8859-1'?>" + xml).getBytes(ISO_8859_1))) {
      Configuration file = read(saved, new Overrides(), Map.of());
      assertEquals("Zoë", file.node().clusterName());
      assertTrue(file.node().configurationText().matches("(?s)<.*Zoë.*"));
    }
  }

  @Test
  void anUndeclaredEncodingIsNamedAsTheCause() {
    byte[] saved = storage("<ClusterName>Zoë</ClusterName>").getBytes(ISO_8859_1);
    OperatorException refusal =
        assertThrows(OperatorException.class, () -> read(saved, new Overrides(), Map.of()));
    assertTrue(refusal.getMessage().contains("Save the file as UTF-8"), refusal.getMessage());
  }

  @Test
  void readsNoDtdAndNoExternalEntity(@TempDir Path directory) throws IOException {
    Path other = Files.writeString(directory.resolve("other.txt"), "not a DTD");
    String doctype = "<!DOCTYPE Storage SYSTEM '" + other.toUri() + "'>";
    assertEquals(9160, read(doctype + storage("")).ports().thriftPort());
    String entity = "<!DOCTYPE Storage [<!ENTITY other SYSTEM '" + other.toUri() + "'>]>";
    assertRefused(entity + storage("<ClusterName>&other;</ClusterName>"), 2, "never read");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <ThriftAddress>a</ThriftAddress><ListenAddress>b</ListenAddress> | a
          <ThriftAddress> </ThriftAddress><ListenAddress>b</ListenAddress> | b
          <RPCAddress>c</RPCAddress>                                       | c
          <ThriftAddress/><ListenAddress/>                                 | 127.0.0.1
          """)
  void theAddressFallsBackToListenAddressAndThenLoopback(String settings, String address) {
    assertEquals(address, settings(settings).ports().address());
  }

  @Test
  void flagsBeatTheFileWhosePlaceholdersAreThenNotNeeded() {
    Configuration file =
        settings(
            """
            <ThriftAddress>${a}</ThriftAddress><ThriftPort>${b}</ThriftPort><NativePort>1</NativePort>
            <CommitLogDirectory>${c}</CommitLogDirectory><Seeds><Seed>${d}</Seed></Seeds>
            <DataFileDirectories><DataFileDirectory>${e}</DataFileDirectory></DataFileDirectories>""",
            new Overrides()
                .listenAddress("::1")
                .thriftPort(7)
                .nativePort(Overrides.NO_PORT)
                .dataDirectory(Path.of("here"))
                .standalone(true));
    assertEquals(new Ports("::1", 7, null, false, "127.0.0.1", null), file.ports());
    assertEquals(
        new Engine.Embedded(List.of(Path.of("here")), null, null, null, true, null), file.engine());
    assertEquals(List.of(), file.unused());
  }

  @Test
  void placeholdersAreFilledInOnlyWhereTheSettingIsUsed() {
    String period = "<CommitLogSyncPeriodInMS>${ms}0</CommitLogSyncPeriodInMS>";
    String periodic = storage(period + "<CommitLogSync>Periodic</CommitLogSync>");
    Configuration file = read(periodic.getBytes(UTF_8), new Overrides(), Map.of("ms", "25"));
    assertEquals(Duration.ofMillis(250), ((Engine.Embedded) file.engine()).syncPeriod());
    assertNull(((Engine.Embedded) settings(period).engine()).syncPeriod());
    assertRefused(periodic, 2, "${ms}");
  }

  @Test
  void seedsThatAreThisNodeNeedNoFlag() {
    Configuration file =
        settings(
            """
            <ListenAddress>db1</ListenAddress><Partitioner> OrderPreservingPartitioner </Partitioner>
            <Seeds><Seed>DB1</Seed><Seed>127.0.1.1</Seed><Seed>::1</Seed><Seed>localhost</Seed><Seed/></Seeds>""");
    assertEquals(Partitioners.ORDER_PRESERVING, file.partitioner());
    assertEquals(List.of(), file.unused());
  }

  @Test
  void loginFilesAreBesideTheFileUnlessPropertiesNameThem() {
    String xml =
        storage("<Authenticator>org.apache.cassandra.auth.SimpleAuthenticator</Authenticator>");
    Map<String, String> properties = Map.of("passwd.properties", "/p", "passwd.mode", "MD5");
    assertEquals(
        new Logins.InFiles(
            Path.of("/p"), Samples.DIRECTORY.resolve("access.properties"), PasswordMode.MD5),
        read(xml.getBytes(UTF_8), new Overrides(), properties).logins());
  }

  @Test
  void reportsWhatHasNoEffect() {
    Configuration file =
        settings(
            """
            <ConcurrentReads>${unset}</ConcurrentReads>
            <Colour>red</Colour>
            <ThriftPort>1</ThriftPort><ThriftPort>2</ThriftPort>""");
    assertEquals(
        List.of(
            new UnusedSetting("ConcurrentReads", 2, Reason.NO_EFFECT),
            new UnusedSetting("Colour", 3, Reason.UNKNOWN),
            new UnusedSetting("ThriftPort", 4, Reason.REPEATED)),
        file.unused());
    assertEquals(1, file.ports().thriftPort());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <Seeds><Seed>db2.invalid</Seed></Seeds>                    | --standalone
          <Seeds>127.0.0.1, db2.invalid</Seeds>                      | --standalone
          <Authenticator>org.acme.SimpleAuthenticator</Authenticator> | org.acme.SimpleAuthenticator
          <Authority>SimpleAuthority</Authority>                     | needs Authenticator
          <Authenticater>SimpleAuthenticator</Authenticater>         | looks like Authenticator
          <Partitionner>OrderPreservingPartitioner</Partitionner>    | looks like Partitioner
          <Partitioner>org.acme.GeoPartitioner</Partitioner>         | GeoPartitioner
          <TlsKeystorePassword>hush</TlsKeystorePassword>            | no TlsKeystore
          <ThriftPort>70000</ThriftPort>                             | from 0 to 65535
          <CommitLogSync>never</CommitLogSync>                       | batch or periodic
          <AutoSnapshot>maybe</AutoSnapshot>                         | true or false
          <AdvertisedAddress>0.0.0.0</AdvertisedAddress>             | clients can reach
          <MaxRequestSizeInMB>0</MaxRequestSizeInMB>                 | from 1 to 2000
          <ClusterName>x</Clustername>                               | ClusterName
          """)
  void refusesWithTheLineAndWhatToDo(String settings, String words) {
    assertRefused(storage(settings), 2, words);
  }

  @Test
  void aPasswordThatBreaksTheXmlIsNotQuoted() {
    String message =
        assertThrows(
                OperatorException.class,
                () -> settings("<ClusterPassword>a&hush</ClusterPassword>"))
            .getMessage();
    assertTrue(message.contains("&amp;") && !message.contains("hush"), message);
  }

  @Test
  void anotherKindOfFileIsRefused() {
    assertRefused("<beans/>", 1, "beans");
    assertRefused("cluster_name: Test", 1, "not well-formed XML");
    assertRefused("", 1, "not well-formed XML");
  }

  @Test
  void clientsSeeAFileWithoutSecretsAsItWasWritten() {
    String xml = storage("<!-- see passwd.properties -->  <ClusterName>A &amp; B</ClusterName>");
    assertEquals(xml, read(xml).node().configurationText());
  }

  @Test
  void clientsSeeNoSecretEvenInACommentOrAnUnknownSetting() {
    String shown =
        settings(
                """
                <Keyspace Name='Passwords'/><ClusterName>A &amp; B</ClusterName>
                <TlsKeystore>k</TlsKeystore><tlskeystorepassword><![CDATA[hush1]]></tlskeystorepassword>
                <!-- the old password was hush2 -->
                <Ldap BindPassword='hush3' Url='ldap://me:hush4@host'/>
                <Property Name='jdbc.password' Value='hush6'/><Entry key='secret'>hush7</Entry>
                <property><name>password</name><value>hush8</value></property><Pass_Word>hush9</Pass_Word>
                <Credentials><Value>hush5</Value></Credentials>""")
            .node()
            .configurationText();
    assertFalse(shown.contains("hush"), shown);
    assertEquals("A & B", read(shown).node().clusterName());
    assertEquals("Passwords", read(shown).keyspaces().get(0).name());
  }

  @Test
  void aMalformedPasswordOnALineOfItsOwnIsNotQuoted() {
    String message =
        assertThrows(
                OperatorException.class,
                () -> settings("<TlsKeystorePassword>\n a&hush b\n</TlsKeystorePassword>"))
            .getMessage();
    assertFalse(message.contains("hush"), message);
  }
}
