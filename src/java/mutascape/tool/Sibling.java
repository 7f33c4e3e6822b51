package mutascape.tool;

import java.util.ArrayList;
import java.util.List;
import mutascape.shared.wire.Message;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/**
 * One body compiled beside its method under another signature. A method's sibling has its id in its
 * name; a constructor's has it in the types of extra parameters, too many for any real call.
 */
final class Sibling {
  /** A method with its siblings: the unedited body first, as the control, then the variants. */
  static final class Family {
    final String owner;
    final boolean constructor;
    /** The file's text from the previous family's method up to the end of this one. */
    final String precedingText;
    /** The header, split where the id goes. */
    final String beforeId;
    final String afterId;
    /** The line on which the unedited body starts. */
    final int line;
    final List<Sibling> siblings = new ArrayList<>();

    Family(Message request) {
      owner = request.text("class");
      constructor = request.flag("constructor");
      precedingText = request.text("preceding");
      beforeId = request.text("before_id");
      afterId = request.text("after_id");
      line = (int) request.number("line");
    }

    Sibling control() {
      return siblings.get(0);
    }
  }

  static final int ID_BITS = 13;
  private static final String MARK = "$mutascape";

  final Family family;
  final int id;
  final String body;
  /** What the controller is told. Stays empty if the variant has to be compiled alone. */
  final Message verdict = new Message();
  boolean dropped;

  // Its place in the latest batch source and class files.
  int start;
  int bodyStart;
  int end;
  int bodyLine;
  MethodNode code;

  Sibling(Family family, int id, String body) {
    this.family = family;
    this.id = id;
    this.body = body;
  }

  String header() {
    StringBuilder header = new StringBuilder(family.beforeId);
    if (family.constructor) {
      for (int bit = 0; bit < ID_BITS; bit++) {
        header.append(bit == 0 ? "" : ",").append((id >> bit & 1) == 1 ? "char " : "boolean ");
        header.append(MARK).append(bit);
      }
    } else {
      header.append(MARK).append(id);
    }
    return header.append(family.afterId).toString();
  }

  /** The id in a compiled method's signature, or 0 if it is no sibling. */
  static int idOf(MethodNode method) {
    if (!method.name.equals("<init>")) {
      int mark = method.name.lastIndexOf(MARK);
      String digits = mark < 0 ? "" : method.name.substring(mark + MARK.length());
      return digits.isEmpty() || digits.contains("$") ? 0 : Integer.parseInt(digits);
    }
    Type[] types = Type.getArgumentTypes(method.desc);
    int id = 0;
    for (int bit = 0; bit < ID_BITS && types.length >= ID_BITS; bit++) {
      int sort = types[types.length - ID_BITS + bit].getSort();
      if (sort != Type.CHAR && sort != Type.BOOLEAN) {
        return 0;
      }
      id |= (sort == Type.CHAR ? 1 : 0) << bit;
    }
    return id;
  }

  String originalName() {
    return family.constructor ? code.name : code.name.substring(0, code.name.lastIndexOf(MARK));
  }

  String originalDescriptor() {
    int close = code.desc.lastIndexOf(')');
    return family.constructor ? code.desc.substring(0, close - ID_BITS) + ")V" : code.desc;
  }
}
