package hvx.core.asm;

import hvx.core.asm.match.FormMatcher;
import hvx.core.asm.match.PacketArranger;
import hvx.core.asm.program.Evaluator;
import hvx.core.asm.program.Evaluator.Value;
import hvx.core.asm.program.Fragment;
import hvx.core.asm.program.Fragment.Code;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.MatchedForm;
import hvx.core.asm.program.MatchedForm.Open;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.elf.Relocation;
import hvx.core.elf.RelocationType;
import hvx.core.elf.Section;
import hvx.core.elf.SourceLine;
import hvx.core.isa.Operand;
import hvx.core.packet.Encoder;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Turns a section that has been laid out into bytes and relocations. */
final class SectionEmitter {
    private final SourceMap source;
    private final Evaluator evaluator;
    private final SymbolTable symbols;
    private final SectionDraft section;
    private final byte[] contents;
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<SourceLine> lines = new ArrayList<>();

    SectionEmitter(SourceMap source, Evaluator evaluator, SymbolTable symbols, SectionDraft section) {
        this.source = source;
        this.evaluator = evaluator;
        this.symbols = symbols;
        this.section = section;
        this.contents = new byte[section.holdsOnlyZeroes() ? 0 : section.size];
    }

    Section emit() {
        int offset = 0;
        for (Fragment fragment : section.fragments) {
            int size = (int) Relaxation.size(fragment, offset);
            if (section.holdsOnlyZeroes()) {
                requireZero(fragment);
            } else {
                emit(fragment, offset, size);
            }
            offset += size;
        }
        return new Section(
                section.name,
                section.traits,
                0,
                section.size,
                section.alignment,
                contents,
                relocations,
                lines,
                section.key.group(),
                symbols.sectionOf(section.key.linkedTo()));
    }

    private void requireZero(Fragment fragment) {
        boolean isZero = fragment instanceof Fragment.Bytes bytes
                ? Arrays.equals(bytes.pattern(), new byte[bytes.pattern().length])
                : fragment instanceof Fragment.Datum datum
                        ? evaluator.evaluate(datum.value()).equals(Value.of(0))
                        : fragment instanceof Fragment.Mark
                                || (fragment instanceof Fragment.Alignment padding && padding.fill() == 0)
                                || (fragment instanceof Fragment.Origin origin && origin.fill == 0);
        if (!isZero) {
            throw source.error(fragment.place(), "the section " + section.name + " can hold only zeroes");
        }
    }

    private void emit(Fragment fragment, int offset, int size) {
        if (fragment instanceof Code code) {
            code(code);
        } else if (fragment instanceof Fragment.Datum datum) {
            datum(datum, offset);
        } else if (fragment instanceof Fragment.Alignment alignment) {
            pad(alignment.fill(), offset, offset + size);
        } else if (fragment instanceof Fragment.Origin origin) {
            Arrays.fill(contents, offset, offset + size, origin.fill);
        } else if (fragment instanceof Fragment.Bytes bytes) {
            System.arraycopy(bytes.pattern(), 0, contents, offset, Math.min(size, bytes.pattern().length));
            repeat(offset, bytes.pattern().length, offset + size);
        } else if (fragment instanceof Fragment.Leb leb) {
            long rest = evaluator.constant(leb.value);
            for (int i = 0; i < size; i++, rest = leb.signed ? rest >> 7 : rest >>> 7) {
                contents[offset + i] = (byte) ((rest & 0x7f) | (i + 1 < size ? 0x80 : 0));
            }
        }
    }

    /** Code is padded with packets of nops, so that it can run through. */
    private void pad(byte fill, int start, int end) {
        Arrays.fill(contents, start, end, fill);
        int words = section.has(Section.EXECUTE) && fill == 0 ? (end - start) / Integer.BYTES : 0;
        int odd = words % Packet.MAX_WORDS;
        if (odd > 0) {
            put(nops(odd), end - Integer.BYTES * words);
        }
        if (words > odd) {
            int first = end - Integer.BYTES * (words - odd);
            put(nops(Packet.MAX_WORDS), first);
            repeat(first, Integer.BYTES * Packet.MAX_WORDS, end);
        }
    }

    private static Packet nops(int count) {
        return Packet.of(Collections.nCopies(count, PacketArranger.nop()), false, false);
    }

    /** Fills a range with copies of its first bytes. */
    private void repeat(int start, int length, int end) {
        for (int done = length; done < end - start; done *= 2) {
            System.arraycopy(contents, start, contents, start + done, Math.min(done, end - start - done));
        }
    }

    private void datum(Fragment.Datum datum, int offset) {
        Value value = evaluator.evaluate(datum.value());
        Label from = value.minus();
        int bits = Byte.SIZE * datum.size();
        if (value.isConstant()) {
            if (bits < Long.SIZE && value.constant() >> bits != 0 && value.constant() >> (bits - 1) != -1) {
                throw source.error(datum.place(), value.constant() + " does not fit in " + bits + " bits");
            }
            put(value.constant(), offset, datum.size());
        } else if (from != null && section.equals(from.section)) {
            Value relative = new Value(value.plus(), null, value.constant() + offset - from.offset, "", value.alias());
            relocate(RelocationNames.ofData("PCREL", datum.size()), relative, offset, offset, datum.place());
        } else {
            relocate(RelocationNames.ofData(value.modifier(), datum.size()), value, offset, offset, datum.place());
        }
    }

    private void code(Code code) {
        if (code.offset % Integer.BYTES != 0) {
            throw source.error(code.place(), "this packet is not aligned; put .p2align 2 before it");
        }
        List<PacketInstruction> instructions = new ArrayList<>();
        int word = code.offset;
        for (MatchedForm member : code.packed.members()) {
            PacketInstruction instruction = member.instruction();
            word += instruction.isExtended() ? Integer.BYTES : 0;
            for (Open open : member.open()) {
                instruction = resolve(instruction, open, code.offset, word);
            }
            instructions.add(instruction);
            word += Integer.BYTES;
        }
        Packet packet = code.packed.packet();
        put(Packet.of(instructions, packet.endsLoop0(), packet.endsLoop1()), code.offset);
        lines.add(new SourceLine(code.offset, source.locate(code.place())));
    }

    /** Gives an operand its value, or else a relocation. */
    private PacketInstruction resolve(PacketInstruction instruction, Open open, int packet, int word) {
        Operand operand = open.operand();
        AsmToken place = open.expression().place();
        Value value = evaluator.evaluate(open.expression());
        boolean isBranch = operand.kind() == Operand.Kind.PC_RELATIVE;
        boolean isExtended = instruction.isExtended() && operand.field().extendable();
        OptionalInt known = value.isConstant() || isBranch || value.modifier().equals("PCREL")
                ? Relaxation.distance(value, section, packet)
                : OptionalInt.empty();
        if (known.isEmpty()) {
            if (isExtended) {
                relocate(
                        RelocationNames.ofExtender(value.modifier(), operand),
                        value,
                        word - Integer.BYTES,
                        packet,
                        place);
            }
            relocate(RelocationNames.ofInstruction(value.modifier(), instruction, operand), value, word, packet, place);
            return instruction;
        } else if (!FormMatcher.isWord(value.constant())
                || !(isExtended || operand.field().holds(known.getAsInt()))) {
            throw source.error(
                    place,
                    isBranch
                            ? "this target is " + known.getAsInt()
                                    + " bytes away, and the packet has no room to reach it"
                            : FormMatcher.limits(operand, instruction.form()));
        }
        return instruction.with(operand, known.getAsInt());
    }

    /** A relative value counts from {@code origin}, where the linker counts from the patched word. */
    private void relocate(Optional<RelocationType> found, Value value, int offset, int origin, AsmToken place) {
        Label label = value.alias() != null ? value.alias() : value.plus();
        if (label == null || value.minus() != null) {
            throw source.error(place, "this difference is not within one section");
        }
        RelocationType type = found.orElseThrow(() -> source.error(
                place, "'" + label.name + "' is not a constant, and no relocation can put its address here"));
        int addend = (int) (value.constant() - evaluator.offsetOf(label))
                + (type.base() == RelocationType.Base.PC_RELATIVE ? offset - origin : 0);
        SectionDraft home = label.section;
        if (home != null && needsNoSymbol(label, home, value)) {
            relocations.add(new Relocation(offset, type, symbols.indexOf(home), addend + label.offset));
            return;
        }
        int symbol = symbols.indexOf(label);
        if (type.isThreadLocal()) {
            symbols.markThreadLocal(symbol);
        }
        relocations.add(new Relocation(offset, type, symbol, addend));
    }

    /**
     * Whether a label is better reached from the start of its section. A debugger would take a symbol in code for a
     * function, and its own sections have labels by the thousand.
     */
    private static boolean needsNoSymbol(Label label, SectionDraft home, Value value) {
        return label.isTemporary()
                && (home.has(Section.EXECUTE) || !home.has(Section.ALLOCATE))
                && (value.modifier().isEmpty() || value.modifier().equals("PCREL"))
                && !(home.has(Section.MERGE) && value.constant() != 0);
    }

    private void put(Packet packet, int offset) {
        int[] words = Encoder.encode(packet);
        for (int i = 0; i < words.length; i++) {
            put(words[i], offset + Integer.BYTES * i, Integer.BYTES);
        }
    }

    private void put(long value, int offset, int size) {
        for (int i = 0; i < size; i++) {
            contents[offset + i] = (byte) (value >> (Byte.SIZE * i));
        }
    }
}
