package mutascape.tool.types;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/**
 * What statements need of the code around them, apart from variables: a loop to leave, a `this`, a
 * handler for an exception. A statement can stand wherever all its needs are met.
 */
final class Needs {
  /** Gives the node around a place that meets it, or null. */
  private interface Need extends Function<TreePath, Tree> {}

  static final Set<Tree.Kind> LOOPS = EnumSet.of(Tree.Kind.FOR_LOOP, Tree.Kind.ENHANCED_FOR_LOOP,
      Tree.Kind.WHILE_LOOP, Tree.Kind.DO_WHILE_LOOP);

  private final Attributed file;
  private final List<Need> all = new ArrayList<>();
  private final Map<Object, Integer> ids = new HashMap<>();
  private final Map<Tree, Set<Integer>> byStatement = new IdentityHashMap<>();

  Needs(Attributed file) {
    this.file = file;
  }

  Set<Integer> of(Tree statement) {
    return byStatement.getOrDefault(statement, Collections.emptySet());
  }

  /** Of the needs that have been noted. */
  List<Integer> metAt(TreePath place) {
    List<Integer> met = new ArrayList<>();
    for (int id = 0; id < all.size(); id++) {
      if (all.get(id).apply(place) != null) {
        met.add(id);
      }
    }
    return met;
  }

  /** The innermost loop, or with `orSwitch` the innermost of either. Null if there is none. */
  static Tree loopAround(TreePath place, boolean orSwitch) {
    for (Tree node : place.getParentPath()) {
      if (LOOPS.contains(node.getKind()) || (orSwitch && node.getKind() == Tree.Kind.SWITCH)) {
        return node;
      }
      if (node instanceof ClassTree || node instanceof LambdaExpressionTree) {
        break;
      }
    }
    return null;
  }

  void noteJump(TreePath use, boolean isBreak) {
    note(use, isBreak, place -> loopAround(place, isBreak));
  }

  /** For what can only be moved together with `owner`, and not at all if that is null. */
  void noteBoundTo(TreePath use, Tree owner) {
    note(use, owner, place -> {
      for (Tree node : place.getParentPath()) {
        if (node == owner) {
          return node;
        }
      }
      return null;
    });
  }

  void noteReturn(TreePath use, int type) {
    note(use, Arrays.asList("return", type), place -> {
      boolean fits = file.table.fits(type, file.resultAt(place));
      return fits ? Attributed.functionAround(place).getLeaf() : null;
    });
  }

  void noteThrown(TreePath use, TypeMirror exception) {
    if (exception != null && file.isChecked(exception)) {
      note(use, Arrays.asList("throw", file.table.id(exception)),
          place -> handlerOf(exception, place));
    }
  }

  /** For a member that is named without a qualifier. One that is imported needs nothing. */
  void noteMember(TreePath use, Element owner, boolean needsInstance) {
    Need need = place -> {
      for (TreePath around : file.classesAround(place)) {
        if (file.inherits(file.trees.getElement(around), owner)) {
          return !needsInstance || file.hasInstance(place, around) ? around.getLeaf() : null;
        }
      }
      return null;
    };
    if (need.apply(use) != null) {
      note(use, Arrays.asList(owner, needsInstance), need);
    }
  }

  void noteThis(TreePath use) {
    Tree owner = file.classesAround(use).get(0).getLeaf();
    note(use, Arrays.asList("this", owner), place -> {
      TreePath around = file.classesAround(place).get(0);
      return around.getLeaf() == owner && file.hasInstance(place, around) ? owner : null;
    });
  }

  /** Gives the need to each statement around the use that does not meet it itself. */
  private void note(TreePath use, Object key, Need need) {
    int id = ids.computeIfAbsent(key, absent -> all.size());
    if (id == all.size()) {
      all.add(need);
    }
    Tree provider = need.apply(use);
    for (Tree node : use) {
      if (node == provider) {
        break;
      }
      if (node instanceof StatementTree) {
        byStatement.computeIfAbsent(node, absent -> new TreeSet<>()).add(id);
      }
    }
  }

  private Tree handlerOf(TypeMirror exception, TreePath place) {
    Tree inner = place.getLeaf();
    for (TreePath path = place.getParentPath(); path != null; path = path.getParentPath()) {
      Tree node = path.getLeaf();
      if (node instanceof MethodTree || node instanceof LambdaExpressionTree) {
        ExecutableType signature = file.signatureOf(path);
        return signature != null && file.isAmong(exception, signature.getThrownTypes()) ? node
                                                                                        : null;
      }
      boolean isTried = node instanceof TryTree && !(inner instanceof CatchTree)
          && inner != ((TryTree) node).getFinallyBlock();
      if (isTried && file.isAmong(exception, caughtBy(path))) {
        return node;
      }
      inner = node;
    }
    return null;
  }

  private List<TypeMirror> caughtBy(TreePath attempt) {
    List<TypeMirror> caught = new ArrayList<>();
    for (CatchTree clause : ((TryTree) attempt.getLeaf()).getCatches()) {
      Tree type = clause.getParameter().getType();
      if (type instanceof UnionTypeTree) {
        ((UnionTypeTree) type)
            .getTypeAlternatives()
            .forEach(one -> caught.add(file.typeOf(attempt, one)));
      } else {
        caught.add(file.typeOf(attempt, type));
      }
    }
    return caught;
  }
}
