package hvx.core.asm.dwarf;

import hvx.core.asm.program.Expression.Reference;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.SourceMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How to unwind each function, and the sections that say so: {@code .debug_frame} (DWARF 5, 6.4), and {@code .eh_frame},
 * its variant for exceptions (Linux Standard Base, "Exception Frames").
 */
final class FrameTable implements Program.Table {
    static final String FOR_EXCEPTIONS = ".eh_frame";
    static final String FOR_DEBUGGERS = ".debug_frame";

    /** The unit of a saved register's offset. */
    static final int DATA_ALIGNMENT = -4;

    static final int DEF_CFA = 0x0c;
    /** In a pointer's encoding. */
    static final int PC_RELATIVE = 0x10;

    private static final int ADVANCE_LOC = 0x40;
    private static final int ADVANCE_LOC1 = 2;
    private static final int FRAME_POINTER = 30;
    private static final int LINK_REGISTER = 31;

    /** An address, and the {@code DW_EH_PE} code of how to store it. */
    record Pointer(int encoding, Reference target) {
        int size() {
            return (encoding & 7) == 0 ? Integer.BYTES : 1 << ((encoding & 7) - 1);
        }

        void write(TableWriter out) {
            if ((encoding & PC_RELATIVE) != 0) {
                out.distanceTo(target, size());
            } else {
                out.datum(target, size());
            }
        }
    }

    /** An instruction to the unwinder, and the packet from which it holds. */
    record Rule(Label address, Consumer<TableWriter> instruction) {}

    /** What lies between {@code .cfi_startproc} and {@code .cfi_endproc}. */
    static final class Frame {
        final Label start;
        /** Whether it starts with no rule, and not with the frame's address in {@code fp}. */
        final boolean isSimple;

        final List<Rule> rules = new ArrayList<>();
        Label end;
        Optional<Pointer> personality = Optional.empty();
        Optional<Pointer> languageData = Optional.empty();
        boolean isSignal;
        int returnColumn = LINK_REGISTER;

        Frame(Label start, boolean isSimple) {
            this.start = start;
            this.end = start;
            this.isSimple = isSimple;
        }

        /** Frames that agree in this share a common entry. */
        private String kind(boolean isForExceptions) {
            String handling =
                    personality.map(pointer -> pointer.target.label().name).orElse("")
                            + '\0'
                            + encodingOf(personality)
                            + encodingOf(languageData)
                            + isSignal;
            return (isForExceptions ? handling : "") + isSimple + returnColumn;
        }

        private static char encodingOf(Optional<Pointer> pointer) {
            return (char) (pointer.isPresent() ? 1 + pointer.get().encoding : 0);
        }
    }

    final List<Frame> frames = new ArrayList<>();
    List<String> sections = List.of(FOR_EXCEPTIONS);

    /** Adds the tables to a program that has been laid out. */
    @Override
    public void write(Program program) {
        frames.sort(Comparator.comparing(frame -> frame.kind(true)));
        for (String name : frames.isEmpty() ? List.<String>of() : sections) {
            AsmToken place = frames.get(0).start.firstMention;
            SectionDraft section = program.section(name, place);
            section.alignment = Math.max(section.alignment, Integer.BYTES);
            new Entries(new TableWriter(section, place), name.equals(FOR_EXCEPTIONS), program.source).write(frames);
        }
    }

    private record Entries(TableWriter out, boolean isForExceptions, SourceMap source) {
        void write(List<Frame> frames) {
            Map<String, Label> commons = new HashMap<>();
            for (Frame frame : frames) {
                Label common = commons.computeIfAbsent(frame.kind(isForExceptions), absent -> {
                    Label start = out.here();
                    entry(() -> common(frame));
                    return start;
                });
                entry(() -> description(frame, common));
            }
        }

        private void entry(Runnable contents) {
            out.withLength(() -> {
                contents.run();
                out.number(0, -out.offset() & (Integer.BYTES - 1));
            });
        }

        private void common(Frame frame) {
            if (isForExceptions) {
                String augmentation = "z" + (frame.personality.isPresent() ? "P" : "")
                        + (frame.languageData.isPresent() ? "L" : "") + (frame.isSignal ? "RS" : "R");
                out.number(0, Integer.BYTES).bytes(1).string(augmentation);
                out.unsigned(Integer.BYTES).signed(DATA_ALIGNMENT).bytes(frame.returnColumn);
                int personalityBytes =
                        frame.personality.map(pointer -> 1 + pointer.size()).orElse(0);
                out.unsigned(personalityBytes + (frame.languageData.isPresent() ? 2L : 1L));
                frame.personality.ifPresent(pointer -> pointer.write(out.bytes(pointer.encoding)));
                frame.languageData.ifPresent(pointer -> out.bytes(pointer.encoding));
                // An absolute address of the code would keep the object out of shared libraries.
                out.bytes(PC_RELATIVE);
            } else {
                out.number(-1, Integer.BYTES).bytes(4).string("").bytes(Integer.BYTES, 0);
                out.unsigned(Integer.BYTES).signed(DATA_ALIGNMENT).unsigned(frame.returnColumn);
            }
            if (!frame.isSimple) {
                out.bytes(DEF_CFA, FRAME_POINTER, 0);
            }
        }

        private void description(Frame frame, Label common) {
            int size = frame.end.offset - frame.start.offset;
            if (isForExceptions) {
                out.number((long) out.offset() - common.offset, Integer.BYTES);
                out.distanceTo(out.reference(frame.start), Integer.BYTES).number(size, Integer.BYTES);
                out.unsigned(frame.languageData.map(Pointer::size).orElse(0));
                frame.languageData.ifPresent(pointer -> pointer.write(out));
            } else {
                out.address(common).address(frame.start).number(size, Integer.BYTES);
            }
            Label last = frame.start;
            for (Rule rule : frame.rules) {
                advance(last, rule.address);
                rule.instruction.accept(out);
                last = rule.address;
            }
        }

        private void advance(Label from, Label to) {
            int words = (to.offset - from.offset) / Integer.BYTES;
            if ((to.offset - from.offset) % Integer.BYTES != 0) {
                throw source.error(to.firstMention, "this is not a whole number of words after '.cfi_startproc'");
            } else if (words >= ADVANCE_LOC) {
                int scale = words <= 0xff ? 0 : words <= 0xffff ? 1 : 2;
                out.bytes(ADVANCE_LOC1 + scale).number(words, 1 << scale);
            } else if (words > 0) {
                out.bytes(ADVANCE_LOC | words);
            }
        }
    }
}
