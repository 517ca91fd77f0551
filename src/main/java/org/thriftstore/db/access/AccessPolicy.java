package org.thriftstore.db.access;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;

/** Checks logins and answers questions of access. Every method may be called from any thread. */
public interface AccessPolicy {
  /** The keys of a login's credentials. */
  String USERNAME = "username";

  String PASSWORD = "password";

  /** Whether a connection must log in before it touches data or schema. */
  boolean requiresLogin();

  /**
   * The user whom the credentials prove.
   *
   * @throws org.thriftstore.model.RequestException of the kind BAD_CREDENTIALS, if they prove none
   */
  User login(Map<String, String> credentials);

  /** Whether the user has any access to the keyspace, if only to one of its tables. */
  boolean mayUse(User user, String keyspace);

  /**
   * Whether the user may read or write a table's rows, or create, alter or drop it.
   *
   * @param table null for whatever else a keyspace defines, such as a type
   */
  boolean allows(User user, Permission permission, String keyspace, @Nullable String table);

  /** Whether the user may create, alter or drop the keyspace itself. */
  boolean allowsOnKeyspace(User user, Permission permission, String keyspace);

  /** Where the users are kept, if that is a keyspace. */
  default Optional<String> keyspaceOfUsers() {
    return Optional.empty();
  }

  /** Told of a new table or, without one, a new keyspace. */
  default void created(User creator, String keyspace, @Nullable String table) {}

  /** Told when a table or, without one, a keyspace has been dropped. */
  default void dropped(String keyspace, @Nullable String table) {}

  /** Told when the rows of any table may have been replaced, those that hold users included. */
  default void rowsReplaced() {}

  /** The username or the password of a login. */
  static String required(Map<String, String> credentials, String key) {
    String value = credentials.get(key);
    if (value == null) {
      throw new RequestException(
          RequestException.Kind.BAD_CREDENTIALS, "Required key '" + key + "' is missing");
    }
    return value;
  }

  static RequestException wrongPassword() {
    return new RequestException(
        RequestException.Kind.BAD_CREDENTIALS, "Username and/or password are incorrect");
  }
}
