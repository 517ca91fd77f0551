package org.thriftstore.server.mirror.calls;

/** What a call is for, which decides where it goes. */
enum Purpose {
  /** Changes what the connection's later calls mean. */
  SESSION,
  /** Names the servers, and so must name this one. */
  RING,
  /** Asks about the server or its schema. */
  DESCRIBE,
  READ,
  WRITE,
  TRUNCATE,
  DEFINE,
  /** Changes users or their permissions. */
  USERS
}
