package hvx.codegen.select.inline;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.inline.AssemblyConstraint.Role;
import hvx.codegen.select.inline.AssemblyRegisters.Place;
import hvx.codegen.select.value.Extensions;
import hvx.codegen.select.value.Leaves;
import hvx.codegen.select.value.Selection;
import hvx.core.api.InputException;
import hvx.core.ir.Argument;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.impl.list.Interval;

/**
 * Binds each operand of inline assembly to a register, to memory or to a literal. A text is written for the choices that
 * clang makes, so they are made here too: a literal if the constraint allows one, else memory, else a register.
 */
final class AssemblyOperands {
    private static final String MEMORY = "moV<>";
    private static final String REGISTER = "rvqaX";

    /** The value of a result is undefined, and that of an indirect operand is its address. */
    private record Given(AssemblyConstraint constraint, Type type, Value value) {
        Given choosing(int alternative) {
            return new Given(constraint.choosing(alternative), type, value);
        }
    }

    private sealed interface Bound {}

    private record InRegister(Place place, Reg printed) implements Bound {}

    private record InMemory(Reg address) implements Bound {}

    private record Literal(AssemblyLiteral value) implements Bound {}

    private record Result(Type type, Reg carrier) {}

    private final Selection selection;
    private final AssemblyRegisters registers;
    private final MutableList<Given> given;
    private final MutableList<Bound> bound = Lists.mutable.empty();
    private final MutableList<Result> results = Lists.mutable.empty();

    AssemblyOperands(
            Selection selection,
            Instruction call,
            MutableList<AssemblyConstraint> constraints,
            AssemblyRegisters registers) {
        this.selection = selection;
        this.registers = registers;
        this.given = bestAlternative(pair(constraints.reject(each -> each.role() == Role.CLOBBER), call));
        given.each(each -> each.constraint().named().ifPresent(name -> registers.take(named(each, name))));
        given.each(each -> bound.add(each.constraint().role() == Role.OUTPUT ? output(each) : input(each)));
    }

    private MutableList<Given> pair(MutableList<AssemblyConstraint> constraints, Instruction call) {
        MutableList<Type> types = Leaves.of(call.type());
        int resultCount = constraints.count(AssemblyConstraint::isResult);
        if (resultCount != types.size() || constraints.size() - resultCount != call.operandCount() - 1) {
            throw selection.refusal("the constraints of its inline assembly do not match its operands and its result");
        }
        MutableList<Given> all = Lists.mutable.empty();
        int argument = 0;
        for (AssemblyConstraint constraint : constraints) {
            if (constraint.isResult()) {
                Type type = types.get(all.size() - argument);
                all.add(new Given(constraint, type, new Constant.Undef(type)));
            } else {
                Value value = call.operand(argument);
                Optional<Type> pointee = call.detail(Detail.Call.class)
                        .arguments()
                        .get(argument++)
                        .elementType();
                all.add(new Given(constraint, pointee.orElse(value.type()), value));
            }
        }
        return all;
    }

    private MutableList<Given> bestAlternative(MutableList<Given> all) {
        int count =
                all.collectInt(each -> each.constraint().alternatives().size()).maxIfEmpty(1);
        return Interval.zeroTo(count - 1)
                .collect(alternative -> all.collect(each -> each.choosing(alternative)))
                .maxBy(choice -> choice.sumOfInt(this::merit));
    }

    private int merit(Given operand) {
        AssemblyConstraint constraint = operand.constraint();
        if (literal(operand).isPresent()) {
            return 3;
        } else if (constraint.allows(MEMORY)) {
            return 2;
        }
        return constraint.allows(REGISTER) || !constraint.allows("insEF") ? 1 : Short.MIN_VALUE;
    }

    private Optional<AssemblyLiteral> literal(Given operand) {
        AssemblyConstraint constraint = operand.constraint();
        if (constraint.role() == Role.OUTPUT || constraint.isIndirect()) {
            return Optional.empty();
        }
        // A thread-local variable's address is no constant, but its name serves in "##name@TPREL".
        Value value = !constraint.allows(REGISTER + MEMORY)
                        && operand.value() instanceof Instruction call
                        && call.calls(Intrinsic.THREADLOCAL_ADDRESS)
                ? call.operand(0)
                : operand.value();
        return AssemblyLiteral.of(value, selection.symbols())
                .filter(found ->
                        constraint.allows(found.isNumber() ? "inX" : value instanceof Function ? "isX" : "is"));
    }

    private Bound output(Given operand) {
        AssemblyConstraint constraint = operand.constraint();
        boolean isTied = given.anySatisfy(each -> each.constraint().tiedOutput().equals(OptionalInt.of(bound.size())));
        if (constraint.isIndirect() && constraint.allows(MEMORY) && !(isTied && constraint.allows(REGISTER))) {
            return new InMemory(address(operand));
        }
        InRegister held = register(operand);
        registers.write(
                held.place(),
                !isTied && !constraint.isEarlyClobber() && constraint.named().isEmpty());
        if (constraint.isIndirect()) {
            stores(address(operand), held.place().carrier(), operand.type()).forEach(registers::addAfter);
        } else {
            results.add(new Result(operand.type(), held.place().carrier()));
        }
        return held;
    }

    private Bound input(Given operand) {
        AssemblyConstraint constraint = operand.constraint();
        Optional<AssemblyLiteral> literal = literal(operand);
        if (literal.isPresent()) {
            return new Literal(literal.get());
        } else if (constraint.allows(MEMORY) || (constraint.isIndirect() && constraint.allows("X"))) {
            return new InMemory(constraint.isIndirect() ? address(operand) : spill(operand));
        }
        int tied = constraint.tiedOutput().orElse(-1);
        if (constraint.isIndirect() || tied >= bound.size()) {
            throw unsupported(operand);
        }
        Bound held = tied < 0 ? register(operand) : bound.get(tied);
        // What "sp" holds must not be replaced by the value of a variable that was never set.
        if (held instanceof InRegister in
                && !(operand.value().isUndefined()
                        && !in.place().shown().equals(in.place().carrier()))) {
            registers.read(in.place(), widened(operand.value()));
        }
        return held;
    }

    private Reg address(Given operand) {
        return registers.holding(selection.reg(operand.value()));
    }

    private Reg spill(Given operand) {
        Reg value = widened(operand.value());
        if (value.type() == RegClass.VECTOR_PREDICATE) {
            throw unsupported(operand);
        }
        int partBytes = value.type().single() == RegClass.SCALAR ? Integer.BYTES : selection.vectorBytes();
        FrameSlot slot = selection.function().newSlot(partBytes * value.units(), partBytes * value.units(), false);
        for (int part = 0; part < value.units(); part++) {
            selection.emit(Op.store(Reg.SP, new Arg.Slot(slot, part * partBytes), value.part(part)));
        }
        return registers.holding(selection.apply(HexagonOp.A2_addi, Reg.SP, new Arg.Slot(slot, 0)));
    }

    /** A pair goes in halves, since a complex number is aligned only as its parts are. */
    private static List<String> stores(Reg address, Reg value, Type type) {
        boolean isVector = value.type().single() == RegClass.VECTOR;
        long size = Layout.storeSize(type);
        Form store = Forms.store(
                        isVector
                                ? Element.UNALIGNED_VECTOR
                                : size <= Short.BYTES ? Element.of((int) size, false) : Element.WORD)
                .form();
        return Interval.zeroTo(value.units() - 1)
                .collect(
                        part -> Op.of(store, address, Arg.imm(isVector ? part : part * Integer.BYTES), value.part(part))
                                .toString())
                .toList();
    }

    /** The bits above a narrow integer are promised nothing, but texts count on what clang leaves there. */
    private Reg widened(Value value) {
        return value.type() instanceof Type.Int && Layout.bits(value.type()) < Integer.SIZE
                ? new Extensions(selection)
                        .extended(
                                value,
                                value instanceof Argument argument
                                        && argument.attributes().has("signext"))
                : selection.reg(value);
    }

    private InRegister register(Given operand) {
        AssemblyConstraint constraint = operand.constraint();
        Optional<Register> name = constraint.named();
        if (name.isPresent()) {
            return new InRegister(registers.fixed(named(operand, name.get())), Reg.of(name.get()));
        }
        RegClass held = classOf(operand);
        String letters =
                switch (held.single()) {
                    case VECTOR -> "vX";
                    case VECTOR_PREDICATE -> "qX";
                    default -> "rX";
                };
        if (!constraint.allows(letters) && !(held == RegClass.SCALAR && constraint.allows("a"))) {
            throw unsupported(operand);
        }
        Place place = registers.choose(
                constraint.allows(letters) ? held : RegClass.MODIFIER, constraint.role() == Role.INPUT);
        return new InRegister(place, place.shown());
    }

    /** A value of two registers that is given the name of an even one takes the next as well. */
    private Reg named(Given operand, Register name) {
        RegClass held = classOf(operand);
        if (name.kind() != Operand.Kind.VECTOR_QUAD) {
            Reg reg = Reg.of(name);
            boolean holdsWords = reg.type().single() != RegClass.VECTOR && reg.type() != RegClass.VECTOR_PREDICATE;
            if (reg.type() == held || (holdsWords && held.single() == RegClass.SCALAR && reg.units() == held.units())) {
                return reg;
            } else if (reg.type() == held.single() && reg.number() % 2 == 0) {
                return Reg.physical(held, reg.number());
            }
        }
        throw unsupported(operand);
    }

    private RegClass classOf(Given operand) {
        RegClass held = selection.holding(operand.type()).orElseThrow(() -> unsupported(operand));
        return held == RegClass.PREDICATE ? RegClass.SCALAR : held;
    }

    private InputException unsupported(Given operand) {
        return selection.refusal("inline assembly with the constraint '"
                + operand.constraint().code() + "' on this " + operand.type() + " is not supported");
    }

    /** What stands for an operand in the text, under a modifier such as {@code H}. */
    String text(int index, String modifier) {
        Optional<String> text = index < bound.size() ? text(bound.get(index), modifier) : Optional.empty();
        return text.orElseThrow(() -> selection.refusal(
                "its inline assembly has no operand ${" + index + (modifier.isEmpty() ? "" : ":" + modifier) + "}"));
    }

    private static Optional<String> text(Bound operand, String modifier) {
        if (operand instanceof Literal literal) {
            AssemblyLiteral value = literal.value();
            return switch (modifier) {
                case "", "c", "a" -> Optional.of(value.toString());
                case "I" -> Optional.of(value.isNumber() ? "i" : "");
                case "n" -> Optional.of(Long.toString(-value.number())).filter(text -> value.isNumber());
                case "s" -> Optional.of(Long.toString(-value.number() & 31)).filter(text -> value.isNumber());
                default -> Optional.empty();
            };
        }
        Reg whole = operand instanceof InRegister in ? in.printed() : ((InMemory) operand).address();
        return switch (modifier) {
            case "", "a" -> Optional.of(whole.toString());
            case "I" -> Optional.of("");
            case "H", "L" ->
                operand instanceof InRegister in
                        ? Optional.of(in.place()
                                .shown()
                                .part(modifier.equals("H") ? 1 : 0)
                                .toString())
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    /** The results, once the text has run. */
    List<Reg> leave() {
        MutableList<Reg> copies = results.collect(result -> selection.copy(result.carrier()));
        return copies.collectWithIndex((copy, index) -> narrowed(results.get(index), copy));
    }

    /** The results of a text that holds no instruction. */
    List<Reg> unchanged() {
        return results.collect(
                result -> narrowed(result, registers.valueIn(result.carrier()).orElseGet(() -> selection
                        .constants()
                        .undefined(result.carrier().type()))));
    }

    /** The values that go in and do not come out again. */
    List<Reg> consumed() {
        return registers.read().stream()
                .filter(reg -> results.noneSatisfy(result -> result.carrier().equals(reg)))
                .flatMap(reg -> registers.valueIn(reg).stream())
                .toList();
    }

    private Reg narrowed(Result result, Reg value) {
        return result.type().equals(Type.I1) ? selection.apply(HexagonOp.S2_tstbit_i, value, Arg.imm(0)) : value;
    }
}
