package org.thriftstore.store.cluster.driver;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.context.DriverContext;
import com.datastax.oss.driver.api.core.retry.RetryVerdict;
import com.datastax.oss.driver.api.core.session.Request;
import com.datastax.oss.driver.internal.core.retry.DefaultRetryPolicy;

/**
 * The driver's retry policy, less the two cases in which it repeats a request that is not
 * idempotent. A conditional write can be accepted and then find too few replicas for its commit.
 * The driver makes this class by reflection, so it is public.
 */
public final class RepeatOnlyIfHarmless extends DefaultRetryPolicy {
  public RepeatOnlyIfHarmless(DriverContext context, String profileName) {
    super(context, profileName);
  }

  @Override
  public RetryVerdict onUnavailableVerdict(
      Request request, ConsistencyLevel level, int required, int alive, int retries) {
    return Boolean.TRUE.equals(request.isIdempotent())
        ? super.onUnavailableVerdict(request, level, required, alive, retries)
        : RetryVerdict.RETHROW;
  }

  @Override
  public RetryVerdict onReadTimeoutVerdict(
      Request request,
      ConsistencyLevel level,
      int required,
      int received,
      boolean dataPresent,
      int retries) {
    return Boolean.TRUE.equals(request.isIdempotent())
        ? super.onReadTimeoutVerdict(request, level, required, received, dataPresent, retries)
        : RetryVerdict.RETHROW;
  }
}
