package hvx.sim.dwarf;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the rule for an address in {@code .debug_frame} or {@code .eh_frame} (DWARF 5, 6.4). It knows no expressions. */
final class UnwindTable {
    private static final int PC_RELATIVE = 0x10;

    /** What the descriptions of several functions share. */
    private record Common(long codeStep, long dataStep, boolean isAugmented, int encoding, DwarfCursor program) {}

    private final Supplier<DwarfCursor> section;
    private final boolean isLoaded;
    private final int sectionAddress;

    /** A table that is loaded is an {@code .eh_frame}, whose pointers may count from their own addresses. */
    UnwindTable(Supplier<DwarfCursor> section, boolean isLoaded, int sectionAddress) {
        this.section = section;
        this.isLoaded = isLoaded;
        this.sectionAddress = sectionAddress;
    }

    Optional<UnwindRule> at(int address) {
        List<UnwindRule> found = new ArrayList<>();
        section.get().forEachUnit((entry, start) -> {
            int position = entry.position();
            long link = entry.offset();
            if ((int) link != (isLoaded ? 0 : -1)) {
                Common common = common(
                        section.get().skip(isLoaded ? position - link : link).unit());
                int first = pointer(entry, common.encoding);
                int size = pointer(entry, common.encoding & 0xf);
                if (first != 0 && Integer.compareUnsigned(address - first, size) < 0) {
                    entry.skip(common.isAugmented ? entry.unsigned() : 0);
                    found.add(run(common, entry, run(common, common.program, UnwindRule.NONE, 0), address - first));
                }
            }
        });
        return found.stream().findFirst();
    }

    private Common common(DwarfCursor in) {
        int version = in.skip(in.offsetBytes).octet();
        String augmentation = in.string();
        long codeStep = in.skip(version >= 4 ? 2 : 0).unsigned();
        long dataStep = in.signed();
        // The column of the return address, which on Hexagon is r31.
        in.unsigned();
        boolean isAugmented = augmentation.startsWith("z");
        DwarfCursor data = in.take(isAugmented ? in.unsigned() : 0);
        int encoding = 0;
        for (int at = 0; at < augmentation.length(); at++) {
            switch (augmentation.charAt(at)) {
                case 'R' -> encoding = data.octet();
                case 'P' -> pointer(data, data.octet() & 0xf);
                case 'L' -> data.skip(1);
                case 'z', 'S' -> {}
                default -> throw new DamagedDwarf();
            }
        }
        return new Common(codeStep, dataStep, isAugmented, encoding, in);
    }

    private int pointer(DwarfCursor in, int encoding) {
        int base = (encoding & PC_RELATIVE) != 0 ? sectionAddress + in.position() : 0;
        return base
                + switch (encoding & ~PC_RELATIVE) {
                    case 0x0, 0x3, 0xb -> in.word();
                    case 0x1 -> (int) in.unsigned();
                    case 0x9 -> (int) in.signed();
                    case 0x2 -> (int) in.number(2);
                    case 0xa -> (short) in.number(2);
                    default -> throw new DamagedDwarf();
                };
    }

    /** Runs instructions for as long as they are about the first bytes of a function. */
    private static UnwindRule run(Common common, DwarfCursor in, UnwindRule initial, long distance) {
        Deque<UnwindRule> remembered = new ArrayDeque<>();
        UnwindRule rule = initial;
        long left = distance;
        while (left >= 0 && in.hasMore()) {
            int opcode = in.octet();
            int operand = opcode & 0x3f;
            switch (opcode == operand ? opcode : opcode - operand) {
                case 0x40 -> left -= operand * common.codeStep;
                case 0x02, 0x03, 0x04 -> left -= in.number(1 << (opcode - 2)) * common.codeStep;
                case 0x80 -> rule = rule.saving(operand, in.unsigned() * common.dataStep);
                case 0xc0 -> rule = rule.restoring(operand, initial);
                case 0x06 -> rule = rule.restoring(in.unsigned(), initial);
                case 0x0a -> remembered.push(rule);
                case 0x0b -> rule = Optional.ofNullable(remembered.poll()).orElseThrow(DamagedDwarf::new);
                default -> rule = changed(rule, opcode, in, common.dataStep);
            }
        }
        return rule;
    }

    private static UnwindRule changed(UnwindRule rule, int opcode, DwarfCursor in, long dataStep) {
        return switch (opcode) {
            case 0x00 -> rule;
            case 0x05 -> rule.saving(in.unsigned(), in.unsigned() * dataStep);
            case 0x11 -> rule.saving(in.unsigned(), in.signed() * dataStep);
            case 0x07, 0x08 -> rule.restoring(in.unsigned(), UnwindRule.NONE);
            case 0x09 -> rule.moving(in.unsigned(), in.unsigned());
            case 0x0c -> rule.from(in.unsigned(), in.unsigned());
            case 0x12 -> rule.from(in.unsigned(), in.signed() * dataStep);
            case 0x0d -> rule.from(in.unsigned(), rule.offset());
            case 0x0e -> rule.from(rule.base(), in.unsigned());
            case 0x13 -> rule.from(rule.base(), in.signed() * dataStep);
            default -> throw new DamagedDwarf();
        };
    }
}
