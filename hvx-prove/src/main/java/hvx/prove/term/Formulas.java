package hvx.prove.term;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;

/** Makes the formulas of one proof, and keeps each once. It serves one thread. */
public final class Formulas {
    /** Starts the name of each {@link #index}. */
    static final String INDEX = "index";

    /** Indexes are replaced most often, so among the unknowns they have a bit to themselves. */
    static final long INDEX_BIT = 1;

    /** Starts the name of a function whose first two operands may change places. */
    public static final String COMMUTING = "~";

    /** Starts the name of an argument's variable. */
    public static final String ARGUMENT = "%";

    private static final int MOST_SUBSTITUTIONS = 50_000;

    private final Map<FormulaShape, BitVector> known = new HashMap<>();
    private final Map<List<BitVector>, Substitution> substitutions = new HashMap<>();
    private final Map<List<Object>, BitVector> derived = new HashMap<>();
    private final Limits limits;

    private int variables;

    public Formulas(Limits limits) {
        this.limits = limits;
    }

    public BitVector constant(int width, BigInteger value) {
        return intern(
                new FormulaShape(FormulaKind.CONSTANT, width, List.of(), List.of(value.and(Numbers.ones(width))), ""));
    }

    public BitVector constant(int width, long value) {
        return constant(width, BigInteger.valueOf(value));
    }

    public BitVector word(long value) {
        return constant(Integer.SIZE, value);
    }

    public BitVector truth(boolean holds) {
        return constant(1, holds ? 1 : 0);
    }

    /** The same name gives the same variable. */
    public BitVector variable(String name, int width) {
        return intern(new FormulaShape(FormulaKind.VARIABLE, width, List.of(), List.of(), name));
    }

    /** A name that nothing has yet. */
    public String freshName(String stem) {
        return stem + "'" + variables++;
    }

    public BitVector fresh(String stem, int width) {
        return variable(freshName(stem), width);
    }

    /** Stands for the number of a lane or for an address, in a formula that describes them all. */
    public BitVector index(int width) {
        return variable(INDEX + width, width);
    }

    /** Stands for the number of an outer loop's iteration. */
    public BitVector row() {
        return variable("row", Integer.SIZE);
    }

    public BitVector function(String name, int width, List<BitVector> operands) {
        List<BitVector> ordered = new ArrayList<>(operands);
        if (name.startsWith(COMMUTING) && BitVector.compare(operands.get(0), operands.get(1)) > 0) {
            Collections.swap(ordered, 0, 1);
        }
        return intern(new FormulaShape(FormulaKind.FUNCTION, width, ordered, List.of(), name));
    }

    public BitVector byteOf(String data, BitVector address, BitVector time) {
        return byteOf(data, address, time, truth(false));
    }

    /** The last operand says whether it is the byte that the run leaves there, and not the one that it starts with. */
    public BitVector byteOf(String data, BitVector address, BitVector time, BitVector isFinal) {
        return intern(new FormulaShape(FormulaKind.BYTE, Byte.SIZE, List.of(address, time, isFinal), List.of(), data));
    }

    /** Only the entries that the index can reach are kept, and those that rise evenly become a sum. */
    public BitVector table(int width, List<BigInteger> entries, BitVector index) {
        BigInteger size = BigInteger.valueOf(entries.size());
        int first = index.range.min().min(size).intValue();
        boolean staysInside = index.range.max().compareTo(size) < 0;
        List<BigInteger> reached =
                entries.subList(first, staysInside ? index.range.max().intValue() + 1 : entries.size());
        if (reached.isEmpty()) {
            return constant(width, 0);
        }
        BitVector within = index.plus(-first);
        BigInteger step = reached.get(Math.min(1, reached.size() - 1)).subtract(reached.get(0));
        boolean isEven = IntStream.range(1, reached.size())
                .allMatch(at -> reached.get(at).subtract(reached.get(at - 1)).equals(step));
        return staysInside && isEven
                ? within.resized(width).times(step).plus(constant(width, reached.get(0)))
                : intern(new FormulaShape(FormulaKind.TABLE, width, List.of(within), List.copyOf(reached), ""));
    }

    public BitVector allOf(Iterable<BitVector> truths) {
        return Lists.mutable.withAll(truths).injectInto(truth(true), BitVector::and);
    }

    public BitVector anyOf(Iterable<BitVector> truths) {
        return Lists.mutable.withAll(truths).injectInto(truth(false), BitVector::or);
    }

    /** An operation that no rule makes simpler. */
    BitVector plain(FormulaKind kind, int width, BitVector... operands) {
        return intern(new FormulaShape(kind, width, List.of(operands), List.of(), ""));
    }

    BitVector intern(FormulaShape shape) {
        BitVector found = known.get(shape);
        if (found == null) {
            limits.countFormula(known.size());
            boolean isUnknown = shape.kind() == FormulaKind.FUNCTION || shape.kind() == FormulaKind.BYTE;
            found = !isUnknown
                            && !shape.operands().isEmpty()
                            && shape.operands().stream().allMatch(BitVector::isConstant)
                    ? constant(
                            shape.width(),
                            shape.evaluate(shape.operands().stream()
                                    .map(BitVector::value)
                                    .toList()))
                    : new BitVector(this, shape, known.size());
            if (!found.isConstant() && found.range.min().equals(found.range.max())) {
                found = constant(shape.width(), found.range.min());
            }
            known.put(shape, found);
            found = LaneNumbers.simplified(found).orElse(found);
            known.put(shape, found);
        }
        return found;
    }

    /** For a rule that goes deep into formulas, which share their parts. */
    BitVector remembered(List<Object> key, Supplier<BitVector> make) {
        BitVector found = derived.get(key);
        if (found == null) {
            found = make.get();
            derived.put(key, found);
        }
        return found;
    }

    Substitution substitution(BitVector variable, BitVector replacement) {
        if (substitutions.size() > MOST_SUBSTITUTIONS) {
            substitutions.clear();
        }
        return substitutions.computeIfAbsent(
                List.of(variable, replacement),
                absent -> new Substitution(variable.unknowns, part -> part.equals(variable) ? replacement : part));
    }
}
