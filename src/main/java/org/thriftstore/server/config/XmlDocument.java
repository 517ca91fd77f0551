package org.thriftstore.server.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.ByteArrayInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.Locator2;
import org.xml.sax.ext.Locator2Impl;
import org.xml.sax.helpers.DefaultHandler;

/** A parsed XML file: its tree, with the line of each element and attribute, and its text. */
record XmlDocument(Element root, String text) {
  private static final int MAX_DEPTH = 32;

  /** Reads no other file and no address, whatever the document refers to. */
  static XmlDocument parse(Source source, byte[] xml) {
    TreeBuilder builder = new TreeBuilder(source, xml);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.newSAXParser().parse(new ByteArrayInputStream(xml), builder);
      return new XmlDocument(builder.top.allChildren().get(0), builder.text);
    } catch (SAXParseException e) {
      int line = Math.max(1, e.getLineNumber());
      throw source.refusal(
          line, "this is not well-formed XML. " + explain(e, builder.mayHoldSecret(line)));
    } catch (SAXException | IOException e) {
      throw source.refusal(1, "this cannot be read as XML (" + e + "). Save it as UTF-8.");
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String explain(SAXParseException failure, boolean inSecret) {
    if (failure.getCause() instanceof CharConversionException) {
      return "Save the file as UTF-8, or name its encoding on the first line, as in <?xml"
          + " version=\"1.0\" encoding=\"windows-1252\"?>.";
    }
    // The parser's message would quote what follows an ampersand in a password.
    return inSecret
        ? "Check the tags, and in a value write &amp; for & and &lt; for <."
        : failure.getMessage() + " Correct the XML there.";
  }

  private static final class TreeBuilder extends DefaultHandler {
    private final Source source;
    private final byte[] xml;
    private final Element top;
    private final Deque<Element> open = new ArrayDeque<>();
    private Locator2 locator = new Locator2Impl();
    private String text = "";
    private List<String> lines = List.of();
    private int previousTagLine = 1;

    TreeBuilder(Source source, byte[] xml) {
      this.source = source;
      this.xml = xml;
      top = new Element(source, "", 1, false);
      open.push(top);
    }

    @Override
    public void setDocumentLocator(Locator documentLocator) {
      locator = (Locator2) documentLocator;
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) {
      if (open.size() == 1) {
        decodeText();
      } else if (open.size() > MAX_DEPTH) {
        throw source.refusal(
            locator.getLineNumber(),
            "elements are nested more than " + MAX_DEPTH + " deep. Check their closing tags.");
      }
      Element element = new Element(source, name, lineOf("<" + Pattern.quote(name)), false);
      for (int i = 0; i < attributes.getLength(); i++) {
        String key = attributes.getQName(i);
        if (!key.startsWith("xmlns") && !key.startsWith("xsi:")) {
          int line = lineOf("\\b" + Pattern.quote(key) + "\\s*=");
          Element attribute = new Element(source, key, line, true);
          attribute.append(attributes.getValue(i));
          element.add(attribute);
        }
      }
      previousTagLine = locator.getLineNumber();
      open.element().add(element);
      open.push(element);
    }

    @Override
    public void endElement(String uri, String localName, String name) {
      open.pop();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      open.element().append(new String(characters, start, length));
    }

    @Override
    public void skippedEntity(String name) {
      throw source.refusal(
          locator.getLineNumber(),
          "the entity " + name + " is in another file, which is never read. Put its text here.");
    }

    boolean mayHoldSecret(int line) {
      return (line <= lines.size() && PublicText.mentionsSecret(lines.get(line - 1)))
          || open.stream().anyMatch(PublicText::isSecret);
    }

    /** The parser knows the encoding once it has reached the first element. */
    private void decodeText() {
      String encoding = locator.getEncoding();
      Charset charset = Charset.isSupported(encoding) ? Charset.forName(encoding) : UTF_8;
      text = CharMatcher.is('\uFEFF').trimLeadingFrom(new String(xml, charset));
      lines = text.lines().toList();
    }

    /** The parser tells only where a tag ends, and real files spread a tag over many lines. */
    private int lineOf(String regex) {
      int tagEnd = locator.getLineNumber();
      Pattern pattern = Pattern.compile(regex);
      for (int line = Math.min(tagEnd, lines.size()); line > previousTagLine; line--) {
        if (pattern.matcher(lines.get(line - 1)).find()) {
          return line;
        }
      }
      return Math.min(tagEnd, previousTagLine);
    }
  }
}
