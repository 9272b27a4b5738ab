package hvx.prove.path;

import hvx.core.api.Target;
import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import hvx.prove.term.Valuation;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;

/** The call that both sides answer: a symbol for each argument, and the spaces that the pointers lead into. */
public final class SymbolicCall {
    /** In the example by which addresses are told apart, each pointer has so much room, and the stack comes after them. */
    private static final int ROOM_BITS = 24;

    private static final long FIRST_ROOM = 0x20;
    private static final long STACK_ROOM = 0xf0;
    private static final long EXAMPLE_COUNT = 1024;

    /** Every loop goes round often then, and leaves as much over as it can. */
    private static final long LONG_COUNT = 0xffff;

    public final Formulas all;
    public final Function function;
    public final Target target;
    public final Folds folds;
    final BitVector stackPointer;
    final RowMemory rowMemory = new RowMemory();

    private final List<LaneRow> arguments;
    private final Map<Value, Space> owned;
    private final Map<BitVector, BitVector> examples = new HashMap<>();
    private final Valuation example = new Valuation(this::exampleOf);
    private final Valuation longRun = new Valuation((unknown, operands) ->
            isPointer(unknown) || !unknown.isArgument() ? example.of(unknown) : BigInteger.valueOf(LONG_COUNT));

    public SymbolicCall(Formulas all, Function function, Target target) {
        this.all = all;
        this.function = function;
        this.target = target;
        this.folds = new Folds(all);
        this.stackPointer =
                all.variable("stack", Integer.SIZE - 3).resized(Integer.SIZE).times(Long.BYTES);
        this.owned = ExclusivePointers.of(function);
        if (function.arguments().size() >= STACK_ROOM - FIRST_ROOM) {
            throw Unknown.because("it has too many arguments");
        }
        // What matters of pointers that may overlap is their distance from the one that is written.
        ListIterable<Argument> shared =
                function.arguments().select(each -> each.type() instanceof Type.Pointer && !owned.containsKey(each));
        Argument written = shared.detect(
                each -> !each.attributes().has("readonly") && !each.attributes().has("readnone"));
        this.arguments = function.arguments()
                .collect(each -> {
                    boolean isDistance = written != null && !each.equals(written) && shared.contains(each);
                    LaneRow symbol = symbolOf(each);
                    if (each.type() instanceof Type.Pointer) {
                        examples.put(
                                symbol.value(),
                                middleOf(FIRST_ROOM + each.id())
                                        .minus(isDistance ? middleOf(FIRST_ROOM + written.id()) : all.word(0)));
                    }
                    return isDistance
                            ? symbol.with(symbol.value().plus(symbolOf(written).value()))
                            : symbol;
                })
                .castToList();
        examples.put(
                all.variable("stack", Integer.SIZE - 3), middleOf(STACK_ROOM).bits(3, Integer.SIZE - 3));
    }

    private LaneRow symbolOf(Argument argument) {
        Type type = argument.type();
        if (Type.isAggregate(type)
                || argument.attributes().has("byval")
                || function.signature().variadic()) {
            throw Unknown.because("it takes a structure by value, or unnamed arguments");
        } else if (type instanceof Type.Vector) {
            int bits = (int) Layout.bits(type);
            return LaneRow.unknown(nameOf(argument), bits, all.word(0), Shapes.bits(type));
        }
        return LaneRow.of(all.variable(Formulas.ARGUMENT + argument.id(), Shapes.bits(type)));
    }

    private BitVector middleOf(long room) {
        return all.word((room << ROOM_BITS) + (1 << ROOM_BITS) / 2);
    }

    private BigInteger exampleOf(BitVector unknown, List<BigInteger> operands) {
        BitVector stated = examples.get(unknown);
        return stated != null ? example.of(stated) : BigInteger.valueOf(unknown.isArgument() ? EXAMPLE_COUNT : 0);
    }

    /** That of the data which a vector argument holds. */
    private static String nameOf(Argument argument) {
        return "lanes of %" + argument.id();
    }

    public LaneRow argument(Argument argument) {
        return arguments.get(argument.id());
    }

    /** Whether data of this name is memory that the caller sees. */
    public boolean isMemory(String name) {
        return name.equals(Space.SHARED.name())
                || owned.values().stream().anyMatch(space -> space.name().equals(name));
    }

    /** Whether it is the variable of a pointer argument. */
    public boolean isPointer(BitVector formula) {
        return formula.isArgument() && examples.containsKey(formula);
    }

    /** Its value where the pointers are aligned and far apart, and the numbers large. */
    public long inLongRun(BitVector formula) {
        return longRun.of(formula).longValue();
    }

    /** Says that a symbol holds something like this value. */
    void resembles(BitVector symbol, BitVector value) {
        examples.put(symbol, value);
    }

    /** The space of a pointer of the input, if it is based on a {@code noalias} argument. */
    Optional<Space> ownerOf(Value pointer) {
        return Optional.ofNullable(owned.get(pointer));
    }

    long exampleOf(BitVector address) {
        return example.of(address).longValue();
    }

    /** A guess, by where the address lies in one example. What is done there must then be shown to keep to that space. */
    Space guessSpace(BitVector address) {
        long room = exampleOf(address) >> ROOM_BITS;
        if (room == STACK_ROOM) {
            return Space.STACK;
        }
        boolean isArgument = room >= FIRST_ROOM && room < FIRST_ROOM + arguments.size();
        return isArgument
                ? owned.getOrDefault(function.arguments().get((int) (room - FIRST_ROOM)), Space.SHARED)
                : Space.SHARED;
    }

    boolean dependsOnStack(BitVector address) {
        return address.mentions(all.variable("stack", Integer.SIZE - 3));
    }
}
