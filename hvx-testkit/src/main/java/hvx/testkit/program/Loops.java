package hvx.testkit.program;

import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes loops, and the ways out of them. Their phis are what is hard for phi elimination: they take constants and each
 * other, and both a phi and its next value may be read after the loop.
 */
final class Loops {
    /** @param phis the values that the variables have at its header */
    private record Loop(Junction latch, Junction exit, List<String> phis) {}

    private final Draft draft;
    private final Dice dice;
    private final Expressions expressions;
    private final List<Variable> variables;
    private final List<Loop> open = new ArrayList<>();

    Loops(Draft draft, Expressions expressions, List<Variable> variables) {
        this.draft = draft;
        this.dice = draft.dice;
        this.expressions = expressions;
        this.variables = variables;
    }

    /** A loop of at most 17 trips, in one of the ways that loops count. The body gets the number of its iteration. */
    void loop(Consumer<String> body) {
        Counter counter = dice.part("counter", () -> Counter.random(draft, trips()));
        Variable count = new Variable(Kind.WORD, counter.start());
        Variable iteration = new Variable(Kind.WORD, "0");
        List<Variable> carried =
                Stream.concat(variables.stream(), Stream.of(count, iteration)).toList();
        Junction header = new Junction(draft, carried);
        Junction latch = new Junction(draft, carried);
        Junction exit = new Junction(draft, variables);
        dice.repeat("constant", dice.below(2), this::setConstant);
        boolean hasTwoEntries = enter(counter, header, latch, exit);

        header.openLoop();
        Loop loop = new Loop(latch, exit, Variable.values(variables));
        open.add(loop);
        body.accept(iteration.value);
        open.remove(loop);
        if (latch.isReached()) {
            draft.jump(latch.arrive());
            latch.open();
        }
        // The header does not dominate a latch that is an entry too.
        List<String> phis = hasTwoEntries ? Variable.values(variables) : loop.phis();
        dice.repeat("constant", dice.below(2), this::setConstant);
        dice.repeat("swap", dice.oneIn(3) ? 1 + dice.below(2) : 0, () -> swap(phis));
        String lastCount = count.value;
        iteration.value = draft.value("add i32 " + iteration.value + ", 1");
        count.value = counter.advance(count.value);
        draft.branch(counter.goesOn(count.value), header.arrive(), exit.label());
        header.closeLoop();

        revertSome(phis);
        variables.get(0).value = dice.pick(variables.get(0).value, variables.get(0).value, count.value, lastCount);
        exit.arrive();
        exit.open();
    }

    /** Branches, under a condition, to the exit or the latch of any open loop, or to the function's end. */
    void leave(Junction end) {
        String condition = expressions.any(Kind.BIT, 1);
        List<String> staying = Variable.values(variables);
        Junction target = end;
        if (!open.isEmpty() && !dice.oneIn(6)) {
            Loop loop = dice.pick(open);
            target = dice.oneIn(3) ? loop.latch() : loop.exit();
            revertSome(loop.phis());
        }
        String rest = draft.label();
        if (dice.oneIn(2)) {
            draft.branch(condition, target.arrive(), rest);
        } else {
            draft.branch(condition, rest, target.arrive());
        }
        Variable.restore(variables, staying);
        draft.start(rest);
    }

    void setConstant() {
        Variable variable = dice.pick(variables);
        variable.value = variable.type.constant(dice.number());
    }

    private String trips() {
        return dice.below(4) == 0
                ? Integer.toString(1 + dice.below(9))
                : draft.value("and i32 " + expressions.any(Kind.WORD, 0) + ", " + dice.pick(3, 7, 15));
    }

    /** Returns whether control may also come in at the latch, which makes the loop irreducible. */
    private boolean enter(Counter counter, Junction header, Junction latch, Junction exit) {
        if (counter.isGuarded()) {
            draft.branch(counter.goesOn(counter.start()), header.arrive(), exit.arrive());
        } else if (dice.oneIn(8)) {
            draft.branch(expressions.any(Kind.BIT, 1), header.arrive(), latch.arrive());
        } else {
            draft.jump(header.arrive());
        }
        return latch.isReached();
    }

    /** One variable goes round with another's phi, and that one with the first's phi or next value. */
    private void swap(List<String> phis) {
        Variable first = dice.pick(variables);
        Variable second = dice.pick(
                variables.stream().filter(each -> each.type.equals(first.type)).toList());
        String handed = dice.pick(phis.get(variables.indexOf(first)), first.value);
        first.value = phis.get(variables.indexOf(second));
        second.value = handed;
    }

    private void revertSome(List<String> phis) {
        dice.repeat("revert", dice.below(4), () -> {
            int index = dice.below(phis.size());
            variables.get(index).value = phis.get(index);
        });
    }
}
