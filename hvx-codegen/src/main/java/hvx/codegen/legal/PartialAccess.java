package hvx.codegen.legal;

import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.LoopFacts;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;

/**
 * A load or store of a part of what another one touches.
 *
 * @param alignment what may be trusted of the whole access's address
 */
public record PartialAccess(Instruction whole, Value pointer, int alignment, Builder ir) {
    private static final ImmutableSet<String> STILL_TRUE = Sets.immutable.of(
            "dbg",
            "tbaa",
            "alias.scope",
            "noalias",
            "nontemporal",
            "invariant.load",
            "llvm.access.group",
            LoopFacts.KIND);

    public static PartialAccess of(Instruction access, Legalization job) {
        boolean isStore = access.is(Opcode.STORE);
        Type type = isStore ? access.operand(0).type() : access.type();
        int stated = access.detail(Detail.Memory.class).alignment();
        return new PartialAccess(
                access, access.operand(isStore ? 1 : 0), trusted(stated, type, job), Builder.before(access));
    }

    static int trusted(int stated, Type type, Legalization job) {
        return type instanceof Type.Vector
                ? Layout.trustedAlignment(stated, Layout.storeSize(type), job.vectorBytes())
                : stated;
    }

    public int alignmentAt(int offset) {
        return Integer.lowestOneBit(alignment | offset);
    }

    public Instruction load(Type type, int offset) {
        return inherit(ir.load(type, ir.offset(pointer, offset), alignmentAt(offset)));
    }

    public Instruction store(Value value, int offset) {
        return inherit(ir.store(value, ir.offset(pointer, offset), alignmentAt(offset)));
    }

    private Instruction inherit(Instruction part) {
        part.setFlags(whole.flags());
        part.setDetail(new Detail.Memory(
                part.detail(Detail.Memory.class).alignment(),
                Detail.Update.NONE,
                whole.detail(Detail.Memory.class).ordering()));
        part.setAttachments(whole.attachments().select(attachment -> STILL_TRUE.contains(attachment.kind())));
        return part;
    }
}
