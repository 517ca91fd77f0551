package org.thriftstore.server.config;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.thriftstore.model.YamlText;
import org.thriftstore.server.config.UnusedSetting.Reason;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A parsed YAML file as a tree of elements, in which a list's entries are named {@link #ITEM}. */
final class YamlDocument {
  static final String ITEM = "-";

  private final Source source;
  private final Element root;
  private final List<UnusedSetting> superseded = new ArrayList<>();

  YamlDocument(Source source, byte[] yaml) {
    this.source = source;
    root = new Element(source, "the top of the file", 1, false);
    if (!(YamlText.parse(source.name(), yaml) instanceof MappingNode settings)) {
      throw source.refusal(
          1, "this holds no settings. Give a cassandra.yaml, or a storage-conf.xml.");
    }
    fill(root, settings);
  }

  Element root() {
    return root;
  }

  /** The keys that a later one of the same name has replaced, as it does in Cassandra. */
  List<UnusedSetting> superseded() {
    return superseded;
  }

  private void fill(Element element, Node node) {
    if (node instanceof MappingNode map) {
      fillFromMap(element, map);
    } else if (node instanceof SequenceNode list) {
      list.getValue().forEach(item -> element.add(element(ITEM, item, item)));
    } else if (node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)) {
      element.append(scalar.getValue());
    }
  }

  private void fillFromMap(Element element, MappingNode map) {
    Map<String, Element> byKey = new HashMap<>();
    for (NodeTuple entry : map.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw source.refusal(
            YamlText.lineOf(entry.getKeyNode()),
            "a list or a map stands where a name should. Fill in a template's placeholders first.");
      }
      Element child = element(key.getValue(), key, entry.getValueNode());
      Element earlier = byKey.put(key.getValue(), child);
      if (earlier != null) {
        element.allChildren().remove(earlier);
        superseded.add(new UnusedSetting(earlier.name(), earlier.line(), Reason.SUPERSEDED));
      }
      element.add(child);
    }
  }

  private Element element(String name, Node start, Node value) {
    Element element = new Element(source, name, YamlText.lineOf(start), false);
    fill(element, value);
    return element;
  }
}
