package mutascape.tool.types;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.List;
import java.util.Set;

/** Whether control can go on after a statement, by the usual cases of JLS 14.22. */
final class Completion {
  private final Set<Tree> broken;

  /** Takes the statements that a `break` leaves. */
  Completion(Set<Tree> broken) {
    this.broken = broken;
  }

  boolean completes(Tree statement) {
    if (statement == null || broken.contains(statement)) {
      return true;
    }
    switch (statement.getKind()) {
      case RETURN:
      case THROW:
      case BREAK:
      case CONTINUE:
        return false;
      case BLOCK:
        return lastCompletes(((BlockTree) statement).getStatements());
      case IF:
        return completes(((IfTree) statement).getElseStatement())
            || completes(((IfTree) statement).getThenStatement());
      case WHILE_LOOP:
        return !isEndless(((WhileLoopTree) statement).getCondition());
      case FOR_LOOP:
        return !isEndless(((ForLoopTree) statement).getCondition());
      case SYNCHRONIZED:
        return completes(((SynchronizedTree) statement).getBlock());
      case LABELED_STATEMENT:
        return completes(((LabeledStatementTree) statement).getStatement());
      case TRY:
        return tryCompletes((TryTree) statement);
      case SWITCH:
        return switchCompletes(((SwitchTree) statement).getCases());
      default:
        return !statement.getKind().name().equals("YIELD");
    }
  }

  private static boolean isEndless(ExpressionTree condition) {
    return condition == null || condition.toString().matches("\\(?true\\)?");
  }

  private boolean lastCompletes(List<? extends StatementTree> statements) {
    return statements == null || statements.isEmpty()
        || completes(statements.get(statements.size() - 1));
  }

  private boolean tryCompletes(TryTree attempt) {
    boolean isCaught = attempt.getCatches().stream().anyMatch(it -> completes(it.getBlock()));
    return (isCaught || completes(attempt.getBlock())) && completes(attempt.getFinallyBlock());
  }

  @SuppressWarnings("deprecation") // getExpression() is all that Java 8 has
  private boolean switchCompletes(List<? extends CaseTree> cases) {
    return cases.stream().allMatch(group -> group.getExpression() != null)
        || lastCompletes(cases.get(cases.size() - 1).getStatements());
  }
}
