/** Users, roles and grants in the tables of system_auth, and the statements that manage them. */
@NullMarked
package org.thriftstore.cql.roles;

import org.jspecify.annotations.NullMarked;
