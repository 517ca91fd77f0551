/** Reads storage-conf.xml or cassandra.yaml, with the command line's overrides, into records. */
@NullMarked
package org.thriftstore.server.config;

import org.jspecify.annotations.NullMarked;
