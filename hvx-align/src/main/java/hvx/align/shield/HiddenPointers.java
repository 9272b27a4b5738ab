package hvx.align.shield;

import hvx.align.address.Span;
import hvx.core.analysis.Indexing;
import hvx.core.api.Target;
import hvx.core.emit.Fences;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Passes the pointer of each wide load and store through an intrinsic that gives it back and makes no code. LLVM's
 * aligner then finds no two accesses at a known distance, and so takes none.
 *
 * <ul>
 *   <li>An access of the input's own bytes is <i>laundered</i>. Alias analysis sees through that, so {@code llc}
 *       schedules as well as without it.
 *   <li>Any other is of a block, and is <i>annotated</i>, which hides its object too. A block may reach past its
 *       object, which is undefined in IR, and LLVM 22 takes {@code llvm.ptrmask} for an offset of 0.
 * </ul>
 */
final class HiddenPointers {

    private static final Constant NULL = new Constant.Zero(Type.PTR);

    /** A pointer without its constant offsets, and the basic block in which it is used. */
    private record Base(Value pointer, Block block) {}

    private record Bytes(Base base, Span span) {}

    private final Function function;
    private final ShortLoads shortLoads;
    private final MutableListMultimap<Base, Span> ofInput = Multimaps.mutable.list.empty();

    HiddenPointers(Function function) {
        this.function = function;
        this.shortLoads = new ShortLoads(function);
    }

    /** To be called before any pass runs. */
    void noteInput(boolean isShielded) {
        for (Instruction access : wideAccesses()) {
            if (!isShielded || reveal(access) != Intrinsic.PTR_ANNOTATION) {
                Bytes bytes = bytesOf(access);
                ofInput.put(bytes.base(), bytes.span());
            }
        }
    }

    void reveal() {
        wideAccesses().each(HiddenPointers::reveal);
        for (Instruction annotation : function.instructions().select(HiddenPointers::isAnnotation)) {
            annotation.replaceUsesWith(annotation.operand(0));
            annotation.erase();
        }
    }

    void hide(Target target) {
        SetIterable<Instruction> atRisk = shortLoads.atRisk(function, target);
        for (Instruction access : wideAccesses()) {
            Detail.Memory stated = access.detail(Detail.Memory.class);
            long size = Layout.storeSize(access.accessedType());
            int trusted = access.accessedType() instanceof Type.Vector
                    ? Layout.trustedAlignment(stated.alignment(), size, target.vectorBytes())
                    : stated.alignment();
            // LLVM would trust it for a lane that it loads by itself.
            access.setDetail(new Detail.Memory(trusted, stated.update(), stated.ordering()));
            Bytes bytes = bytesOf(access);
            boolean isBlock = trusted >= target.vectorBytes()
                    && !isInputs(bytes)
                    && !annotateSources(bytes.base().pointer());
            if (isBlock && atRisk.contains(access) && ShortLoads.hideSize(access, target)) {
                continue;
            }
            access.setOperand(pointerIndex(access), covered(pointer(access), isBlock, Builder.before(access)));
        }
    }

    /**
     * For a stream's pointer, which moves as an integer: annotates it once, ahead of the loop, since {@code llc} packs
     * the loop worse with annotations in it. Returns whether it was such a pointer.
     */
    private static boolean annotateSources(Value pointer) {
        if (!(pointer instanceof Instruction cast && cast.is(Opcode.INTTOPTR))) {
            return false;
        }
        MutableList<Instruction> sources = Lists.mutable.empty();
        MutableSet<Value> seen = Sets.mutable.empty();
        Deque<Value> pending = new ArrayDeque<>(cast.operands());
        while (!pending.isEmpty()) {
            if (!(pending.pop() instanceof Instruction step)) {
                return false;
            } else if (!seen.add(step)) {
                continue;
            }
            if (step.is(Opcode.PTRTOINT)) {
                sources.add(step);
            } else if (step.is(Opcode.PHI)) {
                pending.addAll(step.operands());
            } else if (Fences.isFence(step) || (step.is(Opcode.ADD) && step.operand(1) instanceof Constant.Int)) {
                pending.add(step.operand(0));
            } else {
                return false;
            }
        }
        sources.reject(source -> isAnnotation(source.operand(0)))
                .each(source -> source.setOperand(0, covered(source.operand(0), true, Builder.before(source))));
        return true;
    }

    private static boolean isAnnotation(Value value) {
        return value instanceof Instruction call
                && call.calls(Intrinsic.PTR_ANNOTATION)
                && call.operand(1).equals(NULL);
    }

    private static Value covered(Value pointer, boolean isBlock, Builder ir) {

        return isBlock
                ? ir.call(Intrinsic.PTR_ANNOTATION, pointer.type(), pointer, NULL, NULL, Constant.i32(0), NULL)
                : ir.call(Intrinsic.LAUNDER_INVARIANT_GROUP, pointer.type(), pointer);
    }

    /** Returns the intrinsic that it took out, if any. */
    private static Intrinsic reveal(Instruction access) {
        if (!(pointer(access) instanceof Instruction cover)
                || access.attachment("invariant.group").isPresent()) {
            return Intrinsic.NONE;
        }
        Intrinsic taken = cover.intrinsic();
        if (taken != Intrinsic.LAUNDER_INVARIANT_GROUP && !isAnnotation(cover)) {
            return Intrinsic.NONE;
        }
        access.setOperand(pointerIndex(access), cover.operand(0));
        if (!cover.isUsed()) {
            cover.erase();
        }
        return taken;
    }

    private boolean isInputs(Bytes bytes) {
        return !(bytes.base().pointer() instanceof Instruction call && call.calls(Intrinsic.PTRMASK))
                && ofInput.get(bytes.base()).anySatisfy(span -> span.contains(bytes.span()));
    }

    /** Of any type, since the optimizer may give an access the type that its value is cast to. */
    private ListIterable<Instruction> wideAccesses() {
        return function.instructions()
                .select(each -> (each.is(Opcode.LOAD) || each.is(Opcode.STORE))
                        && Layout.storeSize(each.accessedType()) > Long.BYTES);
    }

    private static Bytes bytesOf(Instruction access) {
        Value pointer = pointer(access);
        long offset = 0;
        // Unreachable code may hold a getelementptr of itself.
        while (pointer instanceof Instruction step
                && step.is(Opcode.GETELEMENTPTR)
                && !(step.operand(0) instanceof Instruction base && base.id() >= step.id())
                && step.operands().drop(1).allSatisfy(Constant.Int.class::isInstance)) {
            offset += Indexing.addends(step.detail(), step.operands())
                    .drop(1)
                    .sumOfLong(addend -> ((Constant.Int) addend.value()).value() * addend.scale());
            pointer = step.operand(0);
        }
        return new Bytes(
                new Base(pointer, access.block()), new Span(0, Layout.storeSize(access.accessedType())).plus(offset));
    }

    private static Value pointer(Instruction access) {
        return access.operand(pointerIndex(access));
    }

    private static int pointerIndex(Instruction access) {
        return access.is(Opcode.STORE) ? 1 : 0;
    }
}
