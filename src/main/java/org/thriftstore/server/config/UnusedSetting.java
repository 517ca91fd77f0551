package org.thriftstore.server.config;

/** Something in the file that changes nothing here. */
public record UnusedSetting(String name, int line, Reason reason) {
  /** Why it changes nothing. */
  public enum Reason {
    NO_EFFECT("has no effect here"),
    REPEATED("is set earlier in the file, and the first value counts"),
    SUPERSEDED("is set again later in the file, and the last value counts"),
    UNKNOWN("is not a known setting in this place, and has no effect");

    private final String description;

    Reason(String description) {
      this.description = description;
    }
  }

  public String describe() {
    return "line " + line + ": " + name + " " + reason.description;
  }
}
