package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.NodeUnavailableException;
import com.datastax.oss.driver.api.core.RequestThrottlingException;
import com.datastax.oss.driver.api.core.connection.BusyConnectionException;
import com.datastax.oss.driver.api.core.connection.FrameTooLongException;
import com.datastax.oss.driver.api.core.servererrors.AlreadyExistsException;
import com.datastax.oss.driver.api.core.servererrors.BootstrappingException;
import com.datastax.oss.driver.api.core.servererrors.InvalidConfigurationInQueryException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.SyntaxError;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.driver.api.core.servererrors.UnavailableException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.RequestException.Kind;

/** Says what a failure of the driver means to a client. */
final class DriverErrors {
  private static final Pattern MISSING_TABLE =
      Pattern.compile("^(?:unconfigured table (\\w+)|table (\\w+) does not exist)$");
  private static final Pattern QUOTED_STATIC_COLUMN = Pattern.compile("^(Static column )'([^']*)'");

  private DriverErrors() {}

  static RequestException translate(Throwable failure) {
    Throwable first =
        failure instanceof AllNodesFailedException all
            ? errorsOf(all).findFirst().orElse(all)
            : failure;
    return new RequestException(kindOf(failure), messageOf(first), failure);
  }

  /** Replicas are counted for the commit only after they have accepted the write. */
  static RequestException ofConditionalWrite(RequestException failure) {
    return failure.getCause() instanceof UnavailableException unavailable
            && !unavailable.getConsistencyLevel().isSerial()
        ? new RequestException(Kind.OUTCOME_UNKNOWN, failure.getMessage(), unavailable)
        : failure;
  }

  /** In the words of the Thrift era, where its clients look for them. */
  private static String messageOf(Throwable failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof AlreadyExistsException) {
      return "Cannot add an already existing keyspace or column family: " + message;
    }
    return MISSING_TABLE
        .matcher(QUOTED_STATIC_COLUMN.matcher(message).replaceFirst("$1$2"))
        .replaceFirst("unconfigured columnfamily $1$2");
  }

  private static Kind kindOf(Throwable failure) {
    if (failure instanceof SyntaxError) {
      return Kind.SYNTAX;
    }
    if (failure instanceof AlreadyExistsException) {
      return Kind.ALREADY_EXISTS;
    }
    if (failure instanceof InvalidConfigurationInQueryException) {
      return Kind.CONFIGURATION;
    }
    if (failure instanceof UnauthorizedException) {
      return Kind.UNAUTHORIZED;
    }
    if (failure instanceof QueryValidationException || failure instanceof FrameTooLongException) {
      return Kind.INVALID;
    }
    return wasNotAttempted(failure) && earlierTries(failure).allMatch(DriverErrors::wasNotAttempted)
        ? Kind.UNAVAILABLE
        : Kind.OUTCOME_UNKNOWN;
  }

  /**
   * A write that one node found unavailable may have been applied by the one that was asked first.
   */
  private static Stream<Throwable> earlierTries(Throwable failure) {
    return failure instanceof DriverException last && last.getExecutionInfo() != null
        ? last.getExecutionInfo().getErrors().stream().map(Map.Entry::getValue)
        : Stream.empty();
  }

  private static Stream<Throwable> errorsOf(AllNodesFailedException failure) {
    return failure.getAllErrors().values().stream().flatMap(List::stream);
  }

  private static boolean wasNotAttempted(Throwable failure) {
    if (failure instanceof AllNodesFailedException all) {
      return errorsOf(all).allMatch(DriverErrors::wasNotAttempted);
    }
    return failure instanceof UnavailableException
        || failure instanceof NodeUnavailableException
        || failure instanceof BootstrappingException
        || failure instanceof BusyConnectionException
        || failure instanceof RequestThrottlingException;
  }
}
