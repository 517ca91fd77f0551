package org.thriftstore.protocol.thrift.wire.idl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.thriftstore.protocol.thrift.wire.Fault;

/** The exceptions that a call declares, in the order of their field ids. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Throws {
  Fault[] value() default {Fault.INVALID_REQUEST, Fault.UNAVAILABLE, Fault.TIMED_OUT};
}
