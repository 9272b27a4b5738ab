package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.core.abi.ArgumentPlaces;
import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.prove.meaning.IntegerMeanings;
import hvx.prove.meaning.IrMeanings;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Unknown;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The ABI on symbols: how machine code is entered, what it must leave, and the few routines that it may call. */
final class MachineCalls {
    private static final int REGISTERS = 32;
    private static final int PREDICATES = 4;
    private static final List<String> CONTROLS = List.of("sa0", "lc0", "sa1", "lc1", "m0", "m1");
    private static final Map<String, Opcode> DIVISIONS =
            Map.of("div", Opcode.SDIV, "udiv", Opcode.UDIV, "mod", Opcode.SREM, "umod", Opcode.UREM);
    private static final Pattern DIVISION = Pattern.compile("__hexagon_(u?div|u?mod)si3");

    private final MachineSide side;
    private int incomingBytes;

    MachineCalls(MachineSide side) {
        this.side = side;
    }

    BitVector returnAddress() {
        return atEntry(MachineSide.LR);
    }

    int incomingBytes() {
        return incomingBytes;
    }

    private BitVector atEntry(Register register) {
        return register.equals(MachineSide.SP)
                ? side.call().stackPointer
                : side.call().all.variable(register.toString(), Integer.SIZE);
    }

    void enter(PathState state) {
        SymbolicCall call = side.call();
        IntStream.range(0, REGISTERS)
                .mapToObj(MachineSide::scalar)
                .forEach(each -> state.slots.put(each, LaneRow.of(atEntry(each))));
        clobber(state);
        ArgumentPlaces places = new ArgumentPlaces(call.target.vectorBytes());
        for (Argument argument : call.function.arguments()) {
            LaneRow value =
                    widened(call.argument(argument), argument.type(), argument.attributes(), "above " + argument);
            OptionalInt register = places.register(value.bits() / Byte.SIZE);
            if (register.isPresent()) {
                PacketRun.split(registerFor(value.bits(), register.getAsInt()), value)
                        .forEach(state.slots::put);
            } else {
                int offset = places.stack(value.bits() / Byte.SIZE);
                incomingBytes = places.stackBytes();
                BitVector always = call.all.truth(true);
                state.store(
                        side.access(
                                Space.STACK,
                                call.stackPointer.plus(offset),
                                call.all.word(value.bits() / Byte.SIZE),
                                always,
                                true,
                                "the caller"),
                        value.as(Byte.SIZE),
                        always);
            }
        }
    }

    /** Gives the registers that a callee need not keep values of which nothing is known. */
    private void clobber(PathState state) {
        int bytes = side.call().target.vectorBytes();
        BiConsumer<Register, Integer> forget = (register, bits) -> {
            int width = register.kind() == Operand.Kind.VECTOR
                    ? Byte.SIZE
                    : register.kind() == Operand.Kind.VECTOR_PREDICATE ? 1 : bits;
            state.slots.put(register, LaneRow.unknown(register.toString(), bits, state.clock(), width));
        };
        IntStream.concat(IntStream.range(0, 16), IntStream.of(28))
                .forEach(number -> forget.accept(MachineSide.scalar(number), Integer.SIZE));
        IntStream.range(0, REGISTERS)
                .forEach(number -> forget.accept(new Register(Operand.Kind.VECTOR, number), Byte.SIZE * bytes));
        IntStream.range(0, PREDICATES).forEach(number -> {
            forget.accept(new Register(Operand.Kind.PREDICATE, number), Byte.SIZE);
            forget.accept(new Register(Operand.Kind.VECTOR_PREDICATE, number), bytes);
        });
        CONTROLS.forEach(
                name -> forget.accept(Register.named(name).orElseThrow().as(Operand.Kind.CONTROL), Integer.SIZE));
    }

    /** As it fills its register. */
    private LaneRow widened(LaneRow value, Type type, Attributes attributes, String nameOfRest) {
        if (type instanceof Type.Vector || value.bits() >= Integer.SIZE) {
            requirePlain(type);
            return value;
        } else if (attributes.has("signext") || attributes.has("zeroext")) {
            return value.with(value.value().resized(Integer.SIZE, attributes.has("signext")));
        }
        return value.with(side.call()
                .all
                .variable(nameOfRest, Integer.SIZE - value.bits())
                .above(value.value()));
    }

    private void requirePlain(Type type) {
        long bytes = Layout.bits(type) / Byte.SIZE;
        int vector = side.call().target.vectorBytes();
        boolean isRegister = type instanceof Type.Vector
                ? Shapes.isInteger(new Constant.Zero(type))
                        && Shapes.bits(type) >= Byte.SIZE
                        && Shapes.bits(type) <= Integer.SIZE
                        && (bytes == vector || bytes == 2L * vector)
                : !Type.isAggregate(type)
                        && (Layout.bits(type) == Long.SIZE
                                || Layout.bits(type) == Integer.SIZE
                                || (type instanceof Type.Int && Layout.bits(type) < Integer.SIZE));
        if (!isRegister) {
            throw Unknown.because("there is no formula for how a " + type + " is passed");
        }
    }

    private Register registerFor(int bits, int number) {
        if (bits <= Long.SIZE) {
            return new Register(bits <= Integer.SIZE ? Operand.Kind.SCALAR : Operand.Kind.SCALAR_PAIR, number);
        }
        return new Register(
                bits == Byte.SIZE * side.call().target.vectorBytes() ? Operand.Kind.VECTOR : Operand.Kind.VECTOR_PAIR,
                number);
    }

    List<LaneRow> leave(PathState state) {
        IntStream.concat(IntStream.rangeClosed(16, 27), IntStream.of(29, 30))
                .mapToObj(MachineSide::scalar)
                .forEach(kept ->
                        state.require(state.get(kept).value().equalTo(atEntry(kept)), kept + " is not restored"));
        Function function = side.call().function;
        Type type = function.signature().result();
        if (type == Type.Special.VOID) {
            return List.of();
        }
        requirePlain(type);
        LaneRow held = PacketRun.joined(registerFor((int) Layout.bits(type), 0), state::get);
        LaneRow result = IrMeanings.typed(held, type);
        if (function.resultAttributes().has("signext")
                || function.resultAttributes().has("zeroext")) {
            state.require(
                    held.value()
                            .equalTo(widened(result, type, function.resultAttributes(), "")
                                    .value()),
                    "the result is not extended");
        }
        return List.of(result);
    }

    void runRoutine(PathState state, String name) {
        List<LaneRow> arguments = Shapes.listOf(3, number -> state.get(MachineSide.scalar(number)));
        BitVector size = arguments.get(2).value();
        IntFunction<Happening.Access> range = number -> side.access(
                side.spaceOf(arguments.get(number).value()),
                arguments.get(number).value(),
                size,
                size.equalTo(0).not(),
                true,
                name);
        Matcher division = DIVISION.matcher(name);
        LaneRow result = arguments.get(0);
        if (name.equals("memset")) {
            state.store(
                    range.apply(0),
                    LaneRow.of(arguments.get(1).value().bits(0, Byte.SIZE)),
                    size.all().truth(true));
        } else if (name.equals("memcpy") || name.equals("memmove")) {
            Happening.Access to = range.apply(0);
            Happening.Access from = range.apply(1);
            if (name.equals("memcpy") && to.space().equals(from.space())) {
                state.require(
                        to.address()
                                .equalTo(from.address())
                                .or(to.meets(from.address(), size).not()),
                        "memcpy copies between ranges that overlap");
            }
            state.copy(to, from);
        } else if (division.matches()) {
            state.require(
                    IntegerMeanings.cannotDivide(!division.group(1).startsWith("u"), arguments.get(0), arguments.get(1))
                            .not(),
                    name + " cannot divide");
            result = IntegerMeanings.apply(
                            requireNonNull(DIVISIONS.get(division.group(1))),
                            flag -> false,
                            arguments.subList(0, 2),
                            Integer.SIZE)
                    .orElseThrow();
        } else {
            throw Unknown.because("there is no formula for " + name + ", which the candidate calls");
        }
        clobber(state);
        state.slots.put(MachineSide.scalar(0), result);
    }
}
