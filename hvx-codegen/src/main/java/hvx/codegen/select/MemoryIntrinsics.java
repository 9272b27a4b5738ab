package hvx.codegen.select;

import hvx.codegen.mir.Access;
import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Operand;
import hvx.core.transform.Offsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Selects the Hexagon intrinsics that touch memory. */
record MemoryIntrinsics(Selection selection) {
    private static final Pattern BYTE_MASKED =
            Pattern.compile("V6_(?:vS32b_|vmaskedstore)(?<nt>nt)?_?(?<not>n)?q(?:pred_ai)?");
    private static final Pattern PREDICATED =
            Pattern.compile("V6_v(?<way>[LS])32(?<unaligned>U)?b_(?<nt>nt_)?(?<not>n)?pred_(?<mode>ai|pi|ppu)");

    List<Reg> select(Intrinsic intrinsic, Instruction call) {
        String name = intrinsic.name();
        ListIterable<Value> operands = call.operands().take(call.operandCount() - 1);
        Matcher masked = BYTE_MASKED.matcher(name);
        Matcher predicated = PREDICATED.matcher(name);
        if (masked.matches()) {
            storeUnderMask(masked, expect(3, operands));
        } else if (predicated.matches()) {
            return predicated(predicated, expect(predicated.group("way").equals("S") ? 4 : 3, operands));
        } else if (name.startsWith("V6_vgather")) {
            gather(intrinsic.form().orElseThrow(), operands);
        } else if (intrinsic.form().isPresent()) {
            selection.emit(build(intrinsic.form().get(), operands));
        } else if (name.equals("prefetch") || name.equals("Y2_dcfetch")) {
            prefetch(expect(1, operands).getOnly());
        } else {
            return CircularAccesses.handles(name)
                    ? new CircularAccesses(selection).select(name, operands)
                    : system(name, operands);
        }
        return List.of();
    }

    void prefetch(Value pointer) {
        Form form = Forms.of("dcfetch(Rs+#u11:3)");
        Offsets.Split split = Offsets.split(pointer);
        boolean fits = form.operands().get(1).accepts(split.bytes());
        selection.emit(Op.of(form, selection.reg(fits ? split.base() : pointer), Arg.imm(fits ? split.bytes() : 0)));
    }

    private void storeUnderMask(Matcher name, ListIterable<Value> operands) {
        boolean negated = name.group("not") != null;
        Value mask = operands.get(0);
        if (mask instanceof Instruction not && not.hvxName().equals("pred.not")) {
            negated = !negated;
            mask = not.operand(0);
        }
        Addresses.Address address = new Addresses(selection).ofVector(operands.get(1), 0, true);
        Form form = Forms.of(
                "if (" + (negated ? "!" : "") + "Qv) vmem(Rt+#s4)" + (name.group("nt") == null ? "" : ":nt") + " = Vs");
        access(Op.of(
                form,
                reg(RegClass.VECTOR_PREDICATE, mask),
                address.base(),
                address.offset(),
                reg(RegClass.VECTOR, operands.get(2))));
    }

    /** A post-increment happens only if the access does. */
    private List<Reg> predicated(Matcher name, ListIterable<Value> operands) {
        boolean increments = !name.group("mode").equals("ai");
        boolean isAligned = name.group("unaligned") == null;
        boolean negated = name.group("not") != null;
        int offset = increments
                ? 0
                : (int) Constants.bits(operands.get(2))
                        .orElseThrow(() -> selection.refusal("its offset must be a constant"));
        Addresses.Address address = new Addresses(selection).ofVector(operands.get(1), offset, isAligned);
        Reg predicate = reg(RegClass.PREDICATE, operands.get(0));
        String guard = negated ? "if (!Pv) " : "if (Pv) ";
        String place = (isAligned ? "vmem" : "vmemu") + "(Rt+#s4)" + (name.group("nt") == null ? "" : ":nt");
        MutableList<Reg> results = Lists.mutable.empty();
        Op op;
        if (name.group("way").equals("S")) {
            Form form = Forms.find(guard + place + " = Vs")
                    .orElseThrow(() -> selection.refusal("no instruction does this"));
            op = Op.of(form, predicate, address.base(), address.offset(), reg(RegClass.VECTOR, operands.get(3)));
        } else {
            op = Op.of(
                    Forms.of(guard + "Vd = " + place),
                    predicate,
                    results.with(selection.fresh(RegClass.VECTOR)).getOnly(),
                    address.base(),
                    address.offset());
        }
        selection.emit(op.accessing(Access.of(selection.origin(), offset)));
        if (increments) {
            Reg base = reg(RegClass.SCALAR, operands.get(1));
            Reg next = selection.apply("A2_add", base, selection.reg(operands.get(2)));
            results.add(selection.apply("C2_mux", predicate, negated ? base : next, negated ? next : base));
        }
        return results;
    }

    private void gather(Form form, ListIterable<Value> operands) {
        Op gather = build(form, operands.drop(1));
        Reg destination = reg(RegClass.SCALAR, operands.getFirst());
        selection.emit(gather.withImplicit(List.of(destination), List.of()));
    }

    private List<Reg> system(String name, ListIterable<Value> operands) {
        Form form = Forms.of(
                switch (name) {
                    case "L2_loadw_locked" -> "Rd = memw_locked(Rs)";
                    case "L4_loadd_locked" -> "Rdd = memd_locked(Rs)";
                    case "S2_storew_locked" -> "memw_locked(Rs,Pd) = Rt";
                    case "S4_stored_locked" -> "memd_locked(Rs,Pd) = Rtt";
                    case "Y4_l2fetch" -> "l2fetch(Rs,Rt)";
                    case "Y5_l2fetch" -> "l2fetch(Rs,Rtt)";
                    case "Y6_dmlink" -> "dmlink(Rs,Rt)";
                    case "Y6_dmpause", "Y6_dmpoll", "Y6_dmwait" -> "Rd = " + name.substring("Y6_".length());
                    default -> name.substring("Y2_".length()) + "(Rs)";
                });
        MutableList<Operand> inputs = Lists.mutable.withAll(form.operands()).select(operand -> operand.role()
                .reads());
        expect(inputs.size(), operands);
        Op op = Op.of(
                form,
                form.operands().stream()
                        .map(operand -> operand.role().reads()
                                ? reg(RegClass.of(operand.kind()), operands.get(inputs.indexOf(operand)))
                                : selection.fresh(RegClass.of(operand.kind())))
                        .toArray(Arg[]::new));
        selection.emit(name.endsWith("l2fetch") ? op : op.pinned());
        return op.defs();
    }

    private Op build(Form form, ListIterable<Value> operands) {
        return selection.build(form, new HexagonIntrinsics(selection).arguments(form, operands));
    }

    private void access(Op op) {
        selection.emit(op.accessing(Access.of(selection.origin(), 0)));
    }

    private Reg reg(RegClass type, Value value) {
        return selection.as(type, selection.reg(value));
    }

    private ListIterable<Value> expect(int count, ListIterable<Value> operands) {
        if (operands.size() != count) {
            throw selection.refusal("it takes " + count + " arguments, not " + operands.size());
        }
        return operands;
    }
}
