package org.thriftstore.store.cluster.driver;

import static com.datastax.oss.driver.api.core.ConsistencyLevel.QUORUM;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.NoNodeAvailableException;
import com.datastax.oss.driver.api.core.connection.ClosedConnectionException;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.cql.ExecutionInfo;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.retry.RetryVerdict;
import com.datastax.oss.driver.api.core.servererrors.ReadTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.UnavailableException;
import com.datastax.oss.driver.api.core.servererrors.WriteTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.WriteType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.thriftstore.model.RequestException.Kind;

class DriverErrorsTest {
  private final Node node = mock(Node.class);
  private final UnavailableException unavailable = new UnavailableException(node, QUORUM, 2, 1);

  @Test
  void whatNoNodeAttemptedIsUnavailable() {
    assertEquals(Kind.UNAVAILABLE, kindOf(unavailable));
    assertEquals(Kind.UNAVAILABLE, kindOf(new NoNodeAvailableException()));
    assertEquals(Kind.UNAVAILABLE, kindOf(allFailed(unavailable, unavailable)));
  }

  @Test
  void whatANodeMayHaveAppliedHasAnUnknownOutcome() {
    for (Throwable failure :
        List.of(
            new WriteTimeoutException(node, QUORUM, 1, 2, WriteType.COUNTER),
            new ReadTimeoutException(node, QUORUM, 1, 2, false),
            new DriverTimeoutException("no answer"),
            allFailed(new ClosedConnectionException("lost"), unavailable))) {
      assertEquals(Kind.OUTCOME_UNKNOWN, kindOf(failure));
    }
  }

  @Test
  void soHasAWriteThatWasUnavailableOnlyAtItsSecondTry() {
    ExecutionInfo tries = mock(ExecutionInfo.class);
    when(tries.getErrors())
        .thenReturn(List.of(Map.entry(node, new ClosedConnectionException("lost"))));
    unavailable.setExecutionInfo(tries);
    assertEquals(Kind.OUTCOME_UNKNOWN, kindOf(unavailable));
  }

  @Test
  void onlyAnIdempotentRequestIsRepeated() {
    RepeatOnlyIfHarmless policy = new RepeatOnlyIfHarmless(mock(DriverContext.class), "default");
    SimpleStatement write = SimpleStatement.newInstance("UPDATE");
    assertEquals(RetryVerdict.RETHROW, policy.onUnavailableVerdict(write, QUORUM, 2, 1, 0));
    assertEquals(RetryVerdict.RETHROW, policy.onReadTimeoutVerdict(write, QUORUM, 2, 2, false, 0));
    assertEquals(
        RetryVerdict.RETRY_NEXT.getRetryDecision(),
        policy.onUnavailableVerdict(write.setIdempotent(true), QUORUM, 2, 1, 0).getRetryDecision());
  }

  private Throwable allFailed(Throwable first, Throwable second) {
    return AllNodesFailedException.fromErrors(
        List.of(Map.entry(node, first), Map.entry(node, second)));
  }

  private static Kind kindOf(Throwable failure) {
    return DriverErrors.translate(failure).kind();
  }
}
