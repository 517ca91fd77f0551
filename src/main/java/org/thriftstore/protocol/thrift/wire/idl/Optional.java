package org.thriftstore.protocol.thrift.wire.idl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A field that a message may leave out, by its id. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Optional {
  int value();

  /** How the classic generation, whose structs are otherwise the same, treats the field. */
  Classic classic() default Classic.OPTIONAL;

  enum Classic {
    OPTIONAL,
    REQUIRED,
    ABSENT
  }
}
