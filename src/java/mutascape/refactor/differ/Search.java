package mutascape.refactor.differ;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import mutascape.refactor.differ.Runner.Difference;
import mutascape.shared.wire.Message;

/**
 * Looks for a sequence of calls on which the two sides differ. Its effort is counted in calls and
 * steps, so a seed gives the same search on any machine; the clock is only a last resort.
 */
final class Search {
  /** One identity hash in 32,768 has so few digits that it cannot be told from other text. */
  private static final Pattern SHORT_HASH = Pattern.compile("[A-Z][\\w$]*;?@[0-9a-f]{1,4}\\b");
  private static final long STEPS_FOR_A_CALL = 1_500;
  private static final long NANOSECONDS_FOR_A_CALL = 400_000;
  private static final long STEPS_FOR_A_CLASS = 30_000;
  private static final long MOST_FUEL = 30_000_000;
  private static final int SEQUENCES_IN_A_WORLD = 40;

  /** A sequence that went somewhere new, and the operands of its comparisons. */
  private static final class Lead {
    List<Step> steps;
    double[] operands;
  }

  private final Runner runner;
  private final Catalogue catalogue;
  private final Mapping mapping;
  private final Random random;
  private final Generator generator;
  private final List<Lead> leads = new ArrayList<>();
  private final List<Call> promising = new ArrayList<>();
  /** Both sides keep their classes for a while, and this is what those have been through. */
  private final List<Step> history = new ArrayList<>();
  private World[] worlds;
  private int sequencesInWorld;

  private long calls;
  private long sequences;
  private long unfinished;
  private long spentSteps;
  private final BitSet reached = new BitSet();
  private final BitSet entered = new BitSet();
  private final Set<String> varying = new TreeSet<>();
  private String doubt;
  private boolean blamesAfter;
  private Witness witness;

  Search(Runner runner, long seed) {
    this.runner = runner;
    catalogue = runner.catalogue;
    mapping = catalogue.mapping;
    random = new Random(seed);
    generator = new Generator(catalogue, random);
  }

  /** {@code effort} is a number of calls, for a change of up to eight methods. */
  Message run(long effort) {
    Hooks.forget();
    long budget = effort
        * Math.min(10, (mapping.changes.size() + 7) / 8 + (mapping.changes.isEmpty() ? 1 : 0));
    long start = System.nanoTime();
    List<Call> targets = new ArrayList<>(catalogue.targets);
    Set<String> changedClasses = new TreeSet<>();
    mapping.changes.forEach(body -> changedClasses.add(body.owner));
    targets.sort(Comparator.comparing(
        call -> !changedClasses.contains(call.members[1].getDeclaringClass().getName())));
    for (long i = 0; !targets.isEmpty() && witness == null && i < budget && calls < budget
         && spentSteps < budget * STEPS_FOR_A_CALL + MOST_FUEL * (calls < budget / 100 ? 8 : 0)
         && System.nanoTime() - start < 2_000_000_000L + budget * NANOSECONDS_FOR_A_CALL;
         i++) {
      int round = (int) (i / targets.size());
      if (round < 4 && i < budget / 8) {
        attempt(generator.around(targets.get((int) (i % targets.size())), round));
      } else if (!leads.isEmpty() && random.nextBoolean()) {
        int back = random.nextInt(random.nextBoolean() ? leads.size() : Math.min(2, leads.size()));
        Lead lead = leads.get(leads.size() - 1 - back);
        attempt(generator.vary(lead.steps, lead.operands));
      } else {
        List<Call> from = promising.isEmpty() || random.nextInt(4) == 0 ? targets : promising;
        attempt(generator.around(from.get(random.nextInt(from.size())), 4));
      }
    }
    return report();
  }

  private void attempt(List<Step> steps) {
    if (steps.isEmpty() || steps.stream().anyMatch(step -> step.operation.hangs > 1)) {
      return;
    }
    boolean stateful = mapping.before.hasStaticState || mapping.after.hasStaticState;
    if (worlds != null && stateful
        && ++sequencesInWorld > SEQUENCES_IN_A_WORLD * worlds[0].classesLoaded) {
      dropWorlds();
    }
    if (worlds == null) {
      worlds = new World[] {runner.fresh(0), runner.fresh(1)};
    }
    Arrays.fill(Hooks.operands, 0);
    List<Outcome> before = runner.run(worlds[0], steps, 0);
    List<Outcome> after = runner.run(worlds[1], steps, 0);
    Difference difference = runner.compare(steps, before, after);
    count(steps, before, after, difference);
    if (stateful) {
      history.addAll(steps.subList(0, Math.min(steps.size(), before.size())));
    }
    if (difference == null) {
      int end = Math.min(before.size(), after.size());
      while (end > 0 && !before.get(end - 1).novel && !after.get(end - 1).novel) {
        end--;
      }
      if (end > 0) {
        Lead lead = new Lead();
        lead.steps = steps.subList(0, end);
        lead.operands = Hooks.operands.clone();
        leads.add(lead);
      }
      return;
    }
    if (difference.aspect == null) {
      examineUnfinished(difference);
    } else {
      examine(difference, 0);
    }
    if (stateful || difference.step().operation.hangs > 0) {
      dropWorlds(); // the sides' state may have parted
    }
  }

  private void dropWorlds() {
    spentSteps += STEPS_FOR_A_CLASS * worlds[0].classesLoaded;
    worlds = null;
    history.clear();
    sequencesInWorld = 0;
  }

  private void count(
      List<Step> steps, List<Outcome> before, List<Outcome> after, Difference difference) {
    sequences++;
    int agreed = difference == null ? steps.size() : difference.steps.size() - 1;
    for (int i = 0; i < Math.min(steps.size(), Math.min(before.size(), after.size())); i++) {
      Operation operation = steps.get(i).operation;
      spentSteps += before.get(i).steps + after.get(i).steps;
      entered.or(after.get(i).entered);
      if (i < agreed && after.get(i).isFinished()) {
        reached.or(after.get(i).entered);
        operation.compared++;
        calls += operation instanceof Call ? 1 : 0;
      }
      if (!operation.reachesChange && !after.get(i).entered.isEmpty()
          && catalogue.targets.contains(operation)) {
        operation.reachesChange = true;
        promising.add((Call) operation);
      }
    }
  }

  private void examine(Difference seen, long fuel) {
    Difference fresh = runner.tryFresh(seen.steps, fuel);
    if ((fresh == null || fresh.aspect == null) && !history.isEmpty()) {
      fresh = runner.tryFresh(renumbered(history), fuel);
    }
    if (fresh != null && fresh.aspect != null) {
      Witness candidate = new Witness(runner, fresh, fuel);
      if (candidate.isConfirmed()) {
        candidate.shrink();
        witness = candidate;
        return;
      }
    }
    spentSteps += 4 * STEPS_FOR_A_CLASS;
    if (SHORT_HASH.matcher(seen.seen(0) + " " + seen.seen(1)).find()) {
      return;
    }
    runner.mute(seen);
    varying.add(seen.step().operation.toString());
    if (doubt == null && !seen.on(1).entered.isEmpty()) {
      doubt = "runs of the changed code vary by themselves, as in: "
          + new Witness(runner, seen, fuel).calls();
    }
  }

  /** Variations of one sequence share its ids, which must not repeat within one. */
  private static List<Step> renumbered(List<Step> steps) {
    Map<Integer, Integer> latest = new HashMap<>();
    List<Step> result = new ArrayList<>();
    for (Step step : steps) {
      Object[] arguments = step.arguments.clone();
      for (int i = 0; i < arguments.length; i++) {
        if (arguments[i] instanceof Step.Use) {
          arguments[i] = new Step.Use(latest.get(((Step.Use) arguments[i]).id));
        }
      }
      latest.put(step.id, result.size());
      result.add(new Step(result.size(), step.operation, step.parameters, arguments, step.result));
    }
    return result;
  }

  /** Running long proves nothing, but one side that does so alone on modest input is a doubt. */
  private void examineUnfinished(Difference seen) {
    Operation operation = seen.step().operation;
    List<Outcome.End> ends = Arrays.asList(seen.on(0).end, seen.on(1).end);
    if (!ends.contains(Outcome.End.EXHAUSTED) && !ends.contains(Outcome.End.HUNG)) {
      return;
    }
    unfinished++;
    operation.costly = true;
    operation.hangs += ends.contains(Outcome.End.HUNG) ? 1 : 0;
    double magnitude = Step.magnitude(seen.steps);
    int slow = seen.on(0).isFinished() ? 1 : 0;
    Outcome other = seen.on(1 - slow);
    if (!other.isFinished()) {
      if (operation.compared == 0 && ++operation.unfinished % 2 == 0
          && operation.fuel < MOST_FUEL) {
        operation.fuel *= 32;
      }
    } else if (doubt == null && magnitude <= (slow == 1 ? 10_000 : 16)
        && (other.steps < operation.fuel / 8 || operation.compared == 0)) {
      Difference patient = runner.tryFresh(seen.steps, MOST_FUEL);
      if (patient == null) {
        spentSteps += 30 * operation.fuel;
        operation.fuel = Math.min(MOST_FUEL, operation.fuel * (operation.compared == 0 ? 32 : 1));
      } else if (patient.aspect != null) {
        examine(patient, MOST_FUEL);
      } else if (patient.on(1 - slow).isFinished() && patient.on(slow).end != Outcome.End.VOID) {
        blamesAfter = slow == 1;
        doubt = "only the program " + (slow == 1 ? "after" : "before")
            + " does not finish within the limits, so it may never do so, on: "
            + new Witness(runner, patient, 0).calls();
      }
    }
  }

  private Message report() {
    Set<String> unreached = new TreeSet<>();
    boolean exposed = false;
    for (Version.Body body : mapping.changes) {
      if (!reached.get(body.change)) {
        unreached.add(body.owner + "." + body.name);
        exposed |= !body.isPrivate;
        if (doubt == null && entered.get(body.change)) {
          doubt = "no call that reaches " + body.owner + "." + body.name
              + " finishes within the limits";
        }
      }
    }
    long driven = catalogue.targets.stream().filter(call -> call.compared > 0).count();
    boolean informative = catalogue.targets.stream().anyMatch(call
        -> call.compared > 0 && !varying.contains(call.toString())
            && (!call.isConstructor() || call.reachesChange
                || catalogue.targets.stream().allMatch(Call::isConstructor)
                    && call.parameters.length > 0));
    String gap = null;
    if (!informative) {
      gap = !varying.isEmpty() ? "the runs vary by themselves"
          : unfinished > 0     ? "no call finishes within the limits"
                               : "there is no method that both sides have and that can be called";
    } else if (exposed && reached.isEmpty()) {
      gap = "no generated call reaches the changed code";
    }
    return new Message()
        .with("witness", witness == null ? null : witness.toMessage())
        .with("doubt", doubt)
        .with("blames_after", blamesAfter)
        .with("gap", gap)
        .with("calls", calls)
        .with("sequences", sequences)
        .with("methods", driven)
        .with("unfinished", unfinished)
        .with("changed", mapping.changes.size())
        .with("reached", reached.cardinality())
        .with("unreached", unreached)
        .with("varying", varying)
        .with("renames", mapping.renames)
        .with("removed", catalogue.removed);
  }
}
