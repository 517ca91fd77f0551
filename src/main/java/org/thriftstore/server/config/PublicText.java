package org.thriftstore.server.config;

import com.google.common.xml.XmlEscapers;
import java.util.List;
import java.util.regex.Pattern;

/** The file as any client may see it, through the "config file" property. */
final class PublicText {
  private static final Pattern SECRET =
      Pattern.compile(
          "pass[_-]?(w(?!d\\.properties)|phrase)|pwd|secret|credential|(api|access|private).?key|://[^/\\s]*@",
          Pattern.CASE_INSENSITIVE);
  private static final String MASK = "********";

  private PublicText() {}

  /**
   * A file that speaks of no secret is given as written. Any other is written out again with its
   * secrets masked and without its comments, which is where old passwords tend to stay.
   */
  static String of(XmlDocument document) {
    if (!mentionsSecret(document.text())) {
      return document.text();
    }
    StringBuilder out = new StringBuilder();
    write(document.root(), "", false, out);
    return out.toString();
  }

  static boolean mentionsSecret(String text) {
    return SECRET.matcher(text).find();
  }

  /** Whether all that is inside the element is secret. */
  static boolean isSecret(Element element) {
    return mentionsSecret(element.name()) || isSecretProperty(element);
  }

  private static void write(Element element, String indent, boolean inSecret, StringBuilder out) {
    boolean secret = inSecret || isSecret(element);
    out.append(indent).append('<').append(element.name());
    for (Element child : element.allChildren()) {
      if (child.isAttribute()) {
        out.append(' ').append(child.name()).append("=\"").append(value(child, secret)).append('"');
      }
    }
    out.append('>');
    List<Element> nested =
        element.allChildren().stream().filter(child -> !child.isAttribute()).toList();
    if (nested.isEmpty()) {
      out.append(value(element, secret));
    } else {
      out.append('\n');
      nested.forEach(child -> write(child, indent + "  ", secret, out));
      out.append(indent);
    }
    out.append("</").append(element.name()).append(">\n");
  }

  /** Such as {@code <Property Name="password" Value="..."/>}. */
  private static boolean isSecretProperty(Element element) {
    return !element.isNamed("Keyspace", "Table", "ColumnFamily", "Column")
        && element.allChildren().stream()
            .anyMatch(child -> child.isNamed("Name", "Key") && mentionsSecret(child.rawText()));
  }

  private static String value(Element element, boolean inSecret) {
    // A column family may well be called Passwords, and a client may look for it here.
    boolean secret =
        inSecret
            || mentionsSecret(element.name())
            || (!element.isNamed("Name") && mentionsSecret(element.rawText()));
    return secret ? MASK : XmlEscapers.xmlAttributeEscaper().escape(element.rawText());
  }
}
