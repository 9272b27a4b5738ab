package hvx.codegen.prepare;

import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;
import static java.util.Objects.requireNonNull;

import hvx.core.abi.Abi;
import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Gives a function and its calls the types in which the {@link Abi} has their values travel. A value that does not travel
 * as it is becomes a struct, with an array of parts for each of its leaves. A result that registers do not return is
 * stored through a pointer, which comes last so that the other arguments keep their numbers.
 *
 * <pre>
 * &lt;3 x float&gt; @f(&lt;4 x i32&gt; %a)        void @f({ [2 x i64] } %a, ptr "result-room" %r)
 * </pre>
 */
public final class Signatures {
    /** The attributes of the pointer to a result's room. It travels before all other arguments. */
    public static final Attributes RESULT_ROOM =
            new Attributes("\"result-room\"", Lists.immutable.of(new Attributes.Attribute("sret", "")));

    private static final int MOST_PARTS = 4096;

    private final Function function;
    private final Abi abi;
    private @Nullable Value ownRoom;

    private Signatures(Function function, Abi abi) {
        this.function = function;
        this.abi = abi;
    }

    /** Returns whether any type had to change. */
    public static boolean lower(Function function, Abi abi) {
        Signatures pass = new Signatures(function, abi);
        MutableList<Instruction> calls = function.instructions()
                .select(each ->
                        isOrdinaryCall(each) && !pass.arePlain(each.operands().collect(Value::type), each.type()));
        Type.Signature own = function.signature();
        if (calls.isEmpty() && pass.arePlain(own.parameters(), own.result())) {
            return false;
        }
        pass.lower(calls);
        return true;
    }

    private static boolean isOrdinaryCall(Instruction call) {
        return call.is(Opcode.CALL)
                && !call.callsIntrinsic()
                && !(call.operand(call.operandCount() - 1) instanceof Value.InlineAssembly);
    }

    private void lower(ListIterable<Instruction> calls) {
        Type result = function.signature().result();
        ListIterable<Instruction> returns =
                function.instructions().select(each -> each.is(Opcode.RET) && each.operandCount() > 0);
        ListIterable<Argument> arguments = function.arguments();
        ListIterable<Argument> replaced =
                arguments.collect(each -> isPlain(each.type()) ? each : function.retype(each, carrier(each.type())));
        function.setResultType(resultCarrier(result));
        ownRoom = abi.returnsInMemory(result) ? function.addArgument(Type.PTR, RESULT_ROOM) : null;
        calls.each(this::lowerCall);
        returns.select(Instruction::isPlaced).each(this::lowerReturn);
        arguments.forEachInBoth(
                replaced,
                (old, carrier) -> unpack(
                        old,
                        carrier,
                        Builder.before(requireNonNull(function.entry().first()))));
    }

    private void lowerReturn(Instruction ret) {
        Builder ir = Builder.before(ret);
        if (ownRoom == null) {
            ret.setOperand(0, packed(ret.operand(0), function.resultAttributes(), ir));
        } else {
            storeResult(ret.operand(0), ownRoom, ir);
            returnAsItIs(ret, Optional.empty());
        }
    }

    private static void returnAsItIs(Instruction ret, Optional<Value> carrier) {
        Builder.before(ret)
                .emit(
                        Opcode.RET,
                        Type.Special.VOID,
                        Detail.NONE,
                        carrier.stream().toArray(Value[]::new));
        ret.erase();
    }

    /** A result that is returned at once stays in its parts or its room, so that the call can still become a jump. */
    private void lowerCall(Instruction call) {
        Builder ir = Builder.before(call);
        Instruction next = requireNonNull(call.next());
        boolean isReturned = next.is(Opcode.RET) && next.operands().contains(call);
        Value room = null;
        if (abi.returnsInMemory(call.type())) {
            room = isReturned ? requireNonNull(ownRoom) : AbiParts.newSlot(call.type(), abi, ir);
        }
        Instruction carrier = withCarriers(call, room, ir);
        if (isReturned) {
            returnAsItIs(next, room == null ? Optional.of(carrier) : Optional.empty());
        } else if (room == null) {
            unpack(call, carrier, ir);
        } else {
            call.replaceUsesWith(loadResult(call.type(), room, ir));
        }
        call.erase();
    }

    private Instruction withCarriers(Instruction call, @Nullable Value room, Builder ir) {
        Detail.Call form = call.detail(Detail.Call.class);
        int count = form.arguments().size();
        MutableList<Value> operands = call.operands()
                .collectWithIndex((operand, index) ->
                        index < count ? packed(operand, form.arguments().get(index), ir) : operand);
        ImmutableList<Type> parameters = form.signature().parameters().collect(this::carrier);
        boolean isVariadic = form.signature().variadic();
        if (room != null) {
            operands.add(count, room);
            parameters = isVariadic ? parameters : parameters.newWith(Type.PTR);
        }
        Type result = resultCarrier(call.type());
        Detail.Call lowered = new Detail.Call(
                new Type.Signature(result, parameters, isVariadic),
                // A slot of this frame must outlast the call.
                room instanceof Instruction ? "" : form.tail(),
                form.convention(),
                form.result(),
                room == null ? form.arguments() : form.arguments().newWith(RESULT_ROOM),
                form.function(),
                form.bundles());
        return ir.emit(Opcode.CALL, result, lowered, operands.toArray(new Value[0]));
    }

    private boolean arePlain(ListIterable<Type> parameters, Type result) {
        return parameters.allSatisfy(this::isPlain) && isPlain(result) && !abi.returnsInMemory(result);
    }

    private boolean isPlain(Type type) {
        return !Layout.isSized(type)
                || (!Type.isAggregate(type) && AbiParts.of(type, abi).isPlain());
    }

    private Type resultCarrier(Type result) {
        return abi.returnsInMemory(result) ? Type.Special.VOID : carrier(result);
    }

    private Type carrier(Type type) {
        if (isPlain(type)) {
            return type;
        }
        MutableList<AbiParts> leaves = Leaf.of(type).collect(leaf -> AbiParts.of(leaf.type(), abi));
        if (leaves.sumOfInt(parts -> parts.split().count()) > MOST_PARTS) {
            throw Refusals.at(
                    function,
                    "cannot compile " + function + ": a value of type " + type + " would be passed in more than "
                            + MOST_PARTS + " parts; pass it through a pointer");
        }
        return new Type.Struct(
                leaves.<Type>collect(parts -> new Type.Array(parts.split().count(), parts.partType()))
                        .toImmutable(),
                false);
    }

    private Value packed(Value value, Attributes attributes, Builder ir) {
        if (isPlain(value.type())) {
            return value;
        }
        Value carrier = new Constant.Poison(carrier(value.type()));
        MutableList<Leaf> leaves = Leaf.of(value.type());
        for (int field = 0; field < leaves.size(); field++) {
            Leaf leaf = leaves.get(field);
            ListIterable<Value> parts =
                    AbiParts.of(leaf.type(), abi).cut(extract(value, leaf, ir), attributes.has("signext"), ir);
            for (int index = 0; index < parts.size(); index++) {
                carrier = insert(carrier, partAt(field, index, parts.get(index).type()), parts.get(index), ir);
            }
        }
        return carrier;
    }

    /** Leads the users of a value to what its carrier holds. */
    private void unpack(Local old, Value carrier, Builder ir) {
        if (!old.isUsed() || isPlain(old.type())) {
            old.replaceUsesWith(carrier);
            return;
        }
        Value whole = new Constant.Poison(old.type());
        MutableList<Leaf> leaves = Leaf.of(old.type());
        for (int field = 0; field < leaves.size(); field++) {
            AbiParts plan = AbiParts.of(leaves.get(field).type(), abi);
            int from = field;
            ListIterable<Value> parts =
                    listOf(plan.split().count(), index -> extract(carrier, partAt(from, index, plan.partType()), ir));
            boolean isOnlyStored = !Type.isAggregate(old.type())
                    && old.hasOneUse()
                    && plan.replaces(old.users().getOnly(), parts);
            if (isOnlyStored) {
                return;
            }
            whole = insert(whole, leaves.get(field), plan.join(parts, ir), ir);
        }
        old.replaceUsesWith(whole);
    }

    private void storeResult(Value result, Value room, Builder ir) {
        for (Leaf leaf : Leaf.of(result.type())) {
            Value value = extract(result, leaf, ir);
            int repeats = Abi.repeatsInMemory(leaf.type());
            Value stored = repeats == 1
                    ? value
                    : ir.shuffle(value, Byte.SIZE, lane -> Math.min(lane / repeats, lanes(value) - 1));
            ir.store(stored, ir.offset(room, leaf.offset()), alignment(result.type(), leaf));
        }
    }

    private Value loadResult(Type type, Value room, Builder ir) {
        Value whole = new Constant.Poison(type);
        for (Leaf leaf : Leaf.of(type)) {
            int repeats = Abi.repeatsInMemory(leaf.type());
            Type stored = repeats == 1 ? leaf.type() : new Type.Vector(Byte.SIZE, Type.I1);
            Value loaded = ir.load(stored, ir.offset(room, leaf.offset()), alignment(type, leaf));
            Value value = repeats == 1 ? loaded : ir.shuffle(loaded, lanes(leaf.type()), lane -> lane * repeats);
            whole = insert(whole, leaf, value, ir);
        }
        return whole;
    }

    private int alignment(Type result, Leaf leaf) {
        return Integer.lowestOneBit(abi.resultAlignment(result) | leaf.offset());
    }

    private static Leaf partAt(int field, int index, Type type) {
        return new Leaf(type, IntLists.immutable.of(field, index), 0);
    }

    private static Value extract(Value whole, Leaf leaf, Builder ir) {
        return leaf.path().isEmpty()
                ? whole
                : ir.emit(Opcode.EXTRACTVALUE, leaf.type(), new Detail.Indices(leaf.path()), whole);
    }

    private static Value insert(Value whole, Leaf leaf, Value value, Builder ir) {
        return leaf.path().isEmpty()
                ? value
                : ir.emit(Opcode.INSERTVALUE, whole.type(), new Detail.Indices(leaf.path()), whole, value);
    }
}
