package hvx.codegen.select.value;

import static java.util.Objects.requireNonNull;

import hvx.codegen.abi.FrameNeeds;
import hvx.codegen.mir.Arg;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.prepare.Refusals;
import hvx.core.analysis.Analyses;
import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Target;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;

/** The state of one function's selection: the registers of its values, and the place where ops go. */
public final class Selection {
    private final Analyses analyses;
    private final SymbolNames symbols;
    private final MachineFunction function;
    private final FrameNeeds frame;
    private final ConstantSelector constants;

    private final MutableMap<Block, MachineBlock> blocks = Maps.mutable.empty();
    private final MutableMap<Value, List<Reg>> registers = Maps.mutable.empty();
    private final MutableMap<Value, FrameSlot> slots = Maps.mutable.empty();
    private Block block;
    private Instruction origin;

    public Selection(Analyses analyses, Target target, SymbolNames symbols) {

        this.analyses = analyses;
        this.symbols = symbols;
        this.function = new MachineFunction(symbols.name(analyses.function()), target, analyses);
        this.frame = new FrameNeeds(function);
        this.constants = new ConstantSelector(this);
        this.block = analyses.function().entry();
        this.origin = requireNonNull(block.first());
        analyses.flow().reversePostOrder().each(each -> blocks.put(each, function.newBlock()));
    }

    public Analyses analyses() {
        return analyses;
    }

    /** The target of a call, which under {@code -mlong-calls} may be anywhere. */
    public Arg.Symbol callee(String name, String variant) {
        boolean isFar = analyses().function().enabledFeatures().contains("long-calls");
        return new Arg.Symbol(name, 0, variant, isFar ? Arg.Symbol.Reach.FAR : Arg.Symbol.Reach.USUAL);
    }

    public SymbolNames symbols() {
        return symbols;
    }

    public MachineFunction function() {
        return function;
    }

    public FrameNeeds frame() {
        return frame;
    }

    public ConstantSelector constants() {
        return constants;
    }

    public int vectorBytes() {
        return function.target().vectorBytes();
    }

    public MachineBlock machineBlock(Block source) {
        return requireNonNull(blocks.get(source));
    }

    public Block block() {
        return block;
    }

    /** The instruction being selected. */
    public Instruction origin() {
        return origin;
    }

    public void moveTo(Instruction instruction) {
        origin = instruction;
        block = instruction.block();
    }

    /** Runs with ops going to the end of another block. */
    public Reg within(Block other, Supplier<Reg> emission) {
        Block here = block;
        block = other;
        Reg result = emission.get();
        block = here;
        return result;
    }

    public boolean isInLoop() {
        return analyses.loops().around(block) != null;
    }

    public boolean has(Form form) {
        return form.existsOn(function.target());
    }

    public void require(Unit unit, Cpu since) {
        Target target = function.target();
        if (!target.cpu().isAtLeast(since)) {
            throw refusal("it needs " + since + ", and the target is " + target.cpu());
        } else if (!unit.version(target).isAtLeast(since)) {
            throw refusal("it needs HVX " + since + ", and the function is built for HVX " + target.hvx());
        }
    }

    public InputException refusal(String why) {
        String what = origin.calleeName().isEmpty()
                ? "this '" + origin.opcode() + "'"
                : "the call of @" + origin.calleeName();
        return Refusals.at(origin, "cannot compile " + what + ": " + why);
    }

    /** Narrow integers have their value in the low bits of a register, and anything above. */
    public RegClass classOf(Type type) {
        return holding(type).orElseThrow(() -> refusal("no register holds a value of type " + type));
    }

    public Optional<RegClass> holding(Type type) {
        long bits = Layout.isSized(type) ? Layout.bits(type) : 0;
        long vectorBits = (long) Byte.SIZE * vectorBytes();
        if (type instanceof Type.Vector vector && vector.element().equals(Type.I1)) {
            return bits == vectorBytes() ? Optional.of(RegClass.VECTOR_PREDICATE) : Optional.empty();
        } else if (type instanceof Type.Vector && (bits == vectorBits || bits == 2 * vectorBits)) {
            return Optional.of(bits == vectorBits ? RegClass.VECTOR : RegClass.VECTOR_PAIR);
        } else if (bits == 0 || bits > Long.SIZE || (type instanceof Type.Vector && Long.bitCount(bits) != 1)) {
            return Optional.empty();
        }
        return Optional.of(bits == 1 ? RegClass.PREDICATE : bits <= Integer.SIZE ? RegClass.SCALAR : RegClass.PAIR);
    }

    public Reg reg(Value value) {
        return regs(value).get(0);
    }

    /** One register for each of the value's {@link Leaves}. */
    public List<Reg> regs(Value value) {
        List<Reg> known = registers.get(value);
        if (known != null) {
            return known;
        } else if (value instanceof Constant constant) {
            return Leaves.of(constant).collect(constants::reg);
        } else if (slots.containsKey(value)) {
            return List.of(constants.reg(value));
        }
        throw refusal("it has an operand of type " + value.type());
    }

    public void define(Value value, Reg reg) {
        define(value, List.of(reg));
    }

    public void define(Value value, List<Reg> leaves) {
        registers.put(value, leaves);
    }

    /** Notes that a pointer is the address of a frame slot. */
    void place(Value pointer, FrameSlot slot) {
        slots.put(pointer, slot);
    }

    public Optional<FrameSlot> slot(Value pointer) {
        return Optional.ofNullable(slots.get(pointer));
    }

    public Map<Value, List<Reg>> registers() {
        return registers;
    }

    public Map<Value, FrameSlot> slots() {
        return slots;
    }

    public Reg fresh(RegClass type) {
        return function.newReg(type);
    }

    public void emit(Op op) {
        machineBlock(block).add(op.from(origin));
    }

    /** Emits an op that keeps its place, and returns its result. */
    public Reg pin(Op op) {
        emit(op.pinned());
        return op.defs().get(0);
    }

    public Reg copy(Reg source) {
        Reg copy = fresh(source.type());
        emit(Op.copy(copy, source));
        return copy;
    }

    public Reg apply(HexagonOp operation, Arg... arguments) {
        return apply(operation.form(), List.of(arguments)).get(0);
    }

    /** Emits a form with new registers for its results. The arguments follow {@link Form#arguments()}. */
    public List<Reg> apply(Form form, List<Arg> arguments) {
        Op op = build(form, arguments);
        emit(op);
        return form.results().stream()
                .map(result -> requireNonNull(op.output(result)))
                .toList();
    }

    public Op build(Form form, List<Arg> arguments) {
        require(form.unit(), form.since());
        Arg[] all = new Arg[form.operands().size()];
        for (int index = 0; index < arguments.size(); index++) {
            Operand operand = form.arguments().get(index);
            all[operand.index()] = arguments.get(index) instanceof Reg reg
                    ? as(RegClass.of(operand.kind()), reg)
                    : arguments.get(index);
        }
        for (Operand operand : form.results()) {
            Reg result = fresh(RegClass.of(operand.kind()));
            all[operand.index()] = all[operand.index()] instanceof Reg input ? new Arg.Tied(result, input) : result;
        }
        return Op.of(form, Arrays.stream(all).filter(Objects::nonNull).toArray(Arg[]::new));
    }

    /** Intrinsics give and take scalar predicates and modifiers as words. */
    public Reg as(RegClass wanted, Reg reg) {
        if (reg.type() == wanted) {
            return reg;
        } else if (reg.type() == RegClass.SCALAR && wanted == RegClass.MODIFIER) {
            Reg modifier = fresh(wanted);
            emit(Op.of(HexagonOp.A2_tfrrcr.form(), modifier, reg));
            return modifier;
        } else if (reg.type() == RegClass.SCALAR && wanted == RegClass.PREDICATE) {
            return apply(HexagonOp.C2_tfrrp, reg);
        } else if (reg.type() == RegClass.PREDICATE && wanted == RegClass.SCALAR) {
            return apply(HexagonOp.C2_tfrpr, reg);
        }
        throw refusal("its types do not suit the instruction, with " + vectorBytes() + "-byte vectors");
    }
}
