package org.thriftstore.cql.roles;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;
import org.mindrot.jbcrypt.BCrypt;

/** Makes and checks bcrypt hashes, as Cassandra does. */
final class PasswordHashes {
  private static final int LOG2_ROUNDS = 10;
  private static final int REMEMBERED_LOGINS = 1000;

  /** Checked in place of a missing hash, so that the time taken does not tell who exists. */
  private final String decoySalt = BCrypt.gensalt(LOG2_ROUNDS);

  private final HashFunction secretDigest = Hashing.hmacSha256(BCrypt.gensalt().getBytes(UTF_8));

  // Bcrypt takes a tenth of a second, and a pool opens many connections at once.
  private final Cache<String, HashCode> proven =
      CacheBuilder.newBuilder().maximumSize(REMEMBERED_LOGINS).build();

  static String hash(String password) {
    return BCrypt.hashpw(password, BCrypt.gensalt(LOG2_ROUNDS));
  }

  boolean matches(String password, @Nullable String hash) {
    if (hash == null || !hash.matches("\\$2a?\\$(0[4-9]|[12]\\d|30)\\$[./A-Za-z0-9]{53}")) {
      BCrypt.hashpw(password, decoySalt);
      return false;
    }
    HashCode digest = secretDigest.hashString(password, UTF_8);
    if (!digest.equals(proven.getIfPresent(hash)) && !BCrypt.checkpw(password, hash)) {
      return false;
    }
    proven.put(hash, digest);
    return true;
  }
}
