package hvx.codegen.schedule;

import static hvx.codegen.mir.RegClass.MODIFIER;
import static hvx.codegen.mir.RegClass.PAIR;
import static hvx.codegen.mir.RegClass.PREDICATE;
import static hvx.codegen.mir.RegClass.SCALAR;
import static hvx.codegen.mir.RegClass.VECTOR;
import static hvx.codegen.mir.RegClass.VECTOR_PAIR;
import static hvx.codegen.mir.RegClass.VECTOR_PREDICATE;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.api.Target;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import hvx.core.isa.Operand;
import hvx.core.isa.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A seeded function in machine IR, with branches, calls, loops over arrays and any amount of register pressure. */
final class RandomFunction {
    private static final List<RegClass> CLASSES =
            List.of(SCALAR, PAIR, PREDICATE, VECTOR, VECTOR_PAIR, VECTOR_PREDICATE);
    private static final List<Form> ARITHMETIC = Stream.concat(
                    Stream.of(("A2_add A2_xor A2_tfrsi A2_addi M2_mpyi M2_maci A2_addp A2_tfr A2_combinew C2_mux C2_and"
                                            + " C2_cmpgt C2_cmpgtui F2_sfadd V6_vaddw V6_vxor V6_valignb V6_vlalignb"
                                            + " V6_vasrw V6_vmpyiwb V6_vmpyiwb_acc V6_vmpybv V6_vmpybv_acc V6_vshuffvdd"
                                            + " V6_vshuff V6_vcombine V6_vassign V6_vaddw_dv V6_vgtw V6_vgtw_and V6_vmux"
                                            + " V6_pred_and V6_lvsplatw V6_vaddcarry V6_vaddwq")
                                    .split(" "))
                            .map(name -> HexagonOp.valueOf(name).form()),
                    Stream.of(
                            HexagonOp.A2_add.key().with(Variant.PREDICATED).form(),
                            HexagonOp.V6_vassign.key()
                                    .with(Variant.PREDICATED)
                                    .with(Variant.NEGATED)
                                    .form()))
            .toList();
    private static final int INPUT = 0x100_0000;
    private static final int OUTPUT = 0x200_0000;

    /** A pointer, and what the scheduler is told of the memory behind it. */
    private record Cursor(Reg pointer, OpAccess access, boolean isVector, boolean isWritable) {}

    private final Random random;
    private final MachineFunction function = new MachineFunction("random", Target.DEFAULT, null);
    private final OpAccess input = new OpAccess.Private(function.newSlot(0, 1, false), 0);
    private final OpAccess output = new OpAccess.Private(function.newSlot(0, 1, false), 0);
    /** How far back operands are taken from, which sets the pressure. */
    private final int reach;

    private final List<Reg> values = new ArrayList<>();
    private List<Cursor> streams = List.of();
    private MachineBlock block = function.newBlock();

    private RandomFunction(long seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        reach = new int[] {2, 3, 5, 12, 40}[random.nextInt(5)];
    }

    static MachineFunction of(long seed, int statements) {
        RandomFunction generator = new RandomFunction(seed);
        generator.enter();
        for (int i = 0; i < statements; i++) {
            generator.statement(0);
        }
        generator.leave();
        return generator.function;
    }

    private void enter() {
        for (int i = 0; i < 4; i++) {
            block.add(Op.copy(define(SCALAR), Reg.physical(SCALAR, i)));
        }
        block.add(Op.copy(define(VECTOR), Reg.physical(VECTOR, 0)));
        Stream.of("A2_combinew", "C2_cmpgt", "V6_vcombine", "V6_vgtw")
                .map(name -> HexagonOp.valueOf(name).form())
                .forEach(this::compute);
        streams = newStreams();
    }

    private void leave() {
        List<Reg> results = List.of(Reg.physical(SCALAR, 0), Reg.physical(VECTOR, 0));
        pass(results);
        block.leave(Op.of(Forms.JUMP_REGISTER, Reg.LR).withImplicit(results, List.of()));
    }

    private void statement(int depth) {
        switch (depth > 2 ? 0 : random.nextInt(10)) {
            case 1, 2 -> branch(depth);
            case 3, 4, 5 -> loop(depth);
            case 6 -> call();
            default -> straightLine(random.nextInt(4 * reach));
        }
    }

    private void straightLine(int length) {
        for (int i = 0; i < length; i++) {
            if (random.nextInt(3) == 0) {
                access(streams.get(random.nextInt(streams.size())));
            } else {
                compute(ARITHMETIC.get(random.nextInt(ARITHMETIC.size())));
            }
        }
    }

    private void compute(Form form) {
        List<Arg> args = new ArrayList<>();
        List<Reg> results = new ArrayList<>();
        for (Operand operand : form.operands()) {
            if (!operand.kind().isRegister()) {
                args.add(Arg.imm(random.nextInt(8) == 0 ? 100_000 : random.nextInt(20)));
            } else if (operand.role().writes()) {
                Reg result = function.newReg(RegClass.of(operand.kind()));
                results.add(result);
                boolean ties = operand.role().reads() || form.guard().isPresent();
                args.add(ties ? new Arg.Tied(result, pick(result.type())) : result);
            } else {
                args.add(pick(RegClass.of(operand.kind())));
            }
        }
        block.add(Op.of(form, args.toArray(Arg[]::new)));
        values.addAll(results);
    }

    private void access(Cursor stream) {
        Reg base = stream.pointer();
        Arg offset = Arg.imm(random.nextInt(3) / 2 * (stream.isVector() ? 1 : 4));
        Element element = random.nextInt(5) == 0 ? Element.UNALIGNED_VECTOR : Element.VECTOR;
        Op op;
        if (!stream.isWritable() || random.nextInt(6) == 0) {
            op = stream.isVector()
                    ? Op.of(Forms.load(element).form(), define(VECTOR), base, offset)
                    : Op.of(Forms.load(Element.WORD).form(), define(SCALAR), base, offset);
        } else if (!stream.isVector()) {
            op = Op.of(Forms.store(Element.WORD).form(), base, offset, pick(SCALAR));
        } else if (random.nextInt(6) == 0) {
            op = Op.of(
                    Forms.store(Element.VECTOR).with(Variant.MASKED).form(),
                    pick(VECTOR_PREDICATE),
                    base,
                    offset,
                    pick(VECTOR));
        } else if (random.nextInt(12) == 0) {
            Reg modifier = function.newReg(MODIFIER);
            block.add(Op.of(HexagonOp.A2_tfrrcr.form(), modifier, pick(SCALAR)));
            op = Op.of(
                    Forms.store(Element.VECTOR).with(Mode.POST_MODIFIER).form(),
                    new Arg.Tied(function.newReg(SCALAR), base),
                    modifier,
                    pick(VECTOR));
            values.add(op.defs().get(0));
        } else {
            op = Op.of(Forms.store(element).form(), base, offset, pick(VECTOR));
        }
        block.add(op.accessing(stream.access()));
    }

    private List<Cursor> newStreams() {
        List<Cursor> made = new ArrayList<>();
        for (int i = 0; i < 2 + random.nextInt(2); i++) {
            boolean isVector = random.nextInt(4) > 0;
            Reg pointer = function.newReg(SCALAR);
            int address = (i == 0 ? OUTPUT : INPUT) + (isVector ? 0 : 0x80_0000) + random.nextInt(4) * 128;
            block.add(Op.of(Forms.MOVE_IMMEDIATE, pointer, Arg.imm(address)));
            made.add(new Cursor(pointer, i == 0 ? output : input, isVector, i == 0));
        }
        return made;
    }

    private void call() {
        List<Reg> arguments = List.of(Reg.physical(SCALAR, 0), Reg.physical(SCALAR, 1), Reg.physical(VECTOR, 0));
        pass(arguments);
        block.add(Op.of(HexagonOp.call.form(), new Arg.Symbol("callee", 0, ""))
                .withImplicit(arguments, arguments.subList(0, 1)));
        block.add(Op.copy(define(SCALAR), arguments.get(0)));
    }

    private void pass(List<Reg> physical) {
        physical.forEach(reg -> block.add(Op.copy(reg, pick(reg.type()))));
    }

    private void branch(int depth) {
        compute((random.nextBoolean() ? HexagonOp.C2_cmpgt : HexagonOp.C2_cmpgti).form());
        List<MachineBlock> arms = List.of(function.newBlock(), function.newBlock());
        block.branch(pick(PREDICATE), arms.get(0), arms.get(1));
        MachineBlock join = function.newBlock();
        boolean isShort = random.nextInt(3) == 0;
        if (isShort) {
            join.phis().add(new Phi(function.newReg(SCALAR)));
        } else {
            newPhis(join);
        }
        int known = values.size();
        for (MachineBlock arm : arms) {
            block = arm;
            for (int i = random.nextInt(3); i > 0; i--) {
                if (isShort) {
                    access(streams.get(random.nextInt(streams.size())));
                } else {
                    statement(depth + 1);
                }
            }
            join.phis().each(phi -> phi.add(block, pick(phi.result().type())));
            block.jump(join);
            values.subList(known, values.size()).clear();
        }
        join.phis().each(phi -> values.add(phi.result()));
        block = join;
    }

    private void newPhis(MachineBlock at) {
        for (int i = random.nextInt(2 + reach); i > 0; i--) {
            at.phis().add(new Phi(function.newReg(CLASSES.get(random.nextInt(CLASSES.size())))));
        }
    }

    private void loop(int depth) {
        Arg trips = random.nextInt(4) == 0
                ? Arg.imm(1 + random.nextInt(9))
                : arithmetic(HexagonOp.A2_addi, arithmetic(HexagonOp.A2_andir, pick(SCALAR), depth == 0 ? 15 : 3), 1);
        List<Cursor> outer = streams;
        List<Cursor> starts = newStreams();
        MachineBlock header = function.newBlock();
        newPhis(header);
        List<Phi> carried = List.copyOf(header.phis());
        carried.forEach(phi -> phi.add(block, pick(phi.result().type())));
        carried.forEach(phi -> values.add(phi.result()));
        Phi counter = inductionPhi(header, trips);
        List<Phi> pointers = starts.stream()
                .map(start -> inductionPhi(header, start.pointer()))
                .toList();
        streams = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            Cursor start = starts.get(i);
            streams.add(new Cursor(pointers.get(i).result(), start.access(), start.isVector(), start.isWritable()));
        }
        block.jump(header);
        block = header;
        straightLine(1 + random.nextInt(4 + 3 * reach));
        if (random.nextInt(3) == 0) {
            statement(depth + 1);
        }
        access(streams.get(0));
        carried.forEach(phi -> phi.add(block, pick(phi.result().type())));
        for (int i = 0; i < pointers.size(); i++) {
            int step = (streams.get(i).isVector() ? 128 : 4) * (1 + random.nextInt(2));
            pointers.get(i)
                    .add(block, arithmetic(HexagonOp.A2_addi, pointers.get(i).result(), step));
        }
        closeLoop(header, counter, random.nextInt(6) == 0 ? null : trips);
        if (random.nextBoolean()) {
            access(streams.get(0));
            values.add(counter.result());
        }
        streams = outer;
    }

    private Phi inductionPhi(MachineBlock header, Arg start) {
        header.phis().add(new Phi(function.newReg(SCALAR)).add(block, start));
        return header.phis().getLast();
    }

    private void closeLoop(MachineBlock header, Phi counter, Arg trips) {
        Reg left = arithmetic(HexagonOp.A2_addi, counter.result(), -1);
        counter.add(block, left);
        Reg isDone = function.newReg(PREDICATE);
        block.add(Op.of(HexagonOp.C2_cmpeqi.form(), isDone, left, Arg.imm(0)));
        MachineBlock exit = function.newBlock();
        block.branch(isDone, exit, header);
        block.setTripCount(trips);
        block = exit;
    }

    private Reg arithmetic(HexagonOp operation, Reg input, int constant) {
        Reg result = function.newReg(SCALAR);
        block.add(Op.of(operation.form(), result, input, Arg.imm(constant)));
        return result;
    }

    private Reg define(RegClass type) {
        values.add(function.newReg(type));
        return values.get(values.size() - 1);
    }

    /** A recent value of the class, or a half of one. */
    private Reg pick(RegClass type) {
        Reg found = null;
        int skipped = random.nextInt(reach);
        for (int i = values.size() - 1; i >= 0 && skipped >= 0; i--) {
            Reg value = values.get(i);
            if (value.type() == type || value.type().single() == type) {
                found = value.type() == type ? value : value.part(random.nextInt(2));
                skipped--;
            }
        }
        return found;
    }
}
