package org.thriftstore.model;

import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses a YAML file into maps, lists and text. No object is built, whatever its tags say. */
public final class YamlText {
  private static final int MAX_DEPTH = 32;

  private final String name;
  private long nodesLeft;

  private YamlText(String name, int bytes) {
    this.name = name;
    // Only aliases can make more nodes than bytes.
    nodesLeft = 4L * bytes + 10_000;
  }

  /**
   * Null if the file has no content.
   *
   * @param name what messages call the file
   * @throws OperatorException with the line and the cause
   */
  public static @Nullable Node parse(String name, byte[] yaml) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    options.setNestingDepthLimit(MAX_DEPTH);
    options.setMergeOnCompose(true);
    options.setTagInspector(tag -> true);
    YamlText text = new YamlText(name, yaml.length);
    try {
      Node root = new Yaml(options).compose(new UnicodeReader(new ByteArrayInputStream(yaml)));
      if (root != null) {
        text.requireFinite(root, 0);
      }
      return root;
    } catch (MarkedYAMLException e) {
      // The exception's own message quotes the line, which may hold a password.
      boolean keyLacksColon = "while scanning a simple key".equals(e.getContext());
      Mark mark = keyLacksColon ? e.getContextMark() : e.getProblemMark();
      throw text.refusal(
          mark.getLine() + 1,
          "this is not YAML: " + e.getProblem() + ". Correct it, or fill in its placeholders.");
    } catch (YAMLException e) {
      throw new OperatorException(
          e.getCause() instanceof CharacterCodingException
              ? name + " is not UTF-8 text. Save it as UTF-8."
              : name + " cannot be read as YAML: " + e.getMessage() + ".",
          e);
    }
  }

  public static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  private void requireFinite(Node node, int depth) {
    if (depth > MAX_DEPTH || --nodesLeft < 0) {
      throw refusal(lineOf(node), "its aliases repeat too much. Write the values out.");
    }
    if (node instanceof MappingNode map) {
      for (NodeTuple entry : map.getValue()) {
        requireFinite(entry.getValueNode(), depth + 1);
      }
    } else if (node instanceof SequenceNode list) {
      list.getValue().forEach(item -> requireFinite(item, depth + 1));
    }
  }

  private OperatorException refusal(int line, String message) {
    return new OperatorException(name + ", line " + line + ": " + message);
  }
}
