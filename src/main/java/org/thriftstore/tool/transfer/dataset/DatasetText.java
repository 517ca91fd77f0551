package org.thriftstore.tool.transfer.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.thriftstore.model.OperatorException;
import org.thriftstore.model.YamlText;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Parses a dataset in any of its three formats into the tree that its JSON form has. */
final class DatasetText {
  private static final int MAX_DEPTH = 16;

  /** XML repeats these elements where the other formats have a list. */
  private static final Map<String, String> REPEATED =
      Map.of(
          "columnMetadata",
          "columnsMetadata",
          "row",
          "rows",
          "superColumn",
          "superColumns",
          "column",
          "columns");

  private static final Set<String> WRAPPERS = Set.of("columnFamilies", "compactionStrategyOptions");

  private final String name;

  private DatasetText(String name) {
    this.name = name;
  }

  static JsonElement parse(String name, byte[] content) {
    DatasetText text = new DatasetText(name);
    String lowerName = Ascii.toLowerCase(name);
    boolean isYaml = lowerName.endsWith(".yaml") || lowerName.endsWith(".yml");
    // Blanks, a byte order mark and the zeros of UTF-16 all lie below the first character.
    int first =
        IntStream.range(0, content.length)
            .map(i -> content[i])
            .filter(b -> b > ' ')
            .findFirst()
            .orElse(0);
    if (first == '<') {
      return text.xml(content);
    }
    return first == '{' && !isYaml ? text.json(content) : treeOf(YamlText.parse(name, content));
  }

  private JsonElement json(byte[] content) {
    try {
      return JsonParser.parseReader(
          new InputStreamReader(new ByteArrayInputStream(content), UTF_8.newDecoder()));
    } catch (JsonParseException e) {
      Throwable cause = Throwables.getRootCause(e);
      throw new OperatorException(
          cause instanceof CharacterCodingException
              ? name + " is not UTF-8 text. Save it as UTF-8."
              : name
                  + " is not JSON: "
                  + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
          e);
    }
  }

  private static JsonElement treeOf(@Nullable Node node) {
    if (node instanceof MappingNode map) {
      JsonObject object = new JsonObject();
      for (NodeTuple entry : map.getValue()) {
        String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "?";
        object.add(key, treeOf(entry.getValueNode()));
      }
      return object;
    } else if (node instanceof SequenceNode list) {
      JsonArray array = new JsonArray();
      list.getValue().forEach(item -> array.add(treeOf(item)));
      return array;
    }
    return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)
        ? new JsonPrimitive(scalar.getValue())
        : JsonNull.INSTANCE;
  }

  private JsonElement xml(byte[] content) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      return treeOf(parser.parse(new ByteArrayInputStream(content)).getDocumentElement());
    } catch (SAXParseException e) {
      throw new OperatorException(
          "%s, line %d: this is not well-formed XML. %s"
              .formatted(name, e.getLineNumber(), e.getMessage()),
          e);
    } catch (SAXException | IOException e) {
      throw new OperatorException(
          name + " cannot be read as XML (" + e + "). Save it as UTF-8.", e);
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  private JsonElement treeOf(Element element) {
    List<Element> children = new ArrayList<>();
    for (var child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element inner) {
        children.add(inner);
      }
    }
    if (WRAPPERS.contains(element.getLocalName())) {
      JsonArray array = new JsonArray();
      children.forEach(child -> array.add(treeOf(child)));
      return array;
    }
    if (children.isEmpty()) {
      return new JsonPrimitive(element.getTextContent());
    }
    JsonObject object = new JsonObject();
    for (Element child : children) {
      String list = REPEATED.get(child.getLocalName());
      if (list != null
          && object.asMap().computeIfAbsent(list, absent -> new JsonArray())
              instanceof JsonArray array) {
        array.add(treeOf(child));
      } else if (list != null || object.asMap().put(child.getLocalName(), treeOf(child)) != null) {
        throw new OperatorException(
            "%s: a %s has %s twice. Keep one."
                .formatted(name, element.getLocalName(), child.getLocalName()));
      }
    }
    return object;
  }
}
