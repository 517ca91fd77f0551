/** The types of names made of components, and those components' layout. */
@NullMarked
package org.thriftstore.model.types.composite;

import org.jspecify.annotations.NullMarked;
