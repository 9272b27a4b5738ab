package hvx.core.timing;

import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.core.isa.Form;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Property;
import hvx.core.isa.Register;
import hvx.core.isa.Unit;
import hvx.core.isa.Variant;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What {@link Latency} means for finished packets, under a model.
 *
 * @param isScalar whether the code has no vector instruction; its floats then follow times measured on a device
 */
public record Dataflow(TimingModel model, boolean isScalar) {
    /** Enough iterations for the longest chain to dominate, and to go round a whole number of times. */
    private static final int ITERATIONS = 24;

    /** A wait for a register. */
    public record Stall(Register register, int cycles) {
        public boolean isVector() {
            return register.kind() == Kind.VECTOR;
        }
    }

    /** A single register, where an instruction names it. */
    private record Use(Form form, Operand operand, Register register) {
        boolean isTemporary() {
            return register.kind() == Kind.VECTOR && form.is(Variant.TEMPORARY);
        }
    }

    private record Result(Use write, long time) {}

    public static Dataflow of(TimingModel model, List<Packet> code) {
        return new Dataflow(
                model,
                code.stream()
                        .flatMap(packet -> packet.instructions().stream())
                        .noneMatch(instruction -> instruction.form().unit().isVector()));
    }

    /** The longest wait of a packet for another, if it comes straight after that. */
    public Optional<Stall> stall(Packet before, Packet packet) {
        Optional<Stall> longest = Optional.empty();
        List<Use> writes = writes(before.expanded());
        for (Use read : reads(packet.expanded())) {
            for (Use write : writes) {
                if (write.register().equals(read.register()) && !write.isTemporary() && !isForwarded(read, packet)) {
                    Stall stall = new Stall(read.register(), latency(write, read) - 1);
                    int margin = stall.cycles() - longest.map(Stall::cycles).orElse(0);
                    if (margin > 0 || (margin == 0 && longest.isPresent() && stall.isVector())) {
                        longest = Optional.of(stall);
                    }
                }
            }
        }
        return longest;
    }

    /** The cycles of an iteration if packets were endlessly wide: the slowest chain of registers round the loop. */
    public double recurrence(List<Packet> body) {
        Map<Register, Result> results = new HashMap<>();
        long warm = run(body, results);
        return (double) (run(body, results) - warm) / ITERATIONS;
    }

    private long run(List<Packet> body, Map<Register, Result> results) {
        long latest = 0;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            for (Packet packet : body) {
                Map<Register, Result> made = new HashMap<>();
                for (PacketInstruction instruction : packet.expanded()) {
                    long time = readyAt(instruction, packet, results);
                    writes(List.of(instruction)).stream()
                            .filter(write -> !write.isTemporary())
                            .forEach(write -> made.put(
                                    write.register(),
                                    new Result(write, isPointer(write) ? arrival(write, results) : time)));
                    latest = Math.max(latest, time);
                }
                results.putAll(made);
            }
        }
        return latest;
    }

    /** A value that is forwarded within the packet is ready when its own sources are. */
    private long readyAt(PacketInstruction instruction, Packet packet, Map<Register, Result> results) {
        long time = 0;
        for (Use read : reads(List.of(instruction))) {
            if (!isForwarded(read, packet)) {
                time = Math.max(time, arrival(read, results));
                continue;
            }
            for (PacketInstruction producer : packet.expanded()) {
                if (writes(List.of(producer)).stream()
                        .anyMatch(write -> write.register().equals(read.register()))) {
                    for (Use source : reads(List.of(producer))) {
                        time = Math.max(time, arrival(source, results));
                    }
                }
            }
        }
        return time;
    }

    private long arrival(Use read, Map<Register, Result> results) {
        Result result = results.get(read.register());
        return result == null ? 0 : result.time() + latency(result.write(), read);
    }

    /** A post-increment does not wait for the value that is stored. */
    private static boolean isPointer(Use write) {
        return write.form()
                .memory()
                .filter(access -> write.operand().equals(access.address().base()))
                .isPresent();
    }

    private int latency(Use write, Use read) {
        // The wait of a vextract has a parameter of its own.
        boolean isLate = read.form().unit() != Unit.VEXTRACT
                && Latency.between(write.form(), write.operand(), read.form(), read.operand()) > 1;
        Parameter stall = read.register().kind() == Kind.VECTOR ? Parameter.VECTOR_OPERAND : Parameter.SCALAR_OPERAND;
        int wait = isLate ? (int) model.get(stall) : 0;
        if (!isScalar) {
            return 1 + wait;
        } else if (write.form().has(Property.FLOAT_LATENCY) && !onlyChooses(write.form())) {
            return 1 + Math.max(wait, (int) model.get(Parameter.FLOAT_OPERAND));
        }
        return onlyChooses(write.form()) || onlyChooses(read.form()) ? 1 : 1 + wait;
    }

    /** A float minimum or maximum is as quick as an integer one. */
    private static boolean onlyChooses(Form form) {
        return form.has(Property.FLOAT_UNIT) && (form.has(Property.MINIMUM) || form.has(Property.MAXIMUM));
    }

    private static boolean isForwarded(Use read, Packet packet) {
        return read.operand().isNew()
                || (read.register().kind() == Kind.VECTOR
                        && writes(packet.instructions()).stream()
                                .anyMatch(write -> write.register().equals(read.register())
                                        && write.form().forwards()));
    }

    private static List<Use> reads(List<PacketInstruction> instructions) {
        return uses(instructions, Operand.Role::reads);
    }

    private static List<Use> writes(List<PacketInstruction> instructions) {
        return uses(instructions, Operand.Role::writes);
    }

    private static List<Use> uses(List<PacketInstruction> instructions, Predicate<Operand.Role> wanted) {
        List<Use> uses = new ArrayList<>();
        for (PacketInstruction instruction : instructions) {
            for (Operand operand : instruction.form().operands()) {
                if (operand.kind().isRegister() && wanted.test(operand.role())) {
                    instruction
                            .register(operand)
                            .parts()
                            .forEach(part -> uses.add(new Use(instruction.form(), operand, part)));
                }
            }
        }
        return uses;
    }
}
