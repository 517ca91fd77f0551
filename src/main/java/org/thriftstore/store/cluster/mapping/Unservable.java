package org.thriftstore.store.cluster.mapping;

/** A table of the cluster cannot be served faithfully. The message completes "because". */
public final class Unservable extends Exception {
  private static final long serialVersionUID = 1;

  Unservable(String reason) {
    super(reason, null, false, false);
  }
}
