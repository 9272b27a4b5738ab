package hvx.core.isa;

import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells the forms of an operation apart, and so finds one form from another: {@code
 * load.key().with(PREDICATED).with(POST_IMMEDIATE).find()}. Only an access has an element and a mode.
 */
public record FormKey(
        HexagonOp op,
        int variants,
        @Nullable Element element,
        @Nullable Mode mode) {
    public boolean is(Variant variant) {
        return (variants & variant.bit()) != 0;
    }

    public FormKey with(Variant variant) {
        return with(variant, true);
    }

    public FormKey with(Variant variant, boolean holds) {
        return new FormKey(op, holds ? variants | variant.bit() : variants & ~variant.bit(), element, mode);
    }

    public FormKey with(Element other) {
        return new FormKey(op, variants, other, mode);
    }

    public FormKey with(Mode other) {
        return new FormKey(op, variants, element, other);
    }

    /** The first such form that is not half of a duplex. */
    public Optional<Form> find() {
        for (Form form : op.forms()) {
            FormKey key = form.key();
            if (key.variants == variants && key.element == element && key.mode == mode) {
                return Optional.of(form);
            }
        }
        return Optional.empty();
    }

    /** The form, which must exist. */
    public Form form() {
        return find().orElseThrow(() -> new IllegalArgumentException("the table has no " + this));
    }

    /** Reads a row's syntax. A look-up reads many rows, so this does without their operands. */
    static FormKey of(HexagonOp op, String syntax) {
        String guard = syntax.startsWith("if (") ? syntax.substring("if (".length(), syntax.indexOf(") ") + 1) : "";
        String test = guard.startsWith("!") ? guard.substring(1) : guard;
        boolean isPredicated = test.startsWith("P") || test.startsWith("p");
        FormKey key = new FormKey(op, 0, null, null)
                .with(Variant.PREDICATED, isPredicated)
                .with(Variant.NEW_PREDICATE, isPredicated && test.contains(".new"))
                .with(Variant.MASKED, test.startsWith("Q"))
                .with(Variant.COMPARING, !test.isEmpty() && !isPredicated && !test.startsWith("Q"))
                .with(Variant.NEGATED, guard.contains("!"))
                .with(Variant.TAKEN, syntax.contains(":t"))
                .with(Variant.INDIRECT, syntax.contains("jumpr") || syntax.contains("callr"))
                .with(Variant.CURRENT, syntax.contains(".cur"))
                .with(Variant.TEMPORARY, syntax.contains(".tmp"))
                .with(Variant.NEW_VALUE, syntax.endsWith(".new"));
        boolean endsInNumber = syntax.lastIndexOf('#') > syntax.lastIndexOf("#r")
                && syntax.lastIndexOf('#') > Math.max(syntax.lastIndexOf('R'), syntax.lastIndexOf(" = "));
        return op.has(Property.ACCESS)
                ? key.accessing(syntax).with(Variant.IMMEDIATE, endsInNumber && op.has(Property.WRITES))
                : key.with(Variant.IMMEDIATE, endsInNumber);
    }

    private FormKey accessing(String syntax) {
        int name = syntax.indexOf("mem");
        int open = syntax.indexOf('(', name);
        Element read = syntax.contains("vmem")
                ? syntax.contains("vmemu") ? Element.UNALIGNED_VECTOR : Element.VECTOR
                : syntax.endsWith(".h") ? Element.HIGH_HALF : element(syntax.substring(name, open));
        return with(read)
                .with(mode(syntax.substring(open + 1, syntax.indexOf(')', open))))
                .with(Variant.NON_TEMPORAL, syntax.contains(":nt"))
                .with(Variant.SYNCHRONIZING, syntax.contains("_aq") || syntax.contains("_rl"))
                .with(Variant.FOUR_BYTES, syntax.startsWith("Rdd") && syntax.contains("bh("));
    }

    private static Element element(String mnemonic) {
        return switch (mnemonic) {
            case "memb" -> Element.BYTE;
            case "memub" -> Element.UNSIGNED_BYTE;
            case "memh" -> Element.HALF;
            case "memuh" -> Element.UNSIGNED_HALF;
            case "membh" -> Element.BYTES_TO_HALVES;
            case "memubh" -> Element.UNSIGNED_BYTES_TO_HALVES;
            case "memb_fifo" -> Element.BYTE_FIFO;
            case "memh_fifo" -> Element.HALF_FIFO;
            default -> mnemonic.startsWith("memw") ? Element.WORD : Element.DOUBLE;
        };
    }

    private static Mode mode(String address) {
        if (address.contains("circ")) {
            return address.contains("#") ? Mode.CIRCULAR_IMMEDIATE : Mode.CIRCULAR_MODIFIER;
        } else if (address.contains("++M")) {
            return address.contains("brev") ? Mode.BIT_REVERSED : Mode.POST_MODIFIER;
        } else if (address.contains("++")) {
            return Mode.POST_IMMEDIATE;
        } else if (address.contains("<<")) {
            return address.contains("##") ? Mode.SCALED : Mode.INDEXED;
        } else if (address.contains("##") && !address.contains("+")) {
            return address.contains("=") ? Mode.ABSOLUTE_SET : Mode.ABSOLUTE;
        }
        return address.startsWith("gp") ? Mode.GLOBAL : Mode.OFFSET;
    }
}
