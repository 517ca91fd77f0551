package org.thriftstore.tool.shell;

import com.google.common.base.Enums;
import com.google.common.net.HostAndPort;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.schema.Table;
import org.thriftstore.model.types.DataType;
import org.thriftstore.protocol.thrift.wire.call.ModernCall;
import org.thriftstore.protocol.thrift.wire.struct.ConsistencyLevel;
import org.thriftstore.tool.client.Credentials;
import org.thriftstore.tool.shell.Spellings.Part;

/**
 * The statements that change how later ones are run.
 *
 * @param staysOnServer whether {@code connect} keeps the address that the shell was given
 */
record SessionCommands(
    ShellSession connection, Spellings spellings, Output output, boolean staysOnServer) {

  List<Command> commands() {
    return List.of(
        new Command(
            "connect", "HOST/PORT (USER 'PASSWORD')?", "connect localhost/9160", this::connect),
        new Command("use", "KEYSPACE (USER 'PASSWORD')?", "use Shop", this::use),
        new Command(
            "assume",
            "FAMILY (keys | comparator | sub_comparator | validator) as TYPE",
            "assume Users keys as utf8",
            this::assume),
        new Command(
            "consistencylevel", "as LEVEL", "consistencylevel as QUORUM", this::setConsistency));
  }

  private void connect(CliWords words) {
    String host = words.text("a host");
    words.expect("/");
    HostAndPort written = HostAndPort.fromParts(host, (int) words.number("a port", 1, 65_535));
    connection.connect(staysOnServer ? connection.address() : written, readLogin(words));
    output.line(
        "Connected to: \"%s\" on %s"
            .formatted(
                connection.call(new ModernCall.DescribeClusterName()), connection.address()));
  }

  private void use(CliWords words) {
    String written = words.text("a keyspace");
    Credentials login = readLogin(words);
    if (login != null) {
      connection.connect(connection.address(), login);
    }
    String name = connection.keyspaceNamed(written).name();
    connection.use(name);
    output.line("Authenticated to keyspace: " + name);
  }

  private static @Nullable Credentials readLogin(CliWords words) {
    if (words.isAtEnd()) {
      return null;
    }
    String user = words.text("a user");
    if (!words.isAt("'")) {
      throw words.fault("Expected ';', or a user and then a password in quotes");
    }
    return new Credentials(user, words.lastText("a password"));
  }

  private void assume(CliWords words) {
    Table table = connection.tableNamed(words.text("a column family"));
    Part part = readConstant(Part.class, words);
    words.expect("as");
    DataType type = Conversions.typeNamed(words.typeName("a type"));
    words.expectEnd();
    spellings.of(table).assume(part, type);
    output.line("Assumption for column family '" + table.name() + "' added successfully.");
  }

  private void setConsistency(CliWords words) {
    words.expect("as");
    ConsistencyLevel level = readConstant(ConsistencyLevel.class, words);
    words.expectEnd();
    connection.setConsistency(level);
    output.line("Consistency level is set to '" + level + "'.");
  }

  static <E extends Enum<E>> E readConstant(Class<E> type, CliWords words) {
    String choices = "one of " + Arrays.toString(type.getEnumConstants());
    String written = words.text(choices);
    return Enums.getIfPresent(type, written.toUpperCase(Locale.ROOT))
        .toJavaUtil()
        .orElseThrow(() -> words.fault("'" + written + "' is not " + choices));
  }
}
