package org.thriftstore.cli;

import com.google.common.base.Strings;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.thriftstore.server.Users;
import org.thriftstore.server.config.Configuration;
import org.thriftstore.server.config.Overrides;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "superuser",
    header = "Make the first user of PasswordAuthenticator, or replace a lost password.",
    description = "The server must be stopped. Other users are made with CREATE USER.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = "  thriftstore superuser admin --config conf/cassandra.yaml --password")
final class SuperuserCommand extends PrintingCommand {
  @Parameters(paramLabel = "NAME", description = "The user, who is made a superuser.")
  String name = "";

  @Option(
      names = "--password",
      paramLabel = "PASSWORD",
      arity = "0..1",
      interactive = true,
      description = "With no value, it is asked for. Default: the variable THRIFTSTORE_PASSWORD.")
  @Nullable String password;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() {
    Configuration configuration = files.read(new Overrides().standalone(true));
    Users.setSuperuser(
        configuration,
        Clock.systemUTC(),
        name,
        Strings.nullToEmpty(password == null ? System.getenv("THRIFTSTORE_PASSWORD") : password));
    out().println(name + " is a superuser, with that password.");
    return ExitCode.OK;
  }
}
