package hvx.sim.verify.feedback;

import hvx.core.isa.Form;
import hvx.core.isa.Operand;
import hvx.core.isa.Variant;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.engine.PacketListener;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.state.RegisterFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/** Records the comparisons of simulated runs, from the registers around each packet. */
public final class MachineComparisons {
    /** An instruction that compares. */
    private record Compare(ComparisonLog.CompareId site, PacketInstruction instruction, CompareSyntax syntax) {}

    private final RegisterFile registers;
    private final Map<Form, Optional<CompareSyntax>> syntaxes = new HashMap<>();
    private final MutableIntObjectMap<List<Compare>> byAddress = IntObjectMaps.mutable.empty();

    public MachineComparisons(RegisterFile registers) {
        this.registers = registers;
    }

    /** A listener for one run. */
    public PacketListener into(ComparisonLog comparisons) {
        return new PacketListener() {
            private List<Compare> compares = List.of();
            private final List<MarkedBytes> old = new ArrayList<>();

            @Override
            public void before(int address, Packet packet) {
                compares = byAddress.getIfAbsentPut(address, () -> comparesOf(address, packet));
                if (!compares.isEmpty() && !comparisons.wants(compares.get(0).site())) {
                    compares = List.of();
                }
                old.clear();
                for (Compare compare : compares) {
                    old.add(read(compare, compare.syntax().left()));
                    old.add(read(compare, compare.syntax().right()));
                }
            }

            @Override
            public void after(int address, Packet packet) {
                for (int index = 0; index < compares.size(); index++) {
                    Compare compare = compares.get(index);
                    boolean forwardsVector = compare.syntax().isVector() && loadsForItself(packet);
                    record(
                            comparisons,
                            compare,
                            latest(compare, compare.syntax().left(), old.get(2 * index), forwardsVector),
                            latest(compare, compare.syntax().right(), old.get(2 * index + 1), forwardsVector));
                }
            }
        };
    }

    private List<Compare> comparesOf(int address, Packet packet) {
        List<Compare> found = new ArrayList<>();
        for (PacketInstruction instruction : packet.expanded()) {
            syntaxes.computeIfAbsent(instruction.form(), CompareSyntax::of)
                    .ifPresent(syntax -> found.add(
                            new Compare(new ComparisonLog.CompareId(address, found.size()), instruction, syntax)));
        }
        return found;
    }

    /** A vector that is loaded as {@code .cur} reaches the other instructions of its packet. */
    private static boolean loadsForItself(Packet packet) {
        return packet.instructions().stream().anyMatch(each -> each.form().is(Variant.CURRENT));
    }

    private MarkedBytes latest(Compare compare, @Nullable Operand operand, MarkedBytes old, boolean isForwarded) {
        return operand != null && (operand.isNew() || isForwarded) ? read(compare, operand) : old;
    }

    private MarkedBytes read(Compare compare, @Nullable Operand operand) {
        if (operand == null) {
            return MarkedBytes.of(0, Integer.BYTES);
        }
        int value = compare.instruction().value(operand);
        return switch (operand.kind()) {
            case VECTOR -> new MarkedBytes(registers.vector(value).array().clone());
            case SCALAR_PAIR -> MarkedBytes.of(registers.pair(value), Long.BYTES);
            case SCALAR -> MarkedBytes.of(registers.word(value), Integer.BYTES);
            default -> MarkedBytes.of(value, compare.syntax().lane().bytes());
        };
    }

    private static void record(ComparisonLog comparisons, Compare compare, MarkedBytes left, MarkedBytes right) {
        CompareSyntax syntax = compare.syntax();
        int size = syntax.lane().bytes();
        comparisons.add(compare.site(), syntax.isVector() ? left.size() / size : 1, index -> {
            long a = left.number(index * size, size);
            long b = right.number(index * size % right.size(), size);
            return switch (syntax.kind()) {
                case PLAIN -> new ComparedPair(syntax.lane(), a, b);
                case BITS_CLEAR -> new ComparedPair(syntax.lane(), a & b, 0);
                case BITS_SET -> new ComparedPair(syntax.lane(), a & b, b);
            };
        });
    }
}
