package hvx.core.asm;

import static java.util.Objects.requireNonNullElse;

import hvx.core.asm.match.PacketArranger;
import hvx.core.asm.program.Evaluator;
import hvx.core.asm.program.Evaluator.Value;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Fragment.Code;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.MatchedForm;
import hvx.core.asm.program.MatchedForm.Open;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.elf.Symbol;
import hvx.core.isa.Operand;
import hvx.core.packet.Packet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** Gives every fragment its offset. A branch starts short, and takes an extender once its target is out of reach. */
final class Relaxation {

    /** For those that the file holds, as it does not hold {@code .bss}. */
    private static final int MAX_STORED_BYTES = 1 << 26;

    /** A jump or call with this many bits of offset is left for the linker to reach. */
    private static final int LONG_BRANCH_BITS = 22;

    private final SourceMap source;
    private final Evaluator evaluator;
    private final PacketArranger packer;

    Relaxation(SourceMap source, Evaluator evaluator, PacketArranger packer) {
        this.source = source;
        this.evaluator = evaluator;
        this.packer = packer;
    }

    void settle(List<SectionDraft> sections) {
        boolean grew;
        do {
            place(sections);
            grew = false;
            for (SectionDraft section : sections) {
                for (Fragment fragment : section.fragments) {
                    grew |= fragment instanceof Code code
                            ? relax(code, section)
                            : fragment instanceof Fragment.Leb leb && grow(leb);
                }
            }
        } while (grew);
        sections.forEach(this::absorbPadding);
        place(sections);
    }

    /** The distance from a packet to a target, unless the linker decides it. */
    static OptionalInt distance(Value target, SectionDraft section, int packetOffset) {
        Label label = target.plus();
        if (target.isConstant()) {
            return OptionalInt.of((int) target.constant());
        }
        return label != null
                        && target.minus() == null
                        && section.equals(label.section)
                        && requireNonNullElse(target.alias(), label).binding == Symbol.Binding.LOCAL
                ? OptionalInt.of(label.offset + (int) target.constant() - packetOffset)
                : OptionalInt.empty();
    }

    static long size(Fragment fragment, int offset) {
        if (fragment instanceof Code code) {
            return code.packed.packet().bytes();
        } else if (fragment instanceof Fragment.Bytes bytes) {
            return (long) bytes.pattern().length * bytes.count();
        } else if (fragment instanceof Fragment.Datum datum) {
            return datum.size();
        } else if (fragment instanceof Fragment.Alignment alignment) {
            return alignment.sizeAt(offset);
        } else if (fragment instanceof Fragment.Origin origin) {
            return origin.size;
        }
        return fragment instanceof Fragment.Leb leb ? leb.size : 0;
    }

    private void place(List<SectionDraft> sections) {
        long total = 0;
        long stored = 0;
        for (SectionDraft section : sections) {
            int offset = 0;
            for (Fragment fragment : section.fragments) {
                if (fragment instanceof Fragment.Mark mark) {
                    mark.label().offset = offset;
                } else if (fragment instanceof Code code) {
                    code.offset = offset;
                } else if (fragment instanceof Fragment.Origin origin) {
                    origin.size = gapBefore(origin, section, offset);
                }
                long size = size(fragment, offset);
                total += size;
                stored += section.holdsOnlyZeroes() ? 0 : size;
                if (total > Program.MAX_BYTES || stored > MAX_STORED_BYTES) {
                    throw source.error(
                            fragment.place(),
                            "this is over the object size limit of " + (MAX_STORED_BYTES >> 20) + " MiB, or "
                                    + (Program.MAX_BYTES >> 20) + " MiB with .bss");
                }
                offset += (int) size;
            }
            section.size = offset;
        }
    }

    private long gapBefore(Fragment.Origin origin, SectionDraft section, int offset) {
        Value value = evaluator.evaluate(origin.target);
        Label base = value.plus();
        if (value.minus() != null || (base != null && !section.equals(base.section))) {
            throw source.error(origin.place(), "'.org' takes a number, or a place in its own section");
        }
        long target = Math.min(value.constant(), Integer.MAX_VALUE) + (base == null ? 0 : base.offset);
        if (target < offset) {
            throw source.error(origin.place(), "'.org' cannot go back from offset " + offset + " to " + target);
        }
        return target - offset;
    }

    private boolean grow(Fragment.Leb leb) {
        long value = evaluator.constant(leb.value);
        int bits = Long.SIZE
                - (leb.signed
                        ? Long.numberOfLeadingZeros(value ^ (value >> 63)) - 1
                        : Long.numberOfLeadingZeros(value));
        int before = leb.size;
        leb.size = Math.max(before, (bits + 6) / 7);
        return leb.size > before;
    }

    /** Packs the packet again if one more of its targets is out of reach. */
    private boolean relax(Code code, SectionDraft section) {
        for (MatchedForm member : code.packed.members()) {
            for (Open open : member.open()) {
                if (isShortBranch(member, open)
                        && !code.far.contains(open.expression())
                        && !reaches(open, code, section)) {
                    code.far.add(open.expression());
                    repack(code, section);
                    return true;
                }
            }
        }
        return false;
    }

    /** With no room for an extender the packet stays as it is, and emission reports a target that it knows to miss. */
    private void repack(Code code, SectionDraft section) {
        UnaryOperator<MatchedForm> widen = member -> member.open().stream()
                        .anyMatch(open -> isShortBranch(member, open)
                                && code.far.contains(open.expression())
                                && needsExtender(open, code, section))
                ? new MatchedForm(member.phrase(), member.instruction().withExtender(), member.open())
                : member;
        code.packed = packer.pack(code.bundle, widen).orElse(code.packed);
    }

    /** A long branch that stands in for a compound's short one needs an extender only if it too is out of reach. */
    private boolean needsExtender(Open open, Code code, SectionDraft section) {
        return open.operand().field().width() < LONG_BRANCH_BITS || !reaches(open, code, section);
    }

    private static boolean isShortBranch(MatchedForm member, Open open) {
        Operand operand = open.operand();
        return operand.kind() == Operand.Kind.PC_RELATIVE
                && operand.field().extendable()
                && !member.instruction().isExtended();
    }

    private boolean reaches(Open open, Code code, SectionDraft section) {
        OptionalInt distance = distance(evaluator.evaluate(open.expression()), section, code.offset);
        return distance.isPresent()
                ? open.operand().field().holds(distance.getAsInt())
                : open.operand().field().width() == LONG_BRANCH_BITS;
    }

    /**
     * Moves padding into the packet before it, where nops take no time. Like LLVM's assembler, this leaves packets that
     * name symbols alone, and stops at the first label after a section's start, so that both make the same packets.
     */
    private void absorbPadding(SectionDraft section) {
        Optional<Code> last = Optional.empty();
        for (Fragment fragment : section.fragments) {
            if (fragment instanceof Fragment.Mark mark && mark.label().offset > 0) {
                return;
            } else if (fragment instanceof Fragment.Alignment alignment && last.isPresent()) {
                Code code = last.get();
                Packet packet = code.packed.packet();
                int padding = alignment.sizeAt(code.offset + packet.bytes()) / Integer.BYTES;
                for (int words = packet.words() + 1;
                        words <= Math.min(Packet.MAX_WORDS, packet.words() + padding);
                        words++) {
                    code.packed = packer.arrange(code.bundle, code.packed.members(), words)
                            .orElse(code.packed);
                }
            }
            last = fragment instanceof Code code
                            && code.packed.members().stream()
                                    .allMatch(member -> member.open().isEmpty())
                    ? Optional.of(code)
                    : Optional.empty();
        }
    }
}
