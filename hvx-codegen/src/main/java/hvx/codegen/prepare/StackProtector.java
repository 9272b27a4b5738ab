package hvx.codegen.prepare;

import hvx.core.ir.Attributes;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.IrModule;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.transform.Edges;
import hvx.core.transform.Offsets;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;

/**
 * Copies {@code __stack_chk_guard} into the frame, and calls {@code __stack_chk_fail} if the copy has changed when the
 * function returns. LLVM's language reference says which functions {@code ssp}, {@code sspstrong} and {@code sspreq} protect.
 */
public final class StackProtector {
    /** Marks the alloca of the copy, which the frame puts above every other. */
    public static final String CANARY = "hvx.canary";

    private static final String GUARD = "__stack_chk_guard";
    private static final int WORD = Integer.BYTES;

    private StackProtector() {}

    public static void run(IrModule module) {
        module.definitions().select(StackProtector::isWanted).each(StackProtector::protect);
    }

    private static boolean isWanted(Function function) {
        Attributes attributes = function.attributes();
        if (attributes.has("naked") || function.linkage().hasAny("available_externally")) {
            return false;
        }
        MutableList<Instruction> allocas = function.instructions().select(each -> each.is(Opcode.ALLOCA));
        long bufferBytes = attributes
                .value("stack-protector-buffer-size")
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .orElse((long) Long.BYTES);
        return attributes.has("sspreq")
                || (attributes.has("sspstrong") && allocas.anySatisfy(StackProtector::mayOverflow))
                || (attributes.has("ssp") && allocas.anySatisfy(alloca -> isBuffer(alloca, bufferBytes)));
    }

    private static boolean isBuffer(Instruction alloca, long leastBytes) {
        if (hasCount(alloca)) {
            return !(alloca.operand(0) instanceof Constant.Int count) || count.unsigned() >= leastBytes;
        }
        return arraysIn(allocated(alloca))
                .anySatisfy(array -> array.element().equals(Type.I8) && Layout.allocationSize(array) >= leastBytes);
    }

    private static boolean mayOverflow(Instruction alloca) {
        return hasCount(alloca)
                || arraysIn(allocated(alloca)).notEmpty()
                || escapes(alloca, Layout.allocationSize(allocated(alloca)));
    }

    /** Whether anything but a load or a store within these bytes may use the pointer. */
    private static boolean escapes(Local pointer, long bytes) {
        return pointer.users().anySatisfy(user -> switch (user.opcode()) {
            case LOAD, STORE ->
                (user.is(Opcode.STORE) && user.operand(0).equals(pointer))
                        || Layout.storeSize(user.accessedType()) > bytes;
            case GETELEMENTPTR -> {
                Offsets.Split split = Offsets.split(user);
                yield split.base().equals(user) || split.bytes() < 0 || escapes(user, bytes - split.bytes());
            }
            default -> !user.has(IntrinsicTrait.LIFETIME);
        });
    }

    private static MutableList<Type.Array> arraysIn(Type type) {
        Type shape = type instanceof Type.Named named ? named.body() : type;
        if (shape instanceof Type.Array array) {
            return Lists.mutable.of(array);
        }
        return shape instanceof Type.Struct struct
                ? struct.fields().flatCollect(StackProtector::arraysIn, Lists.mutable.empty())
                : Lists.mutable.empty();
    }

    private static boolean hasCount(Instruction alloca) {
        return alloca.operandCount() > 0 && !(alloca.operand(0) instanceof Constant.Int count && count.value() == 1);
    }

    private static Type allocated(Instruction alloca) {
        return alloca.detail(Detail.Allocation.class).allocated();
    }

    private static void protect(Function function) {
        Global guard = guardOf(function.module());
        Instruction canary = Builder.before(function.entry().terminator()).allocate(Type.I32, WORD);
        canary.setAttachments(Lists.immutable.of(new Instruction.Attachment(CANARY, "!{}")));
        Builder ir = Builder.after(canary);
        kept(ir.store(kept(ir.load(Type.I32, guard, WORD)), canary, WORD));
        for (Instruction exit : function.instructions().select(each -> each.is(Opcode.RET))) {
            Instruction last = exit.previous();
            boolean mustBeLast = last != null
                    && last.detail() instanceof Detail.Call call
                    && call.tail().equals("musttail");
            check(last != null && mustBeLast ? last : exit, canary, guard);
        }
    }

    private static void check(Instruction exit, Instruction canary, Global guard) {
        Block before = exit.block();
        Edges.splitBefore(exit);
        Block failure = new Block(before.function(), "");
        before.function().append(failure);
        Builder ir = Builder.atEndOf(before, exit);
        ir.branch(
                ir.compare(
                        Detail.Comparison.EQ,
                        kept(ir.load(Type.I32, canary, WORD)),
                        kept(ir.load(Type.I32, guard, WORD))),
                exit.block(),
                failure);
        Builder failing = Builder.atEndOf(failure, exit);
        failing.call("__stack_chk_fail", Type.Special.VOID);
        failing.emit(Opcode.UNREACHABLE, Type.Special.VOID, Detail.NONE);
    }

    private static Global guardOf(IrModule module) {
        return module.global(GUARD).orElseGet(() -> {
            Global guard = new GlobalVariable(GUARD, Type.PTR, GlobalVariable.Kind.VARIABLE, Type.I32, WORD);
            module.add(guard);
            return guard;
        });
    }

    /** No valid program changes either word, so a pass could otherwise prove the check away. */
    private static Instruction kept(Instruction access) {
        access.setFlags(Sets.immutable.of(Flag.VOLATILE));
        return access;
    }
}
