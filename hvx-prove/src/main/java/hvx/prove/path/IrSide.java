package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Property;
import hvx.prove.meaning.HexagonMeanings;
import hvx.prove.meaning.IntegerMeanings;
import hvx.prove.meaning.IrMeanings;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import hvx.sim.interpreter.state.Globals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** A function of the IR. A place is an instruction, within the calls that lead to it. */
public final class IrSide extends Side {
    private record Position(Instruction next, ImmutableList<Instruction> calls) {}

    private record Slot(Value value, int leaf) {}

    private static final String RESULT = "result";

    private final Function function;
    private final IrMeanings meanings;
    private final IrConstants values;
    private final IrAccesses accesses = new IrAccesses(this);
    private final Map<Function, Set<Instruction>> loopStarts = new HashMap<>();
    private final Map<Function, ListIterable<Block>> orders = new HashMap<>();
    private boolean hasMetOuterLoop;
    private boolean mayGoByRows;

    public IrSide(SymbolicCall call, Function function, Globals globals, boolean isInput) {
        super(call, isInput);
        this.function = function;
        this.meanings = new IrMeanings(call.all, new HexagonMeanings(call.all, call.target));
        this.values = new IrConstants(call.all, globals);
        for (Globals.Variable variable : globals.variables()) {
            byte[] bytes = variable.initial().bytes();
            if (variable.global().kind() == GlobalVariable.Kind.CONSTANT && !variable.isExternal()) {
                constants().add(variable.address(), variable.size(), at -> at < bytes.length ? bytes[at] : 0);
            }
        }
    }

    @Override
    public PathState start() {
        if (!function.signature().equals(call().function.signature())) {
            throw Unknown.because("the two sides have different signatures");
        }
        PathState state = new PathState(this, entryOf(function, Lists.immutable.empty()));
        enter(
                state,
                function,
                call().function
                        .arguments()
                        .collect(each -> List.of(call().argument(each)))
                        .castToList());
        return state;
    }

    private static Position entryOf(Function callee, ImmutableList<Instruction> calls) {
        return new Position(requireNonNull(callee.entry().first()), calls);
    }

    private void enter(PathState state, Function callee, List<List<LaneRow>> arguments) {
        callee.arguments().forEachWithIndex((argument, index) -> {
            define(state, argument, arguments.get(index));
            arguments
                    .get(index)
                    .forEach(row -> state.require(
                            Attribution.kept(argument.attributes(), row), argument + " breaks its attributes"));
        });
    }

    @Override
    List<Way> run(PathState state) {
        Position position = (Position) state.place;
        state.tick();
        for (Instruction each = position.next; ; each = requireNonNull(each.next())) {
            Optional<Function> callee = each.callee().filter(found -> !found.isDeclaration());
            if (each.opcode().kind() == Opcode.Kind.TERMINATOR) {
                return leave(state, each, position.calls);
            } else if (callee.isPresent()) {
                if (position.calls.contains(each)
                        || callee.get().signature().variadic()
                        || callee.get().arguments().anySatisfy(argument -> argument.attributes()
                                .has("byval"))) {
                    throw IrMeanings.unknown(each);
                }
                enter(state, callee.get(), each.arguments().collect(argument -> rows(state, argument)));
                return List.of(new Way(
                        call().all.truth(true), state.movedTo(entryOf(callee.get(), position.calls.newWith(each)))));
            } else if (!each.is(Opcode.PHI) && !accesses.run(state, each)) {
                compute(state, each);
            }
        }
    }

    private void compute(PathState state, Instruction instruction) {
        List<List<LaneRow>> operands = instruction.arguments().collect(operand -> rows(state, operand));
        if (instruction.has(IntrinsicTrait.REDUCTION) || instruction.has(Property.MOVES_BYTES)) {
            operands = state
                    .namedForMixing(operands.stream().map(each -> each.get(0)).toList())
                    .stream()
                    .map(List::of)
                    .toList();
        }
        switch (instruction.opcode()) {
            case UDIV, UREM, SDIV, SREM -> {
                boolean isSigned = instruction.is(Opcode.SDIV) || instruction.is(Opcode.SREM);
                state.require(
                        inEveryLane(
                                operands.get(0).get(0),
                                IntegerMeanings.cannotDivide(
                                                isSigned,
                                                operands.get(0).get(0),
                                                operands.get(1).get(0))
                                        .not()),
                        where(instruction) + " cannot divide");
            }
            default -> {}
        }
        define(state, instruction, meanings.apply(instruction, operands, type -> anything(state, type, instruction)));
    }

    private static BitVector inEveryLane(LaneRow like, BitVector truth) {
        return LaneRow.index(like.all(), like.lanes()).below(like.lanes()).implies(truth);
    }

    /** The input may be taken to choose zero. */
    LaneRow anything(PathState state, Type type, Object chooser) {
        return isInput()
                ? LaneRow.of(Shapes.lanes(type), call().all.constant(Shapes.bits(type), 0))
                : LaneRow.unknown(
                        call().all.freshName("chosen at " + chooser),
                        (int) Layout.bits(type),
                        state.clock(),
                        Shapes.bits(type));
    }

    private List<Way> leave(PathState state, Instruction last, ImmutableList<Instruction> calls) {
        Formulas all = call().all;
        switch (last.opcode()) {
            case UNREACHABLE -> {
                state.require(all.truth(false), where(last) + " is reached");
                return List.of();
            }
            case RET -> {
                List<LaneRow> result = last.operandCount() == 0 ? List.of() : rows(state, last.operand(0));
                result.forEach(row -> state.require(
                        Attribution.kept(last.block().function().resultAttributes(), row),
                        where(last) + " breaks its attributes"));
                PathState next = state.movedTo(
                        calls.isEmpty()
                                ? PathState.RETURNED
                                : new Position(requireNonNull(calls.getLast().next()), calls.take(calls.size() - 1)));
                IntStream.range(0, result.size())
                        .forEach(leaf -> next.slots.put(
                                calls.isEmpty() ? RESULT + leaf : new Slot(calls.getLast(), leaf), result.get(leaf)));
                return List.of(new Way(all.truth(true), next));
            }
            case BR, SWITCH -> {
                List<BitVector> conditions = conditions(state, last);
                return last.blocks()
                        .collectWithIndex((target, index) ->
                                new Way(conditions.get(index), arrive(state, last.block(), target, calls)))
                        .castToList();
            }
            default -> throw IrMeanings.unknown(last);
        }
    }

    private List<BitVector> conditions(PathState state, Instruction branch) {
        if (branch.operandCount() == 0) {
            return List.of(call().all.truth(true));
        }
        LaneRow tested = row(state, branch.operand(0));
        state.require(tested.poison().not(), where(branch) + " depends on poison");
        MutableList<BitVector> cases = branch.operands().drop(1).collect(each -> tested.value()
                .equalTo(row(state, each).value()));
        return branch.is(Opcode.BR)
                ? List.of(tested.value(), tested.value().not())
                : Lists.mutable.of(call().all.anyOf(cases).not()).withAll(cases);
    }

    private PathState arrive(PathState state, Block from, Block to, ImmutableList<Instruction> calls) {
        PathState next = state.movedTo(new Position(requireNonNull(to.first()), calls));
        to.phis().each(phi -> define(next, phi, rows(state, phi.incoming(from))));
        return next;
    }

    void define(PathState state, Value value, List<LaneRow> leaves) {
        IntStream.range(0, leaves.size())
                .forEach(leaf ->
                        state.slots.put(new Slot(value, leaf), leaves.get(leaf).unjoined()));
    }

    LaneRow row(PathState state, Value value) {
        return rows(state, value).get(0);
    }

    List<LaneRow> rows(PathState state, Value value) {
        if (value instanceof Constant constant) {
            return values.rows(constant, type -> anything(state, type, "undef"));
        } else if (!(value instanceof Local)) {
            throw Unknown.because("there is no formula for inline assembly or metadata");
        }
        return Leaf.of(value.type()).collectWithIndex((leaf, index) -> state.get(new Slot(value, index))
                .as(Shapes.bits(leaf.type())));
    }

    /** Only the IR can say what a pointer of the input is based on. */
    Space spaceOf(Value pointer, BitVector address) {
        Space guess = spaceOf(address);
        return isInput() ? call().ownerOf(pointer).orElse(guess.isPublic() ? Space.SHARED : guess) : guess;
    }

    @Override
    long rank(Object place) {
        Block block = ((Position) place).next.block();
        return orders.computeIfAbsent(
                        block.function(), owner -> owner.controlFlow().reversePostOrder())
                .indexOf(block);
    }

    @Override
    boolean startsLoop(Object place) {
        return place instanceof Position position
                && loopStarts
                        .computeIfAbsent(position.next.block().function(), IrSide::loopStartsOf)
                        .contains(position.next);
    }

    @Override
    boolean goesByRows(Object place) {
        if (!isInput()) {
            return super.goesByRows(place);
        }
        Block header = ((Position) place).next.block();
        Loop<Block> loop = header.function().controlFlow().loops().around(header);
        hasMetOuterLoop |= loop != null && !loop.isInnermost();
        return mayGoByRows && loop != null && !loop.isInnermost();
    }

    /** Whether the input has entered a loop that it could run one row of. */
    public boolean hasMetOuterLoop() {
        return hasMetOuterLoop;
    }

    public void setMayGoByRows(boolean allowed) {
        mayGoByRows = allowed;
    }

    private static Set<Instruction> loopStartsOf(Function owner) {
        ControlFlow<Block> flow = owner.controlFlow();
        return flow.reversePostOrder()
                .select(block -> flow.predecessors(block).anySatisfy(source -> flow.isAncestor(block, source)))
                .collect(block -> requireNonNull(block.first()))
                .toSet();
    }

    @Override
    String describe(Object place) {
        return where(((Position) place).next);
    }

    static String where(Instruction instruction) {
        return instruction.block().function().locate(instruction).toString();
    }

    @Override
    boolean isIr() {
        return true;
    }

    @Override
    List<LaneRow> result(PathState returned) {
        return Leaf.of(function.signature().result()).collectWithIndex((leaf, index) -> returned.get(RESULT + index));
    }
}
