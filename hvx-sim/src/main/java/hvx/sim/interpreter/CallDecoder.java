package hvx.sim.interpreter;

import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Hmx;
import hvx.sim.interpreter.access.BulkAccesses;
import hvx.sim.interpreter.access.CLibrary;
import hvx.sim.interpreter.access.HexagonAccesses;
import hvx.sim.interpreter.access.MaskedAccesses;
import hvx.sim.interpreter.access.Matrices;
import hvx.sim.interpreter.access.MemoryPort;
import hvx.sim.interpreter.access.RegisterVariables;
import hvx.sim.interpreter.access.VariadicLists;
import hvx.sim.interpreter.bounds.IntrinsicBounds;
import hvx.sim.interpreter.compute.HexagonIntrinsic;
import hvx.sim.interpreter.compute.PureIntrinsics;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.Environment;
import hvx.sim.interpreter.state.Execution;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decodes a call, by what it calls: an intrinsic, the module's own function, another's, or inline assembly. */
final class CallDecoder {
    /** Assembly that is empty, or only prefetches. */
    private static final Pattern IDLE_ASSEMBLY = Pattern.compile(
            "asm[a-z ]*\"(\\s|\\\\0[9A]|[;{}]|(l2fetch|dcfetch)\\s*\\([^()\"]*\\))*\",.*", Pattern.DOTALL);
    /** Empty assembly whose one result is tied to its first operand. */
    private static final Pattern IDENTITY_ASSEMBLY = Pattern.compile("asm[a-z ]*\"\", \"=&?[rvq],0[,\"].*");

    private final Interpreter interpreter;
    private final Activation frame;
    private final Instruction call;
    private final Value callee;

    CallDecoder(Interpreter interpreter, Activation frame, Instruction call) {
        this.interpreter = interpreter;
        this.frame = frame;
        this.call = call;
        this.callee = call.operand(call.operandCount() - 1);
    }

    Runnable decode() {
        if (callee instanceof Value.InlineAssembly assembly) {
            return assembly(assembly.text());
        } else if (callee instanceof Function function) {
            return call.callsIntrinsic() ? intrinsic(function) : direct(function);
        }
        return indirect(node(""), frame.cell(callee));
    }

    private Runnable intrinsic(Function function) {
        Optional<Runnable> intrinsic = call.callsHexagon()
                ? call.hexagonOp().flatMap(op -> hexagonIntrinsic(op, function))
                : genericIntrinsic(node(function.name()));
        return intrinsic.orElseThrow(() ->
                Halt.unsupported(function.name() + (Hmx.hasIntrinsic(function.name()) ? ": it " + Hmx.REFUSAL : "")));
    }

    private Optional<Runnable> hexagonIntrinsic(HexagonOp op, Function function) {
        CellOperation node = node(function.name());
        int vectorBytes = function.intrinsicVectorBytes();
        return new HexagonAccesses(frame, call, node, vectorBytes).decode(op).or(() -> HexagonIntrinsic.decode(
                        node, op, vectorBytes, frame.execution.options.followsQfloat(), frame.hasHiddenBits)
                .map(step -> IntrinsicBounds.after(node, op, step)));
    }

    private Optional<Runnable> genericIntrinsic(CellOperation node) {
        Execution execution = frame.execution;
        return switch (node.intrinsic()) {
            case EXPERIMENTAL_NOALIAS_SCOPE_DECL ->
                Optional.of(frame.aliases.declare(((Value.Metadata) call.operand(0))
                        .pieces()
                        .makeString("")
                        .strip()));
            case STACKSAVE ->
                Optional.of(() -> node.result().set(0, Integer.toUnsignedLong(execution.stackPointer), false));
            case STACKRESTORE ->
                Optional.of(() -> execution.stackPointer = node.operand(0).address());
            default ->
                MaskedAccesses.decode(frame, call, node)
                        .or(() -> new BulkAccesses(frame, call).decode(node))
                        .or(() -> new Matrices(frame, call, node).decode())
                        .or(() -> new VariadicLists(frame, call, node).decodeIntrinsic())
                        .or(() -> RegisterVariables.decode(frame, call, node))
                        .or(() -> PureIntrinsics.decode(node));
        };
    }

    private Runnable direct(Function function) {
        CellOperation node = node(function.name());
        if (!function.isDeclaration()) {
            return () -> internal(function, node);
        } else if (CLibrary.supplies(function)) {
            return CLibrary.decode(frame, call, node)
                    .orElseThrow(() -> Halt.unsupported(function + " with these types"));
        }
        return () -> external(function.name(), node);
    }

    private Runnable indirect(CellOperation node, Cell pointer) {
        Map<Function, Runnable> known = new HashMap<>();
        return () -> {
            int address = pointer.address();
            Optional<Function> function = frame.execution.options.globals().functionAt(address);
            if (address == 0) {
                throw Halt.undefined("a call of a null pointer");
            } else if (function.isPresent()) {
                known.computeIfAbsent(function.get(), this::direct).run();
            } else {
                MemoryPort.requireAligned(address, Integer.BYTES);
                external(Environment.nameOfCallback(address), node);
            }
        };
    }

    private void internal(Function function, CellOperation node) {
        if (!function.signature().equals(call.detail(Detail.Call.class).signature())) {
            throw Halt.undefined(function + " is called with a type that is not its own");
        }
        requireAlignedCopies(node);
        int stackPointer = frame.execution.stackPointer;
        int unnamed = function.signature().variadic() ? new VariadicLists(frame, call, node).pass(function) : 0;
        interpreter.enter(function, node.operands(), unnamed, node.result());
        frame.execution.stackPointer = stackPointer;
        frame.execution.current = call;
    }

    private void external(String name, CellOperation node) {
        requireAlignedCopies(node);
        int count = call.detail(Detail.Call.class).arguments().size();
        List<MarkedBytes> arguments =
                node.operands().stream().limit(count).map(Cell::contents).toList();
        MarkedBytes result = new MarkedBytes(node.result().shape.bytes);
        frame.execution.environment().call(call, name, arguments, result);
        node.result().unpack(result);
    }

    private void requireAlignedCopies(CellOperation node) {
        call.detail(Detail.Call.class).arguments().forEachWithIndex((stated, index) -> {
            if (stated.has("byval")) {
                MemoryPort.requireAligned(node.operand(index).address(), stated.alignment());
            }
        });
    }

    private Runnable assembly(String text) {
        Runnable fence =
                text.contains("~{memory}") ? () -> frame.execution.environment().fence(call) : () -> {};
        if (call.type() == Type.Special.VOID && IDLE_ASSEMBLY.matcher(text).matches()) {
            return fence;
        } else if (IDENTITY_ASSEMBLY.matcher(text).matches()
                && call.operand(0).type().equals(call.type())) {
            CellOperation node = node("");
            return () -> {
                fence.run();
                node.result().copyFrom(node.operand(0));
            };
        }
        Runnable statement =
                new AssemblyStatement(interpreter.assemblyEngine(frame.target), frame, call, node(""), text);
        return () -> {
            fence.run();
            statement.run();
        };
    }

    private CellOperation node(String name) {
        return frame.node(call, name, call.operandCount() - 1);
    }
}
