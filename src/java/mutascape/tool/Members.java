package mutascape.tool;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import mutascape.shared.wire.Message;

/** Parses edited members, each between the `open` and `close` of its group. */
final class Members {
  /** Few enough for their trees to die young. */
  private static final int AT_ONCE = 400;

  private Members() {}

  static Message parse(Javac javac, Message request) throws IOException {
    List<String> texts = new ArrayList<>();
    List<Integer> lastPositions = new ArrayList<>();
    for (Message group : request.list("groups", Message.class)) {
      for (String member : group.list("members", String.class)) {
        texts.add(group.text("open") + member + group.text("close"));
        lastPositions.add(group.text("open").length() + member.length() - 1);
      }
    }
    List<Message> members = new ArrayList<>();
    for (int first = 0; first < texts.size(); first += AT_ONCE) {
      for (Javac.Parsed parsed :
          javac.parse(texts.subList(first, Math.min(texts.size(), first + AT_ONCE)))) {
        members.add(describe(parsed, lastPositions.get(members.size())));
      }
    }
    return new Message().with("members", members);
  }

  private static Message describe(Javac.Parsed parsed, int lastPosition) {
    if (parsed.error != null) {
      return new Message()
          .with("error", parsed.error.getCode())
          .with("inside", parsed.error.getPosition() < lastPosition);
    }
    Tree member = parsed.tree.getTypeDecls().get(0);
    while (member instanceof ClassTree && !((ClassTree) member).getMembers().isEmpty()) {
      member = ((ClassTree) member).getMembers().get(0);
    }
    return member instanceof MethodTree
        ? new Message().with("names", String.join(" ", FreeNames.of((MethodTree) member)))
        : new Message();
  }
}
