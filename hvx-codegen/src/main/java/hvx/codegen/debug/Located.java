package hvx.codegen.debug;

import hvx.codegen.mir.Reg;
import hvx.core.ir.DebugNode;
import hvx.core.ir.Layout;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A piece of a variable whose operands have all been found, and the DWARF expression for it (DWARF 5, 2.6).
 *
 * @param operands for each, its parts from the low bytes up
 */
record Located(Binding.Fragment fragment, Binding binding, List<List<Whereabouts>> operands) {
    private static final String ARGUMENT = "DW_OP_LLVM_arg";
    private static final String CONVERT = "DW_OP_LLVM_convert";

    /** The expression for a whole variable, from pieces that are in order and apart. Empty if none can be described. */
    static Optional<DebugBytes> describe(List<Located> pieces) {
        DebugBytes out = new DebugBytes();
        long reached = 0;
        for (Located piece : pieces) {
            List<DebugBytes> parts = piece.parts();
            long size = piece.fragment.size();
            if (parts.size() == 1 && size == 0) {
                return Optional.of(parts.get(0));
            } else if (!parts.isEmpty() && (piece.fragment.offset() | size) % Byte.SIZE == 0) {
                long each = parts.size() == 1 ? size : piece.bits(0) / parts.size();
                if (piece.fragment.offset() > reached) {
                    endPiece(out, piece.fragment.offset() - reached);
                }
                parts.forEach(part -> endPiece(out.add(part), each));
                reached = piece.fragment.offset() + each * parts.size();
            }
        }
        return Optional.of(out).filter(all -> all.size() > 0);
    }

    private static void endPiece(DebugBytes out, long bits) {
        out.code("DW_OP_piece").unsigned(bits / Byte.SIZE);
    }

    /** The simple locations that make it up, or none if DWARF cannot say it. */
    private List<DebugBytes> parts() {
        if (binding.isAddress()
                || !binding.operations().isEmpty()
                || operands.size() != 1
                || bits(0) % Byte.SIZE != 0) {
            return computed().map(binding.isAddress() ? out -> out : Located::asValue).stream()
                    .toList();
        }
        return operands.get(0).stream().map(this::plain).toList();
    }

    private DebugBytes plain(Whereabouts part) {
        DebugBytes out = new DebugBytes();
        if (part instanceof Whereabouts.InRegister in) {
            return out.code("DW_OP_regx").unsigned(numberOf(in.reg()));
        } else if (part instanceof Whereabouts.InMemory in) {
            return push(out, in.address());
        } else if (part instanceof Whereabouts.Known known) {
            int size = (int) (bits(0) / Byte.SIZE);
            out.code("DW_OP_implicit_value").unsigned(size);
            IntStream.range(0, size)
                    .forEach(at ->
                            out.bytes(known.bits().shiftRight(Byte.SIZE * at).intValue()));
            return out;
        }
        return asValue(push(out, part));
    }

    private static DebugBytes asValue(DebugBytes out) {
        return out.code("DW_OP_stack_value");
    }

    /** DWARF computes in words, so nothing wider takes part. */
    private Optional<DebugBytes> computed() {
        List<String> words = binding.operations();
        DebugBytes out = new DebugBytes();
        boolean isSound = !operands.isEmpty()
                && (words.contains(ARGUMENT)
                        || pushOperand(out, 0, words.isEmpty() || words.get(0).equals(CONVERT)));
        for (int at = 0; isSound && at < words.size(); at++) {
            String word = words.get(at);
            long number = DebugNode.number(words, at + 1);
            int low = (int) number;

            switch (word) {
                case ARGUMENT ->
                    isSound = pushOperand(
                            out,
                            low,
                            words.lastIndexOf(CONVERT) > at + 1
                                    && words.get(at + 2).equals(CONVERT));
                case CONVERT ->
                    isSound = extend(
                            out,
                            number,
                            at + 2 < words.size() && words.get(at + 2).equals("DW_ATE_signed"));
                case "DW_OP_constu", "DW_OP_consts" -> out.code("DW_OP_consts").signed(low);
                case "DW_OP_plus_uconst", "DW_OP_deref_size" -> out.code(word).unsigned(Integer.toUnsignedLong(low));
                default -> {
                    // Any other word is the operand of the one before.
                    if (word.startsWith("DW_OP_")) {
                        if (!Dwarf.has(word)) {
                            return Optional.empty();
                        }
                        out.code(word);
                    }
                }
            }
        }
        return isSound ? Optional.of(out) : Optional.empty();
    }

    /** A register has anything above a narrow value, which only an extension may meet. */
    private boolean pushOperand(DebugBytes out, int index, boolean isExtended) {
        if (index < 0 || index >= operands.size() || (bits(index) != Integer.SIZE && !isExtended)) {
            return false;
        }
        push(out, operands.get(index).get(0));
        return extend(out, bits(index), false);
    }

    private static boolean extend(DebugBytes out, long bits, boolean isSigned) {
        if (bits > 0 && bits < Integer.SIZE) {
            out.code("DW_OP_constu").unsigned(Integer.SIZE - bits).code("DW_OP_shl");
            out.code("DW_OP_constu").unsigned(0xffffffffL).code("DW_OP_and");
            out.code("DW_OP_constu").unsigned(Integer.SIZE - bits).code(isSigned ? "DW_OP_shra" : "DW_OP_shr");
        }
        return bits <= Integer.SIZE;
    }

    private static DebugBytes push(DebugBytes out, Whereabouts value) {
        if (value instanceof Whereabouts.InRegister in) {
            return push(out, new Whereabouts.FrameAddress(in.reg(), 0));
        } else if (value instanceof Whereabouts.InMemory in) {
            return push(out, in.address()).code("DW_OP_deref");
        } else if (value instanceof Whereabouts.FrameAddress address) {
            Reg base = address.base();
            return (base == null
                            ? out.code("DW_OP_fbreg")
                            : out.code("DW_OP_bregx").unsigned(numberOf(base)))
                    .signed(address.offset());
        }
        return value instanceof Whereabouts.SymbolAddress symbol
                ? out.code("DW_OP_addr").word(symbol.name())
                : out.code("DW_OP_consts")
                        .signed(((Whereabouts.Known) value).bits().intValue());
    }

    private long bits(int operand) {
        return Layout.bits(binding.operands().get(operand).type());
    }

    private static int numberOf(Reg reg) {
        return reg.register().dwarfNumber().orElseThrow();
    }
}
