package org.thriftstore.tool.conformance;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.thriftstore.tool.conformance.Outcome.Status;

/** Outcomes as the JUnit XML that CI servers read. A known difference counts as skipped. */
public final class JUnitReport {
  private JUnitReport() {}

  public static void write(List<Outcome> outcomes, Writer out) throws IOException {
    long failed = outcomes.stream().filter(outcome -> outcome.status() == Status.FAILED).count();
    long passed = outcomes.stream().filter(outcome -> outcome.status() == Status.PASSED).count();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "thriftstore-conformance");
      xml.writeAttribute("tests", Integer.toString(outcomes.size()));
      xml.writeAttribute("failures", Long.toString(failed));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("skipped", Long.toString(outcomes.size() - passed - failed));
      xml.writeAttribute(
          "time",
          seconds(outcomes.stream().map(Outcome::duration).reduce(Duration.ZERO, Duration::plus)));
      for (Outcome outcome : outcomes) {
        xml.writeCharacters("\n  ");
        writeCase(outcome, xml);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.flush();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static void writeCase(Outcome outcome, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", outcome.behaviour().group());
    xml.writeAttribute("name", outcome.behaviour().name());
    xml.writeAttribute("time", seconds(outcome.duration()));
    if (outcome.status() != Status.PASSED) {
      xml.writeEmptyElement(outcome.status() == Status.FAILED ? "failure" : "skipped");
      String prefix = outcome.status() == Status.KNOWN_DIFFERENCE ? "Known difference: " : "";
      xml.writeAttribute("message", prefix + outcome.detail());
    }
    xml.writeEndElement();
  }

  private static String seconds(Duration duration) {
    return String.format(Locale.ROOT, "%.3f", duration.toMillis() / 1000.0);
  }
}
