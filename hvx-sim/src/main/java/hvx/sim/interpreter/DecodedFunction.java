package hvx.sim.interpreter;

import hvx.core.ir.Argument;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.sim.interpreter.access.BulkAccesses;
import hvx.sim.interpreter.access.PlainAccesses;
import hvx.sim.interpreter.access.VariadicLists;
import hvx.sim.interpreter.bounds.ErrorModel;
import hvx.sim.interpreter.compute.Computations;
import hvx.sim.interpreter.compute.Promises;
import hvx.sim.interpreter.state.Activation;
import hvx.sim.interpreter.state.Execution;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/** One decoding of a function: its control flow, from the entry to a return. */
final class DecodedFunction {
    private final Function function;
    private final Interpreter interpreter;
    private final Activation frame;
    private final Execution execution;
    private final MutableMap<Block, Body> bodies = Maps.mutable.empty();
    private final ListIterable<Runnable> prologue;
    private final Cell returned;

    DecodedFunction(Interpreter interpreter, Function function) {
        this.function = function;
        this.frame = new Activation(interpreter.execution, function);
        this.interpreter = interpreter;
        this.execution = interpreter.execution;
        this.returned = frame.blank(function.signature().result());
        this.prologue = function.arguments().collect(this::receive);
    }

    void run(List<Cell> arguments, int unnamedArguments, Cell result) {
        frame.unnamedArguments = unnamedArguments;
        frame.aliases.reset();
        for (int index = 0; index < prologue.size(); index++) {
            frame.cell(function.arguments().get(index)).copyFrom(arguments.get(index));
            prologue.get(index).run();
        }
        Edge edge = bodyOf(function.entry()).run();
        while (edge != null) {
            edge = edge.cross().run();
        }
        result.copyFrom(returned);
    }

    private Runnable receive(Argument parameter) {
        return parameter
                .attributes()
                .byValue()
                .map(type -> new BulkAccesses(frame, function.entry().terminator()).copyByValue(parameter, type))
                .orElseGet(() -> Promises.of(parameter.attributes(), frame.cell(parameter)));
    }

    private Body bodyOf(Block block) {
        return bodies.getIfAbsentPutWithKey(block, Body::new);
    }

    private Runnable decode(Instruction instruction) {
        Runnable step = decodeAlone(instruction);
        return frame.execution.options.followsQfloat() ? QfloatTrail.after(step, frame, instruction) : step;
    }

    private Runnable decodeAlone(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.CALL || opcode == Opcode.INVOKE) {
            return new CallDecoder(interpreter, frame, instruction).decode();
        } else if (opcode.kind() == Opcode.Kind.TERMINATOR) {
            return () -> {};
        }
        CellOperation node = frame.node(instruction, opcode.toString(), instruction.operandCount());
        if (opcode == Opcode.VA_ARG) {
            return new VariadicLists(frame, instruction, node).next();
        } else if (opcode.kind() == Opcode.Kind.EFFECT) {
            return new PlainAccesses(frame, instruction, node).decode();
        }
        return opcode == Opcode.FREEZE
                ? execution.freeze(
                        node,
                        frame.execution
                                .options
                                .errors()
                                .map(ErrorModel::freezes)
                                .orElse(true))
                : Computations.decode(opcode, node);
    }

    /** Chooses the way out of a block; null is a return. */
    private Supplier<@Nullable Edge> decodeExit(Instruction exit) {
        Edge[] edges = exit.blocks().collect(to -> new Edge(exit.block(), to)).toArray(new Edge[0]);
        return switch (exit.opcode()) {
            case RET -> {
                Cell value = exit.operandCount() == 0 ? returned : frame.cell(exit.operand(0));
                yield () -> {
                    returned.copyFrom(value);
                    return null;
                };
            }
            case BR, INVOKE -> {
                if (exit.is(Opcode.INVOKE) || edges.length == 1) {
                    yield () -> edges[0];
                }
                Cell condition = frame.cell(exit.operand(0));
                yield () -> edges[condition.decisive(0, "a branch's condition") != 0 ? 0 : 1];
            }
            case SWITCH -> decodeSwitch(exit.operands().collect(frame::cell), edges);
            default ->
                () -> {
                    throw exit.is(Opcode.UNREACHABLE)
                            ? Halt.undefined("'unreachable' is reached")
                            : Halt.unsupported(exit.opcode());
                };
        };
    }

    private static Supplier<@Nullable Edge> decodeSwitch(MutableList<Cell> operands, Edge[] edges) {
        Cell condition = operands.getFirst();
        MutableMap<Number, Edge> cases = Maps.mutable.empty();
        for (int index = 1; index < edges.length; index++) {
            cases.put(operands.get(index).number(0), edges[index]);
        }
        return () -> {
            if (condition.hasPoison()) {
                throw Halt.undefined("a switch's condition is poison");
            }
            return cases.getOrDefault(condition.number(0), edges[0]);
        };
    }

    /** A block without its phis. */
    private final class Body {
        private final Instruction[] instructions;
        private final @Nullable Runnable[] steps;
        private final Supplier<@Nullable Edge> exit;

        Body(Block block) {
            instructions =
                    block.instructions().reject(each -> each.is(Opcode.PHI)).toArray(new Instruction[0]);
            steps = new Runnable[instructions.length];
            exit = decodeExit(block.terminator());
        }

        @Nullable
        Edge run() {
            BiConsumer<Instruction, MarkedBytes> listener = execution.listener;
            execution.current = instructions[0];
            execution.charge(steps.length);
            for (int index = 0; index < steps.length; index++) {
                execution.current = instructions[index];
                Runnable step = steps[index];
                if (step == null) {
                    step = decode(instructions[index]);
                    steps[index] = step;
                }
                if (execution.watcher != null) {
                    execution.watcher.before(
                            instructions[index], value -> frame.cell(value).contents());
                }
                step.run();
                if (listener != null) {
                    listener.accept(
                            instructions[index], frame.cell(instructions[index]).contents());
                }
            }
            return exit.get();
        }
    }

    /** The way from one block to another, which sets the phis there. */
    private final class Edge {
        private final Block from;
        private final Block to;
        private final MutableList<Cell> sources = Lists.mutable.empty();
        private final MutableList<Cell> destinations = Lists.mutable.empty();
        private @Nullable Body body;

        Edge(Block from, Block to) {
            this.from = from;
            this.to = to;
        }

        Body cross() {
            if (body == null) {
                planCopies();
                body = bodyOf(to);
            }
            for (int index = 0; index < sources.size(); index++) {
                destinations.get(index).copyFrom(sources.get(index));
            }
            BiConsumer<Instruction, MarkedBytes> listener = execution.listener;
            if (listener != null) {
                to.phis().each(phi -> listener.accept(phi, frame.cell(phi).contents()));
            }
            return body;
        }

        /** Phis change at once, so one that feeds another is first put aside. */
        private void planCopies() {
            sources.clear();
            destinations.clear();
            for (Instruction phi : to.phis()) {
                Cell source = frame.cell(phi.incoming(from));
                if (phi.incoming(from) instanceof Instruction other
                        && other.is(Opcode.PHI)
                        && to.equals(other.block())) {
                    sources.add(0, source);
                    source = new Cell(source.shape);
                    destinations.add(0, source);
                }
                sources.add(source);
                destinations.add(frame.cell(phi));
            }
        }
    }
}
