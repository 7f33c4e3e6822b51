package mutascape.tool;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import mutascape.shared.wire.Message;

/**
 * Compiles many bodies of one file's methods at once, as siblings in the otherwise unedited file.
 * An error inside a body is that variant's; the file is compiled again without it until none is
 * left, since some errors hide behind others. Any other complaint decides nothing.
 */
final class Batch {
  private static final String WERROR = "compiler.err.warnings.and.werror";
  /** javac puts this one on the header. */
  private static final String NO_BODY = "compiler.err.missing.meth.body.or.decl.abstract";

  private final Javac javac;
  private final String path;
  private final String rest;
  private final List<Sibling.Family> families = new ArrayList<>();
  private final TreeMap<Integer, Sibling> byStart = new TreeMap<>();

  Batch(Javac javac, Message request) {
    this.javac = javac;
    path = request.text("path");
    rest = request.text("rest");
    int id = 0;
    for (Message method : request.list("methods", Message.class)) {
      Sibling.Family family = new Sibling.Family(method);
      for (String body : method.list("bodies", String.class)) {
        family.siblings.add(new Sibling(family, ++id, body));
      }
      families.add(family);
    }
    if (id >= 1 << Sibling.ID_BITS) {
      throw new IllegalArgumentException("a batch of " + id + " bodies is too large");
    }
  }

  /** The reply has no `verdicts` if the batch as a whole failed and should be split. */
  Message compile(boolean runnable) {
    Javac.Result result = javac.compile(path, source(), Javac.Errors.FLOW_TOO);
    while (!result.succeeded) {
      if (!blame(result)) {
        return new Message();
      }
      result = javac.compile(path, source(), Javac.Errors.USUAL);
    }
    Map<String, byte[]> classes = new Bundle(result.classes, families).link(runnable);
    return classes == null ? new Message() : reply(classes);
  }

  /** Only the errors that one round shows. */
  Message screen() {
    return blame(javac.compile(path, source(), Javac.Errors.USUAL)) ? reply(Collections.emptyMap())
                                                                    : new Message();
  }

  private Message reply(Map<String, byte[]> classes) {
    List<List<Message>> verdicts = new ArrayList<>();
    for (Sibling.Family family : families) {
      List<Message> own = new ArrayList<>();
      for (Sibling sibling : family.siblings) {
        own.add(sibling.verdict);
      }
      verdicts.add(own);
    }
    return new Message().with("verdicts", verdicts).with("classes", classes);
  }

  private String source() {
    StringBuilder text = new StringBuilder();
    int line = 1;
    int counted = 0;
    byStart.clear();
    for (Sibling.Family family : families) {
      text.append(family.precedingText);
      for (Sibling sibling : family.siblings) {
        if (!sibling.dropped) {
          sibling.start = text.append(' ').length();
          sibling.bodyStart = text.append(sibling.header()).length();
          sibling.end = text.append(sibling.body).length();
          byStart.put(sibling.start, sibling);
        }
      }
      for (; counted < family.control().bodyStart && !family.control().dropped; counted++) {
        char c = text.charAt(counted);
        line += c == '\n' || c == '\r' && text.charAt(counted + 1) != '\n' ? 1 : 0;
      }
      family.control().bodyLine = line;
    }
    return text.append(rest).toString();
  }

  /** Drops the siblings that javac complains of. False if there are none. */
  private boolean blame(Javac.Result result) {
    boolean werror = result.errors.stream().allMatch(error -> error.getCode().equals(WERROR));
    List<Sibling> blamed = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> complaint :
        werror ? result.diagnostics : result.errors) {
      Sibling sibling = complaint.getSource() == result.source ? at(complaint.getPosition()) : null;
      if (sibling == null && !werror && !complaint.getCode().equals(WERROR)) {
        return false;
      }
      if (sibling != null && !sibling.dropped) {
        sibling.dropped = true;
        blamed.add(sibling);
        boolean isInBody =
            complaint.getPosition() >= sibling.bodyStart || complaint.getCode().equals(NO_BODY);
        if (!werror && isInBody) {
          sibling.verdict.with("error", complaint.getCode());
        }
      }
    }
    for (Sibling sibling : blamed) {
      if (sibling == sibling.family.control()) { // this method does not work as a sibling
        for (Sibling other : sibling.family.siblings) {
          other.dropped = true;
          other.verdict.with("error", null);
        }
      }
    }
    return !blamed.isEmpty();
  }

  private Sibling at(long position) {
    Map.Entry<Integer, Sibling> entry = byStart.floorEntry((int) position);
    return entry != null && position < entry.getValue().end ? entry.getValue() : null;
  }
}
