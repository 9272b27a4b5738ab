package hvx.sim.interpreter.access;

import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Value;
import hvx.core.isa.Operand;
import hvx.core.isa.Register;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.Locale;
import java.util.Optional;

/**
 * The intrinsics that speak of the machine. A register from r16 to r27 keeps its value, in the {@link Environment}. The
 * stack pointer is the interpreter's own. All else depends on the code that a compiler makes, and so reads as poison.
 */
public final class RegisterVariables {
    public static final int FIRST = 16;
    public static final int LAST = 27;

    private RegisterVariables() {}

    public static Optional<Runnable> decode(Activation frame, Instruction call, CellOperation node) {
        Cell result = node.result();
        return Optional.ofNullable(
                switch (node.intrinsic()) {
                    case READ_REGISTER, READ_VOLATILE_REGISTER -> read(frame, call, result);
                    case WRITE_REGISTER -> write(frame, call, node.operand(1));
                    case FRAMEADDRESS -> node.immediate(0) == 0 ? stackPointer(frame, result) : result::poison;
                    case RETURNADDRESS -> result::poison;
                    case READCYCLECOUNTER, READSTEADYCOUNTER -> () -> result.set(0, frame.execution.steps(), true);
                    default -> null;
                });
    }

    /** The register that a call reads or writes, or the first of its pair, if that keeps its value. */
    public static Optional<Integer> keptBy(Instruction call) {
        return named(call)
                .filter(register ->
                        register.kind() == Operand.Kind.SCALAR || register.kind() == Operand.Kind.SCALAR_PAIR)
                .map(Register::number)
                .filter(number -> number >= FIRST && number <= LAST);
    }

    private static Optional<Register> named(Instruction call) {
        if (!(call.calls(Intrinsic.READ_REGISTER)
                        || call.calls(Intrinsic.READ_VOLATILE_REGISTER)
                        || call.calls(Intrinsic.WRITE_REGISTER))
                || !(call.operand(0) instanceof Value.Metadata metadata)) {
            return Optional.empty();
        }
        String node = metadata.pieces().makeString("").strip();
        String text = call.block().function().module().metadata().text(node).orElse(node);
        return Register.named(text.replaceAll("(?s)^[^\"]*\"|\".*", "").toLowerCase(Locale.ROOT));
    }

    private static Runnable read(Activation frame, Instruction call, Cell result) {
        Optional<Integer> kept = keptBy(call);
        if (kept.isEmpty()) {
            boolean isStack =
                    named(call).equals(Register.named("sp")) || named(call).equals(Register.named("fp"));
            return isStack ? stackPointer(frame, result) : result::poison;
        }
        MarkedBytes bytes = new MarkedBytes(result.shape.bytes);
        return () -> {
            frame.execution.environment().readRegister(call, kept.get(), bytes);
            result.unpack(bytes);
        };
    }

    private static Runnable write(Activation frame, Instruction call, Cell value) {
        int number = keptBy(call)
                .orElseThrow(() -> Halt.unsupported(
                        "a write to " + named(call).map(Register::toString).orElse("an unknown register")));
        return () -> frame.execution.environment().writeRegister(call, number, value.contents());
    }

    private static Runnable stackPointer(Activation frame, Cell result) {
        return () -> result.set(0, Integer.toUnsignedLong(frame.execution.allocate(0, Long.BYTES)), false);
    }
}
