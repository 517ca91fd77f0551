package org.thriftstore.server.config;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.thriftstore.db.access.AccessPolicy;
import org.thriftstore.db.access.PasswordMode;
import org.thriftstore.db.access.SimpleAuthenticator;
import org.thriftstore.model.OperatorException;

/** Where the users and their rights are kept. */
public sealed interface Logins {
  /**
   * The files of SimpleAuthenticator.
   *
   * @param accessFile null if every user may do everything
   */
  record InFiles(Path passwordFile, @Nullable Path accessFile, PasswordMode passwordMode)
      implements Logins {
    /** Reads the files, and refuses if one is missing or wrong. */
    public AccessPolicy open() {
      return new SimpleAuthenticator(passwordFile, accessFile, passwordMode);
    }

    @Override
    public String toString() {
      return passwordFile
          + " ("
          + passwordMode
          + ")"
          + (accessFile == null ? ", each with all rights" : " and " + accessFile);
    }
  }

  /**
   * The tables of PasswordAuthenticator.
   *
   * @param checksGrants whether CassandraAuthorizer goes with it
   * @param place the file and line that ask for it
   */
  record InTables(boolean checksGrants, String place) implements Logins {
    public OperatorException noUsers() {
      return new OperatorException(
          place
              + ": PasswordAuthenticator keeps its users in system_auth, where there is none, and"
              + " no default account is ever made. Make the first with 'thriftstore superuser NAME --password'"
              + " and the same --config and --data-dir, or take over Cassandra's files with theirs.");
    }

    @Override
    public String toString() {
      return "the users in system_auth"
          + (checksGrants ? ", with their grants" : ", each with all rights");
    }
  }
}
