package hvx.sim.verify.contract;

import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import java.util.Optional;

/** An instruction of IR, or a packet of machine code. Equal places are the same place. */
public interface CodeLocation {
    String where();

    /** Where it is and what stands there. */
    default String describe() {
        return where();
    }

    /** The type of what it stores, if it has one. */
    default Optional<Type> storedType() {
        return Optional.empty();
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
                    .replaceAll("\\p{Cc}", " ");
            return where() + ": " + (line.length() > QUOTE_WIDTH ? line.substring(0, QUOTE_WIDTH) + "..." : line);
        }

        @Override
        public String where() {
            return instruction.block().function().locate(instruction).toString();
        }

        @Override
        public Optional<Type> storedType() {
            return instruction.is(Opcode.STORE) || instruction.calls(Intrinsic.MASKED_STORE)
                    ? Optional.of(instruction.operand(0).type())
                    : Optional.empty();
        }
    }
}
