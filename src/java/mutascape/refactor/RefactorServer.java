package mutascape.refactor;

import java.io.IOException;
import mutascape.refactor.differ.Check;
import mutascape.refactor.differ.Orphans;
import mutascape.refactor.mirror.Mirror;
import mutascape.shared.wire.Channel;
import mutascape.shared.wire.Message;

/** The confined JVM of the refactor commands. */
public final class RefactorServer {
  private RefactorServer() {}

  public static void main(String[] arguments) throws IOException {
    new Channel(0).serve(RefactorServer::answer);
  }

  private static Message answer(Message request) throws Exception {
    switch (request.text("do")) {
      case "check":
        return Check.answer(request);
      case "contrast":
        return Check.contrast(request);
      case "orphans":
        return Orphans.answer(request);
      case "mirror":
        return Mirror.answer(request);
      default:
        throw new IllegalArgumentException("unknown request " + request.text("do"));
    }
  }
}
