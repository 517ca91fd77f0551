package org.thriftstore.store.cluster.mapping;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.RequestException;
import org.thriftstore.model.types.DataType;
import org.thriftstore.model.types.TypeParser;

/** The words in an upgraded table's comment that say what DROP COMPACT STORAGE has erased. */
final class CommentMarks {
  /** Says that a table with names of its own once had COMPACT STORAGE. */
  static final String WAS_COMPACT = "thriftstore:compact";

  /** Says the same, and is followed by the column family's comparator. */
  static final String COMPARATOR = "thriftstore:comparator=";

  private static final Pattern MARK = Pattern.compile(WAS_COMPACT + "|" + COMPARATOR + "(\\S*)");

  private CommentMarks() {}

  static boolean anyIn(String comment) {
    return MARK.matcher(comment).find();
  }

  static @Nullable DataType comparatorIn(String comment) throws Unservable {
    String name =
        MARK.matcher(comment)
            .results()
            .map(mark -> mark.group(1))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    try {
      return name == null ? null : TypeParser.parse(name);
    } catch (RequestException e) {
      throw new Unservable("the comparator in its comment cannot be read: " + e.getMessage());
    }
  }

  /** A new comment with the marks of the old one, without which the table would be misread. */
  static String carriedOver(String oldComment, String newComment) {
    return MARK.matcher(oldComment)
        .results()
        .map(mark -> mark.group())
        .filter(mark -> !newComment.contains(mark))
        .reduce(newComment, (comment, mark) -> (comment + " " + mark).strip());
  }
}
