package hvx.core.rules;

import static hvx.core.ir.Shapes.bits;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.ir.Constant;
import hvx.core.ir.HexagonSignatures;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Checks that a rule's replacement has the type of its pattern, for every way to type the pattern. */
public final class RuleChecker {
    private static final HexagonSignatures SIGNATURES = new HexagonSignatures(TypedPattern.VECTOR_BYTES);

    private final Rule rule;
    private final Type root;
    private final Bindings bindings;
    private final Inference inference;

    private RuleChecker(Rule rule, TypedPattern pattern) {
        this.rule = rule;
        this.root = pattern.type();
        this.bindings = pattern.placeholders();
        this.inference = new Inference(bindings, TypedPattern.VECTOR_BYTES);
    }

    /** The build's check of every rule file under a folder. It fails with the place and the cause of each fault. */
    public static void main(String[] folder) throws IOException {
        MutableList<String> faults = Lists.mutable.empty();
        try (Stream<Path> paths = Files.walk(Path.of(folder[0]))) {
            for (Path path : paths.filter(each -> each.toString().endsWith(".rules"))
                    .sorted()
                    .toList()) {
                faults.addAllIterable(faults(path.toString(), Files.readString(path)));
            }
        }
        faults.each(System.err::println);
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    /** The first fault of each line that has any. */
    static ListIterable<String> faults(String name, String text) {
        Map<Location, String> faults = new LinkedHashMap<>();
        try {
            for (RuleFile.Row row : new RuleFile(name, text).rows) {
                try {
                    check(row.rule());
                } catch (InputException fault) {
                    faults.putIfAbsent(fault.location(), fault.getMessage());
                }
            }
        } catch (InputException | IllegalArgumentException malformed) {
            return Lists.fixedSize.of(
                    (malformed instanceof InputException ? "" : name + ": ") + malformed.getMessage());
        }
        return Lists.mutable.withAll(faults.values());
    }

    /** Throws {@link InputException} if the rule is wrong in its types. */
    public static void check(Rule rule) {
        ImmutableList<TypedPattern> patterns = TypedPattern.of(rule);
        if (patterns.isEmpty()) {
            throw new InputException(rule.place(), "nothing has the types and operands of " + rule.text());
        }
        for (TypedPattern pattern : patterns) {
            RuleChecker checker = new RuleChecker(rule, pattern);
            pattern.flattened()
                    .flatCollect(TypedPattern::guards)
                    .withAll(rule.guards())
                    .each(checker::number);
            pattern.flattened()
                    .collect(TypedPattern::term)
                    .select(Term::isConstant)
                    .each(checker::number);
            if (rule.kind() == Rule.Kind.GENERIC) {
                checker.generic(rule.replacement(), pattern.type());
            } else {
                checker.machine(rule.replacement(), checker.holder(pattern.type()));
            }
        }
    }

    private void number(Term term) {
        require(term.isConstant(), name(term) + " is not a constant");
        Builtin.Subject subject =
                term instanceof Term.Computed computed ? computed.function().subject : Builtin.Subject.NUMBERS;
        if (subject == Builtin.Subject.TYPES) {
            term.arguments()
                    .each(about -> require(bindings.typeOf(about) != null, "nothing tells the type of " + name(about)));
        } else if (subject != Builtin.Subject.NUMBERS) {
            term.arguments().each(this::matched);
        } else if (term instanceof Term.Variable) {
            matched(term);
        } else {
            term.arguments().each(this::number);
        }
    }

    private void matched(Term term) {
        require(
                bindings.find(term) != null && !(term instanceof Term.Literal),
                name(term) + " is not part of the pattern");
    }

    private void generic(Term term, Type wanted) {
        if (term.isConstant()) {
            number(term);
            require(!(Type.scalarOf(wanted) instanceof Type.Pointer), "a constant cannot be a pointer");
            return;
        }
        Type found = requireNonNullElse(inference.typeOf(term), wanted);
        require(found.equals(wanted), name(term) + " is " + found + ", where " + wanted + " is wanted");
        if (bindings.find(term) == null) {
            require(term instanceof Term.Apply, name(term) + " is not part of the pattern");
            Term.Apply apply = (Term.Apply) term;
            if (!(apply.mnemonic().variant() instanceof HexagonOp)) {
                Type source = inference.sourceOf(apply, wanted);
                require(source != null, "nothing tells the type of the operand of " + name(term));
                require(
                        apply.mnemonic().isDefined(Type.scalarOf(requireNonNull(source)), Type.scalarOf(wanted))
                                || (apply.mnemonic().opcode().kind() == Opcode.Kind.CAST && wanted.equals(source)),
                        name(term) + " cannot make " + wanted + " of " + source);
            }
            ImmutableList<Type> operands = inference.operandsOf(apply, wanted);
            arity(term, operands.size() + (Inference.hasWidth(apply) ? 1 : 0));
            operands.forEachWithIndex((type, index) -> generic(term.arguments().get(index), type));
            term.arguments().drop(operands.size()).each(this::number);
            bindings.bind(term, new Constant.Opaque(wanted, ""));
        }
    }

    /** Compares classes of register. In a vector rule, a scalar may stand for its splat. */
    private void machine(Term term, Type wanted) {
        Type found = registerOf(term);
        boolean isSplat =
                rule.kind() == Rule.Kind.VECTOR && Type.I32.equals(found) && wanted.equals(SIGNATURES.registers(1));
        require(
                found == null || isSplat || found.equals(wanted),
                name(term) + " is " + found + ", where " + wanted + " is wanted");
    }

    /** Null for what fits any scalar register. */
    private @Nullable Type registerOf(Term term) {
        if (term.isConstant()) {
            number(term);
            return rule.kind() == Rule.Kind.VECTOR ? Type.I32 : null;
        } else if (term instanceof Term.Routine && rule.kind() == Rule.Kind.SCALAR) {
            term.arguments().each(this::registerOf);
            return null;
        } else if (term instanceof Term.Apply apply) {
            return apply.mnemonic().variant() instanceof HexagonOp op ? instruction(apply, op, 0) : helper(apply);
        }
        require(term instanceof Term.Variable, name(term) + " cannot be made here");
        matched(term);
        return holder(requireNonNull(bindings.find(term)).type());
    }

    private Type instruction(Term.Apply apply, HexagonOp op, int result) {
        Optional<Form> form = op.findForm();
        if (form.isEmpty() && rule.kind() == Rule.Kind.VECTOR) {
            Type.Signature signature = inference.signature(apply);
            arity(apply, signature.parameters().size());
            apply.arguments()
                    .forEachWithIndex((term, index) ->
                            machine(term, signature.parameters().get(index)));
            return signature.result();
        }
        require(form.isPresent() && form.get().results().size() > result, op + " is no instruction with such a result");
        List<Operand> operands = form.get().arguments();
        arity(apply, operands.size());
        apply.arguments().forEachWithIndex((term, index) -> {
            if (operands.get(index).kind().isRegister()) {
                machine(term, holder(operands.get(index)));
            } else {
                number(term);
            }
        });
        return holder(form.get().results().get(result));
    }

    private Type helper(Term.Apply apply) {
        Enum<?> helper = apply.mnemonic().variant();
        boolean isScalar = rule.kind() == Rule.Kind.SCALAR;
        Term first = apply.arguments().getFirst();
        if (!isScalar && helper == Mnemonic.Helper.REPEAT) {
            arity(apply, 2);
            machine(first, Type.I32);
            number(apply.arguments().getLast());
            return Type.I32;
        } else if (isScalar && (helper == Mnemonic.Helper.LOW || helper == Mnemonic.Helper.HIGH)) {
            arity(apply, 1);
            boolean isOfVectors = SIGNATURES.registers(2).equals(registerOf(first));
            machine(first, isOfVectors ? SIGNATURES.registers(2) : Type.I64);
            return isOfVectors ? SIGNATURES.registers(1) : Type.I32;
        } else if (isScalar
                && helper == Mnemonic.Helper.SECOND
                && first instanceof Term.Apply inner
                && inner.mnemonic().variant() instanceof HexagonOp op) {
            return instruction(inner, op, 1);
        }
        throw new InputException(rule.place(), name(apply) + " is no instruction");
    }

    /** Intrinsics give and take scalar predicates as words. */
    private Type holder(Operand operand) {
        boolean isOnIntrinsics = rule.pattern().mnemonic().variant() instanceof HexagonOp;
        return operand.kind() == Operand.Kind.PREDICATE && !isOnIntrinsics ? Type.I1 : SIGNATURES.typeOf(operand);
    }

    /** The type that stands for the class of register which holds a value. */
    private Type holder(Type type) {
        if (!(type instanceof Type.Vector)) {
            return bits(type) == 1 ? Type.I1 : bits(type) <= Integer.SIZE ? Type.I32 : Type.I64;
        } else if (rule.kind() == Rule.Kind.SCALAR || bits(type) == 1) {
            return type;
        }
        boolean givesPair = rule.replacement() instanceof Term.Apply apply
                && apply.mnemonic().variant() instanceof HexagonOp
                && inference.signature(apply).result().equals(SIGNATURES.registers(2));
        int narrow = bits(root) == 1 ? bits(type) : bits(root) / (givesPair ? 2 : 1);
        require(
                narrow >= Byte.SIZE && (bits(type) == narrow || bits(type) == 2 * narrow),
                "lanes of " + Type.scalarOf(type) + " do not line up with those of the result");
        return SIGNATURES.registers(bits(type) / narrow);
    }

    private void arity(Term term, int wanted) {
        require(
                term.arguments().size() == wanted,
                name(term) + " takes " + wanted + " operands, not "
                        + term.arguments().size());
    }

    private void require(boolean holds, String cause) {
        if (!holds) {
            throw new InputException(rule.place(), cause + ", in " + rule.text());
        }
    }

    private static String name(Term term) {
        if (term instanceof Term.Apply apply) {
            return apply.mnemonic().toString();
        }
        return term instanceof Term.Variable variable ? variable.name() : "a part of the rule";
    }
}
