package hvx.codegen.mir;

import hvx.core.isa.Form;
import hvx.core.isa.FormKey;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Variant;

/** The rows of the instruction table that have a role in the machine IR. */
public final class Forms {
    public static final Form NOP = HexagonOp.nop.form();
    static final Form MOVE = HexagonOp.A2_tfr.form();
    public static final Form MOVE_IMMEDIATE = HexagonOp.A2_tfrsi.form();
    public static final Form ADD_IMMEDIATE = HexagonOp.A2_addi.form();
    static final Form COMBINE = HexagonOp.A2_combinew.form();
    static final Form VECTOR_MOVE = HexagonOp.V6_vassign.form();
    static final Form VECTOR_COMBINE = HexagonOp.V6_vcombine.form();
    static final Form PREDICATE_OR = HexagonOp.C2_or.form();
    static final Form VECTOR_PREDICATE_OR = HexagonOp.V6_pred_or.form();
    public static final Form JUMP = HexagonOp.jump.form();
    public static final Form JUMP_REGISTER = JUMP.key().with(Variant.INDIRECT).form();
    public static final Form CALL = HexagonOp.call.form();
    static final Form JUMP_IF = JUMP.key().with(Variant.PREDICATED).form();

    private Forms() {}

    /** The load from a register and an offset, and the way to its variants. */
    public static FormKey load(Element element) {
        return HexagonOp.load.key().with(element);
    }

    /** As {@link #load}. */
    public static FormKey store(Element element) {
        return HexagonOp.store.key().with(element);
    }
}
