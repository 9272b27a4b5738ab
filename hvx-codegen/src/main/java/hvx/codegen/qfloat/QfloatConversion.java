package hvx.codegen.qfloat;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Target;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.LaneType;
import hvx.core.isa.Operand;
import hvx.core.isa.QfloatForms;
import hvx.core.transform.DeadCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Has qfloats travel as IEEE floats, and switches their readers to the forms that take those.
 *
 * <pre>
 * %p = vmpy.qf32.sf(%a, %b)        %p = vconv.sf.qf32(vmpy.qf32.sf(%a, %b))
 * %r = vror(%p, 64)                %r = vror(%p, 64)
 * %s = vadd.qf32.mix(%r, %c)       %s = vadd.sf(%r, %c)
 * </pre>
 *
 * What can take nothing but a qfloat, such as a callee, gets one made anew just before it.
 */
final class QfloatConversion {
    private final QfloatFlow flow;
    private final Target target;
    private final Map<QfloatFormat, Set<Local>> travelling = new EnumMap<>(QfloatFormat.class);
    private final Map<QfloatFormat, Twins> floats = new EnumMap<>(QfloatFormat.class);
    private final MutableList<Runnable> replacements = Lists.mutable.empty();

    private QfloatConversion(Function function, Target target) {
        this.flow = new QfloatFlow(function, target.vectorBytes());
        this.target = target;
    }

    /** Converts each qfloat just before the first permute or local variable on its way to a reader. */
    static void beforeMoves(Function function, Target target) {
        QfloatConversion conversion = new QfloatConversion(function, target);
        QfloatFlow flow = conversion.flow;
        for (QfloatFormat format : QfloatFormat.values()) {
            Set<Local> whole = flow.reach(flow.sources(format), flow::isCopy);
            Set<Local> all = flow.reach(whole, user -> true);
            Set<Local> moved = flow.reach(Lists.mutable.withAll(all).reject(whole::contains), user -> true);
            conversion.travelling.put(format, moved);
            conversion.floats.put(
                    format, new Twins(flow, moved, (value, user) -> format.toIeee(value, HvxOps.before(user, target))));
        }
        conversion.run(user -> true, false);
    }

    /** Converts the qfloats that these instructions take where they are made, so that they may be copied and spilled. */
    static void atSources(Function function, Target target, Predicate<Instruction> users) {
        QfloatConversion conversion = new QfloatConversion(function, target);
        QfloatFlow flow = conversion.flow;
        for (QfloatFormat format : QfloatFormat.values()) {
            Set<Local> all = flow.reach(flow.sources(format), flow::moves);
            Map<Value, Value> converted = new HashMap<>();
            conversion.travelling.put(format, all);
            conversion.floats.put(
                    format,
                    new Twins(
                            flow,
                            all,
                            (value, user) -> converted.computeIfAbsent(
                                    value, source -> format.toIeee(source, conversion.after(source, user)))));
        }
        conversion.run(users, true);
    }

    private HvxOps after(Value source, Instruction user) {
        if (source instanceof Instruction made) {
            return new HvxOps(made.is(Opcode.INVOKE) ? Builder.before(user) : Builder.after(made), target);
        }
        return HvxOps.before(requireNonNull(flow.function().entry().first()), target);
    }

    private void run(Predicate<Instruction> users, boolean mayRemake) {
        for (Instruction user : flow.function().instructions().select(users::test)) {
            if (user.is(Opcode.RET) || (user.is(Opcode.CALL) && !user.callsIntrinsic())) {
                handOver(user);
            }
            QfloatFormat.formOf(user)
                    .filter(form -> readsTravelling(user, form))
                    .ifPresent(form -> {
                        if (mayRemake && readsOnlyNormalized(user, form)) {
                            remakeOperands(user);
                        } else {
                            rewrite(user, form);
                        }
                    });
        }
        // Replacing waits until here, so that a value has one name while it is being followed.
        floats.values().forEach(Twins::finish);
        replacements.each(Runnable::run);
        DeadCode.eraseFrom(flow.function());
        floats.values().forEach(Twins::eraseUnread);
        DeadCode.eraseFrom(flow.function());
    }

    private boolean readsTravelling(Instruction user, Form form) {
        return qfloatOperands(form)
                .anySatisfy(index -> travels(
                        user.operand(index), QfloatFormat.of(form.arguments().get(index))));
    }

    private boolean travels(Value value, QfloatFormat format) {
        return value instanceof Local local
                && requireNonNull(travelling.get(format)).contains(local);
    }

    private static ListIterable<Integer> qfloatOperands(Form form) {
        return Lists.mutable
                .withAll(form.arguments())
                .select(operand -> operand.lanes().isQfloat())
                .collect(form.arguments()::indexOf);
    }

    private void handOver(Instruction user) {
        user.operands().forEachWithIndex((operand, index) -> formatOf(operand, flow)
                .filter(format -> travels(operand, format))
                .ifPresent(format -> restore(user, index, format)));
    }

    private void restore(Instruction user, int index, QfloatFormat format) {
        user.setOperand(index, format.fromIeee(ieee(user, index, format), HvxOps.before(user, target)));
    }

    private void rewrite(Instruction user, Form form) {
        Optional<HexagonOp> onFloats = QfloatForms.withIeeeArguments(form);
        Operand first = form.arguments().get(0);
        LaneType result = form.results().get(0).lanes();
        if (onFloats.isPresent()) {
            ListIterable<Value> arguments = Lists.immutable
                    .withAll(form.arguments())
                    .collectWithIndex((operand, index) -> operand.lanes().isQfloat()
                            ? ieee(user, index, QfloatFormat.of(operand))
                            : user.operand(index));
            Value same = HvxOps.before(user, target).op(onFloats.get(), arguments.toArray(new Value[0]));
            replacements.add(() -> user.replaceUsesWith(same));
        } else if (result.kind() == LaneType.Kind.IEEE
                && result.bits() == first.lanes().bits()) {
            Value converted = ieee(user, 0, QfloatFormat.of(first));
            replacements.add(() -> user.replaceUsesWith(converted));
        } else {
            restore(user, 0, QfloatFormat.of(first));
        }
    }

    private Value ieee(Instruction user, int index, QfloatFormat format) {
        return requireNonNull(floats.get(format)).of(user.operand(index), user);
    }

    private static boolean readsOnlyNormalized(Instruction user, Form form) {
        return qfloatOperands(form).allSatisfy(index -> isNormalizing(user.operand(index)));
    }

    /** A normalised subnormal, and the zero that makes one, have exponents that IEEE lacks. So they are made again. */
    private static boolean isNormalizing(Value value) {
        return value instanceof Instruction made
                && (made.calls(HexagonOp.V6_vconv_qf32_sf)
                        || (made.calls(HexagonOp.V6_vmpy_qf32_sf)
                                && made.arguments().anySatisfy(QfloatFlow::isZero))
                        || (made.calls(HexagonOp.V6_vadd_qf32_mix)
                                && made.operand(0) instanceof Instruction zero
                                && zero.calls(HexagonOp.V6_vmpy_qf32_sf)
                                && isNormalizing(zero)));
    }

    private static void remakeOperands(Instruction user) {
        for (int index : qfloatOperands(QfloatFormat.formOf(user).orElseThrow())) {
            Instruction made = (Instruction) user.operand(index);
            Instruction again = Builder.before(user).copy(made, made.operands());
            remakeOperands(again);
            user.setOperand(index, again);
        }
    }

    /** Only where all that can reach the value, zeros aside, are qfloat results in that format. Other bits must stay. */
    static Optional<QfloatFormat> formatOf(Value value, QfloatFlow flow) {
        Set<Optional<QfloatFormat>> formats = new HashSet<>();
        Set<Value> seen = new HashSet<>(Set.of(value));
        Deque<Value> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            Value source = pending.remove();
            if (source instanceof Instruction made && flow.isCopy(made)) {
                made.operands()
                        .selectWithIndex((operand, index) -> flow.carries(made, index) && seen.add(operand))
                        .each(pending::add);
            } else if (!QfloatFlow.isZero(source)) {
                formats.add(QfloatFormat.ofResult(source));
            }
        }
        return formats.size() == 1 ? formats.iterator().next() : Optional.empty();
    }
}
