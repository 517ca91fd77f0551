package org.thriftstore.legacy.node;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.thriftstore.model.OperatorException;

/** What a look at the files has turned up: things to know, and things that stand in the way. */
public final class Remarks {
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<String> obstacles = new ArrayList<>();
  private final Map<String, String> reasonsByExclusion = new LinkedHashMap<>();

  Remarks() {}

  void note(String note) {
    notes.add(note);
  }

  void refuse(String sentence) {
    obstacles.add(sentence);
  }

  void needExclusion(String what, String name) {
    reasonsByExclusion.putIfAbsent(name, what);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /**
   * Names every obstacle at once, so that one more try is enough.
   *
   * @throws OperatorException if there is any
   */
  public void requireNoObstacle() {
    List<String> sentences = new ArrayList<>(obstacles);
    if (!reasonsByExclusion.isEmpty()) {
      sentences.add(
          "Cannot take over %s. To go on without %s, add --exclude %s"
              .formatted(
                  String.join("; nor ", reasonsByExclusion.values()),
                  reasonsByExclusion.size() == 1 ? "it" : "them",
                  String.join(",", reasonsByExclusion.keySet())));
    }
    if (!sentences.isEmpty()) {
      throw new OperatorException(String.join(" ", sentences));
    }
  }
}
