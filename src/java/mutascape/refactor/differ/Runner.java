package mutascape.refactor.differ;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs a sequence on each side, on a thread that it can give up, and compares what they did. */
final class Runner implements AutoCloseable {
  /** The first step on which two sides part, or at which one could not go on. */
  static final class Difference {
    final List<Step> steps;
    final List<Outcome> before;
    final List<Outcome> after;
    /** What differs. Null if the last step did not finish on both sides. */
    final String aspect;

    Difference(List<Step> steps, List<Outcome> before, List<Outcome> after, String aspect) {
      this.steps = steps;
      this.before = before;
      this.after = after;
      this.aspect = aspect;
    }

    Step step() {
      return steps.get(steps.size() - 1);
    }

    Outcome on(int side) {
      return (side == 0 ? before : after).get(steps.size() - 1);
    }

    String seen(int side) {
      return on(side).seen.get(aspect);
    }
  }

  private static final long SLICE_MILLISECONDS = 250;
  private static final int SLICES_BLOCKED = 3;
  private static final int SLICES_RUNNING = 16;
  /** Up to here, neither numbers nor steps explain an overflow of the stack. */
  private static final int SHALLOW = 200;

  final Catalogue catalogue;
  /** Aspects that vary by themselves. */
  private final Set<String> muted = new HashSet<>();
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private ExecutorService executor;
  private volatile Thread thread;

  Runner(Mapping mapping) {
    catalogue = new Catalogue(mapping);
  }

  World fresh(int side) {
    return (side == 0 ? catalogue.mapping.before : catalogue.mapping.after).fresh();
  }

  /** An outcome for each step up to the first that did not finish. */
  List<Outcome> run(World world, List<Step> steps, long leastFuel) {
    if (executor == null) {
      executor = Executors.newSingleThreadExecutor(task -> {
        thread = new Thread(task, "main");
        thread.setDaemon(true);
        return thread;
      });
    }
    Execution execution = new Execution(catalogue, world, steps, leastFuel);
    Future<?> running = executor.submit(execution);
    for (int slices = 0, blocked = 0; slices < SLICES_RUNNING && blocked < SLICES_BLOCKED;
         slices++) {
      try {
        running.get(SLICE_MILLISECONDS, TimeUnit.MILLISECONDS);
        return execution.outcomes;
      } catch (TimeoutException e) {
        blocked = thread.getState() == Thread.State.RUNNABLE ? 0 : blocked + 1;
      } catch (ExecutionException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    synchronized (execution.outcomes) {
      execution.abandoned = true;
      Outcome hung = new Outcome();
      hung.end = Outcome.End.HUNG;
      hung.entered = (BitSet) Hooks.entered.clone();
      execution.outcomes.add(hung);
    }
    executor.shutdownNow();
    executor = null;
    return execution.outcomes;
  }

  /** On untouched classes. Null if the sides agree to the end. */
  Difference tryFresh(List<Step> steps, long leastFuel) {
    return compare(steps, run(fresh(0), steps, leastFuel), run(fresh(1), steps, leastFuel));
  }

  Difference compare(List<Step> steps, List<Outcome> before, List<Outcome> after) {
    for (int i = 0; i < Math.min(steps.size(), Math.min(before.size(), after.size())); i++) {
      Outcome old = before.get(i);
      Outcome now = after.get(i);
      if (old.end == Outcome.End.SKIPPED && now.end == Outcome.End.SKIPPED) {
        continue;
      }
      List<Step> prefix = steps.subList(0, i + 1);
      if (!old.isFinished() || !now.isFinished()) {
        boolean endless = (overflowsAlone(old, now) || overflowsAlone(now, old))
            && Step.magnitude(prefix) <= SHALLOW;
        return new Difference(
            new ArrayList<>(prefix), before, after, endless ? Outcome.RESULT : null);
      }
      for (Map.Entry<String, String> seen : old.seen.entrySet()) {
        String other = now.seen.get(seen.getKey());
        if (other != null && !catalogue.mapping.agree(seen.getValue(), other)
            && !muted.contains(muteKey(steps.get(i), seen.getKey()))) {
          return new Difference(new ArrayList<>(prefix), before, after, seen.getKey());
        }
      }
    }
    return null;
  }

  void mute(Difference varying) {
    muted.add(muteKey(varying.step(), varying.aspect));
  }

  @Override
  public void close() {
    if (executor != null) {
      executor.shutdownNow();
    }
    System.setOut(out);
    System.setErr(err);
  }

  private static boolean overflowsAlone(Outcome one, Outcome other) {
    return Outcome.OVERFLOW.equals(one.seen.get(Outcome.RESULT)) && other.isFinished()
        && other.steps <= SHALLOW;
  }

  private static String muteKey(Step step, String aspect) {
    return step.operation + " " + aspect.replaceFirst("^v\\d+", "");
  }
}
