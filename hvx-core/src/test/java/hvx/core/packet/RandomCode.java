package hvx.core.packet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import hvx.core.api.Cpu;
import hvx.core.isa.Field;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Seeded instructions and packets from the table. */
final class RandomCode {
    private static final int FRAME_POINTER = 30;
    private static final List<Integer> CONTROL_REGISTERS =
            List.of(0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 18, 30);

    private final Random random;
    private final List<Form> forms;
    private final List<List<Form>> byUnit;

    RandomCode(long seed) {
        this(seed, InstructionTable.NEWEST);
    }

    RandomCode(long seed, Cpu cpu) {
        random = new Random(seed);
        forms = InstructionTable.forms().stream()
                .filter(form -> cpu.isAtLeast(form.since()))
                .toList();
        byUnit = List.copyOf(forms.stream()
                .collect(groupingBy(Form::unit, TreeMap::new, toList()))
                .values());
    }

    /** A legal packet that holds the form, with whatever it needs beside it. */
    Packet around(Form form, boolean extended) {
        for (int attempt = 0; attempt < 10_000; attempt++) {
            PacketInstruction subject = instruction(form, extended, 32);
            List<PacketInstruction> members = producers(subject);
            members.add(subject);
            if (form.unit().isDuplexHalf()) {
                PacketInstruction partner = instruction(pick(InstructionTable.duplexHalves()), false, 32);
                boolean isLow = Duplexes.canPair(partner, subject);
                if (!isLow && !Duplexes.canPair(subject, partner)) {
                    continue;
                }
                members.add(members.size() - (isLow ? 1 : 0), partner);
            }
            if (PacketChecker.check(Packet.of(members, false, false), InstructionTable.NEWEST)
                    .isEmpty()) {
                return Packet.of(
                        SlotAssignment.arrange(members, InstructionTable.NEWEST, false)
                                .orElseThrow(),
                        false,
                        false);
            }
        }
        throw new IllegalStateException("no legal packet holds " + form);
    }

    /** The text of a packet that may well be illegal. Every unit is as likely as any other. */
    String packet() {
        int registers = random.nextBoolean() ? 32 : 8;
        int size = 2 + random.nextInt(3);
        List<PacketInstruction> members = new ArrayList<>();
        while (members.size() < size) {
            Form form = random.nextInt(4) == 0 ? pick(forms) : pick(pick(byUnit));
            PacketInstruction instruction = instruction(form, random.nextInt(8) == 0, registers);
            members.addAll(random.nextInt(8) == 0 ? List.of() : producers(instruction));
            members.add(instruction);
        }
        Collections.shuffle(members, random);
        List<String> endings = List.of(":endloop0", ":endloop1", ":endloop0:endloop1", ":mem_noshuf");
        return members.stream().map(PacketInstruction::toString).collect(joining("; ", "{ ", " }"))
                + (random.nextInt(8) == 0 ? pick(endings) : "");
    }

    /** For each operand that is read as new, an instruction that writes it. */
    private List<PacketInstruction> producers(PacketInstruction consumer) {
        List<PacketInstruction> producers = new ArrayList<>();
        for (Operand operand : consumer.form().operands()) {
            if (operand.isNew() && consumer.form().parts().isEmpty()) {
                producers.add(producer(consumer.register(operand)));
            }
        }
        return producers;
    }

    private PacketInstruction producer(Register wanted) {
        while (true) {
            Form form = pick(forms);
            for (Operand operand : form.operands()) {
                boolean isPair = wanted.kind() == Kind.VECTOR && operand.kind() == Kind.VECTOR_PAIR;
                int number = isPair ? wanted.number() & ~1 : wanted.number();
                if (operand.role().writes()
                        && (isPair || operand.kind() == wanted.kind())
                        && operand.accepts(number)
                        && !form.unit().isDuplexHalf()) {
                    return instruction(form, false, 32).with(operand, number);
                }
            }
        }
    }

    private PacketInstruction instruction(Form form, boolean mayExtend, int registers) {
        boolean extended =
                form.needsExtender() || (mayExtend && form.extendable().isPresent());
        int[] values = form.operands().stream()
                .mapToInt(operand -> operand.field().isFixed()
                        ? operand.field().fixedValue()
                        : operand.kind().isRegister()
                                ? register(operand, registers)
                                : immediate(operand.field(), extended))
                .toArray();
        // LLVM takes any registers here, but forgets them when it makes a duplex.
        if (form.op().name().startsWith("dealloc")) {
            Arrays.fill(values, values.length - 2, values.length, FRAME_POINTER);
        }
        return new PacketInstruction(form, extended, values);
    }

    private int register(Operand operand, int registers) {
        return pick(IntStream.range(0, 32)
                .filter(operand::accepts)
                .filter(number -> switch (operand.kind()) {
                    case CONTROL -> CONTROL_REGISTERS.contains(number);
                    case CONTROL_PAIR -> CONTROL_REGISTERS.contains(number) && number % 2 == 0;
                    case VECTOR_PAIR -> number < registers && number % 2 == 0;
                    default -> number < registers;
                })
                .boxed()
                .toList());
    }

    private int immediate(Field field, boolean extended) {
        int steps = ((field.maximum() - field.minimum()) >> field.scale()) + 1;
        return (extended && field.extendable()
                ? random.nextInt() & -8
                : field.minimum() + (random.nextInt(steps) << field.scale()));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
