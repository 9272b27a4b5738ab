package hvx.sim.verify.contract;

import hvx.core.api.Location;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.source.SourceText;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.memory.AccessType;
import java.util.List;
import java.util.Optional;

/** An instruction of IR, or a packet of machine code. Equal places are the same place. */
public interface CodeLocation {
    String where();

    /** Where it is and what stands there. */
    default String describe() {
        return where();
    }

    /** The same, for one of its accesses, since those of a packet may come from several lines. */
    default String describeAccess(AccessType kind, int size) {
        return describe();
    }

    /** The instruction or the packet that it is, or is part of. */
    default CodeLocation whole() {
        return this;
    }

    /** The type of what it stores, if it has one. */
    default Optional<Type> storedType() {
        return Optional.empty();
    }

    /** One access of a packet. */
    record OfAccess(CodeLocation packet, AccessType kind, int size) implements CodeLocation {
        @Override
        public String where() {
            return packet.where();
        }

        @Override
        public String describe() {
            return packet.describeAccess(kind, size);
        }

        @Override
        public CodeLocation whole() {
            return packet;
        }
    }

    record InIr(Instruction instruction) implements CodeLocation {
        private static final int QUOTE_WIDTH = 200;

        @Override
        public String describe() {
            String line = instruction
                    .block()
                    .function()
                    .module()
                    .source()
                    .text()
                    .lines()
                    .skip(Math.max(0, instruction.line() - 1))
                    .findFirst()
                    .orElse("")
                    .strip()
                    .replaceFirst(", !dbg !\\d+", "")
                    .replaceAll("\\p{Cc}", " ");
            String quote = line.length() > QUOTE_WIDTH ? line.substring(0, QUOTE_WIDTH) + "..." : line;
            return Backtrace.of(List.of(instruction)).above(inFile(), inFile() + ": " + quote);
        }

        @Override
        public String where() {
            return SourceText.place(Backtrace.of(List.of(instruction)).line().orElse(inFile()));
        }

        private Location inFile() {
            return instruction.block().function().locate(instruction);
        }

        @Override
        public Optional<Type> storedType() {
            return instruction.is(Opcode.STORE) || instruction.calls(Intrinsic.MASKED_STORE)
                    ? Optional.of(instruction.operand(0).type())
                    : Optional.empty();
        }
    }
}
