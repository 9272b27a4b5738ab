package hvx.codegen.rules;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.driver.Passes;
import hvx.codegen.legal.Legalization;
import hvx.codegen.select.Selector;
import hvx.codegen.vector.VectorSelection;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Function;
import hvx.core.ir.IrModule;
import hvx.core.pass.PassContext;
import hvx.core.print.IrPrinter;
import hvx.core.rules.Match;
import hvx.core.rules.Rewriter;
import hvx.core.rules.Rule;
import hvx.core.rules.RuleChecker;
import hvx.core.rules.RuleFile;
import hvx.core.rules.RuleSet;
import hvx.core.rules.TypedPattern;
import hvx.core.text.IrReader;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verdict;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import hvx.testkit.RuleFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.partition.list.PartitionList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds every rule of every {@code .rules} file to the reference interpreter. Each must fire in a function made from its
 * pattern, which must then compute what it did before. {@code -Dhvx.typings=N} and {@code -Dhvx.seed=N} try more.
 */
class EveryRuleTest {
    private record Effort(int typings, boolean seeksEdges, int trials) {}

    private static final Effort THOROUGH = new Effort(Integer.getInteger("hvx.typings", 5), true, 16);

    /** For a rule that is proved, it remains to show that it fires, and that the emitter reads it as the proof does. */
    private static final Effort BRIEF = new Effort(Integer.getInteger("hvx.typings", 1), false, 3);

    private static final int SEED = Integer.getInteger("hvx.seed", 0);
    private static final int ROUNDS = 12;

    /** A rule that has not fired on one machine is tried on the next. v60 takes those that newer ones pass over. */
    private record Machine(Cpu cpu, String features) {}

    private static final List<Machine> MACHINES = List.of(
            new Machine(Cpu.V73, "+hvx-ieee-fp"), new Machine(Cpu.V60, "+hvx"), new Machine(Cpu.V73, "+hvx-qfloat"));

    @ParameterizedTest
    @MethodSource("hvx.testkit.RuleFiles#all")
    void eachRuleFiresAndKeepsTheMeaning(Path path) throws IOException {
        RuleFile file = new RuleFile(path.toString(), Files.readString(path));
        file.rules().each(RuleChecker::check);
        List<String> unproved = RuleFiles.unproved();
        PartitionList<Rule> proved = file.rules()
                .partition(rule -> !unproved.contains(RuleFiles.nameOf(path, rule.text()))
                        && TypedPattern.of(rule).noneSatisfy(TypedPattern::computesFloats));

        assertThat(String.join("\n", faults(file, proved.getSelected(), BRIEF))).isEmpty();
        assertThat(String.join("\n", faults(file, proved.getRejected(), THOROUGH)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            generic; lshr(shl(x, #n), #n) if is_shift(n) | and(x, mask(bits(x) - n - 1))
            generic; udiv(x, #k) if k > 0 && k <= 3 | lshr(x, k - 1)
            generic; sdiv.i32(x, 4) if least(x) >= -1 | lshr(x, 2)
            vector; trunc.i32.i16(lshr(x, #n)) if n > 0 && n <= 16 | V6_vasrwh(V6_hi(x), V6_lo(x), n)
            vector; mul.i16(a, splat(k)) if fits_unsigned(k, 8) | V6_vmpyihb(a, repeat(k, 8))
            scalar; sge.i32(a, #k) | C2_cmpgti(a, k)
            """)
    void aWrongRuleIsCaught(String kind, String rule) {
        assertThat(faults(new RuleFile("planted.rules", "kind " + kind + "\n" + rule)))
                .anySatisfy(fault -> assertThat(fault).contains("planted.rules:2", "DIFFERENT"));
    }

    @Test
    void aRuleThatAnEarlierOneHidesIsCaught() {
        RuleFile file = new RuleFile(
                "planted.rules", "kind scalar\nadd.i32(a, b) | A2_add(a, b)\nadd.i32(a, #k) | A2_addi(a, k)");

        assertThat(faults(file)).containsExactly("planted.rules:3: add.i32(a, #k) never fires");
    }

    private static List<String> faults(RuleFile file) {
        return faults(file, file.rules(), THOROUGH);
    }

    private static List<String> faults(RuleFile file, ListIterable<Rule> rules, Effort first) {
        MutableList<String> faults = Lists.mutable.empty();
        MutableList<Rule> pending = rules.toList();
        for (int round = 0; round < ROUNDS && pending.notEmpty(); round++) {
            Machine machine = MACHINES.get(round % MACHINES.size());
            pending.removeAllIterable(trial(
                    file, pending, machine, SEED * ROUNDS + round, round < ROUNDS / 2 ? first : THOROUGH, faults));
        }
        return faults.withAll(pending.collect(rule -> rule + " never fires"));
    }

    /** Returns the rules that fired where the interpreter had something to compare. */
    private static Set<Rule> trial(
            RuleFile file, MutableList<Rule> rules, Machine machine, int seed, Effort effort, List<String> faults) {
        Target target = new Target(machine.cpu(), TypedPattern.VECTOR_BYTES);
        String attributes = "\"target-cpu\"=\"hexagon%s\" \"target-features\"=\"+hvx%1$s,+hvx-length128b,%s\""
                .formatted(machine.cpu(), machine.features());
        RuleSet own = RuleSet.beside(EveryRuleTest.class).after(file);
        String text = rules.collectWithIndex((rule, index) -> new RuleSampler(rule, own, target, attributes, seed)
                        .samples(String.valueOf(index), effort.typings(), effort.seeksEdges())
                        .makeString(""))
                .makeString("");
        if (text.isEmpty()) {
            return Set.of();
        }
        Source before = new Source("samples.ll", text);
        Set<String> fired = ConcurrentHashMap.newKeySet();
        Consumer<Match> watcher = match -> {
            String sample = match.root().block().function().name();
            if (match.rule().equals(ruleOf(sample, rules))) {
                fired.add(sample);
            }
        };
        IrModule module = IrReader.read(before);
        Rule.Kind kind = rules.getFirst().kind();
        if (kind == Rule.Kind.GENERIC) {
            module.definitions()
                    .each(sample -> rewrite(sample, ruleOf(sample.name(), rules), own.watchedBy(watcher), target));
        } else if (kind == Rule.Kind.VECTOR) {
            RuleSet all = VectorSelection.RULES.after(file).watchedBy(watcher);
            module.definitions().each(sample -> new VectorSelection(
                            new Legalization(sample, PassContext.quiet(target), true, true), all)
                    .run());
        }
        Candidate after = kind == Rule.Kind.SCALAR
                ? Candidate.assembly(new Source(
                        "after.s",
                        Passes.fromSelection(module, Selector.RULES.after(file).watchedBy(watcher))))
                : Candidate.ir(new Source("after.ll", IrPrinter.print(module)));
        Set<Rule> shown = new HashSet<>();
        Verifier verifier = Verifier.standard()
                .withTarget(TargetOverride.of(target))
                .withSeed(seed)
                .withTrials(effort.trials());
        for (Verdict verdict : verifier.verify(before, after).verdicts()) {
            Rule rule = ruleOf(verdict.function(), rules);
            if (verdict.outcome() == Verification.Outcome.DIFFERENT) {
                int start = text.lastIndexOf("define", text.indexOf('"' + verdict.function() + '"'));
                faults.add(rule + "\n" + verdict.report() + text.substring(start, text.indexOf("\n}", start)));
            }
            if (verdict.outcome() != Verification.Outcome.UNDECIDED && fired.contains(verdict.function())) {
                shown.add(rule);
            }
        }
        return shown;
    }

    private static void rewrite(Function sample, Rule rule, RuleSet rules, Target target) {
        Match match = RuleSampler.match(rule, rules, sample, target);
        if (match != null) {
            match.root().replaceUsesWith(Rewriter.emit(match));
            match.root().erase();
        }
    }

    private static Rule ruleOf(String sample, ListIterable<Rule> rules) {
        return rules.get(Integer.parseInt(sample.substring(0, sample.indexOf('.'))));
    }
}
