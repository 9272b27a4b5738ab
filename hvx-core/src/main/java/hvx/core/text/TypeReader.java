package hvx.core.text;

import hvx.core.ir.Layout;
import hvx.core.ir.TextRange;
import hvx.core.ir.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.Pool;
import org.eclipse.collections.impl.set.mutable.UnifiedSet;

/** Reads types, and keeps their size and depth within limits that the rest of the toolkit relies on. */
final class TypeReader {
    private static final int MOST_INTEGER_BITS = 1 << 16;
    private static final int MOST_LANES = 1 << 16;
    private static final long MOST_BYTES = 1L << 32;
    private static final long MOST_VECTOR_BYTES = 1 << 20;

    /** A named type, and how many levels it adds wherever it is used. */
    private record Definition(Type type, int height) {}

    private final IrLexer in;
    private final Map<String, TextRange> unread = new LinkedHashMap<>();
    private final Set<String> begun = new HashSet<>();
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Pool<Type> vectors = new UnifiedSet<>();
    private int depth;
    private int deepest;

    TypeReader(IrLexer in) {
        this.in = in;
    }

    /** Reads the module's {@code %name = type ..} entities, each before the first that contains it. */
    void define(Iterable<TextRange> entities) {
        for (TextRange entity : entities) {
            in.enter(entity);
            String name = in.take(IrToken.LOCAL, "a name");
            if (unread.put(name, in.rest()) != null) {
                throw in.errorAt(entity.start(), "the type %" + name + " is defined twice");
            }
        }
        unread.forEach((name, text) -> named(name, text.start()));
    }

    /** Any type but {@code void} and those of functions. */
    Type valueType() {
        int start = in.start();
        Type type = type();
        if (type == Type.Special.VOID || type instanceof Type.Signature) {
            throw in.errorAt(start, "no value has the type " + type);
        }
        return type;
    }

    Type sizedType() {
        int start = in.start();
        Type type = type();
        if (!Layout.isSized(type)) {
            throw in.errorAt(start, "the type " + type + " has no size");
        }
        return type;
    }

    Type type() {
        int start = in.start();
        reach(++depth, start);
        Type type = simpleType();
        if (in.accept('(')) {
            type = signature(type);
        }
        if (in.at('*') || (in.at("addrspace") && !(type instanceof Type.Pointer))) {
            throw in.errorAt(
                    start, "typed pointers are from LLVM 16 or older; write 'ptr', or upgrade the file with opt -S");
        }
        depth--;
        return type;
    }

    /** A pointer in the {@code addrspace(..)} that may follow. */
    Type.Pointer pointer() {
        if (!in.accept("addrspace")) {
            return Type.PTR;
        }
        in.expect('(');
        int space = (int) in.takeCount("an address space", 0, (1 << 24) - 1);
        in.expect(')');
        return new Type.Pointer(space);
    }

    private Type simpleType() {
        int start = in.start();
        if (in.at(IrToken.WORD)) {
            return keyword();
        } else if (in.at(IrToken.LOCAL)) {
            return named(in.take(IrToken.LOCAL, "a type"), start);
        } else if (in.accept('[')) {
            return array(start);
        } else if (in.at('{')) {
            return struct(start, false);
        } else if (!in.accept('<')) {
            throw in.expected("a type");
        }
        Type type = in.at('{') ? struct(start, true) : vector(start);
        in.expect('>');
        return type;
    }

    private Type keyword() {
        if (in.accept("i32")) {
            return Type.I32;
        } else if (in.accept("ptr")) {
            return pointer();
        }
        String word = in.text();
        Type type =
                switch (word) {
                    case "i1" -> Type.I1;
                    case "i8" -> Type.I8;
                    case "i16" -> Type.I16;
                    case "i64" -> Type.I64;
                    case "half" -> Type.Floating.HALF;
                    case "bfloat" -> Type.Floating.BFLOAT;
                    case "float" -> Type.Floating.FLOAT;
                    case "double" -> Type.Floating.DOUBLE;
                    case "fp128" -> Type.Floating.FP128;
                    case "void" -> Type.Special.VOID;
                    case "label" -> Type.Special.LABEL;
                    case "metadata" -> Type.Special.METADATA;
                    case "token" -> Type.Special.TOKEN;
                    case "x86_fp80", "x86_amx", "ppc_fp128", "target" ->
                        throw in.error("Hexagon has no " + word + " type");
                    default -> integer(word);
                };
        in.advance();
        return type;
    }

    private Type integer(String word) {
        String digits = word.substring(1);
        if (!word.startsWith("i") || digits.isEmpty() || !IrNames.isNumber(digits)) {
            throw in.expected("a type");
        }
        int bits = digits.length() > 9 ? 0 : Integer.parseInt(digits);
        if (bits < 1 || bits > MOST_INTEGER_BITS) {
            throw in.error("an integer must have from 1 to " + MOST_INTEGER_BITS + " bits, which is the limit");
        }
        return new Type.Int(bits);
    }

    private Type vector(int start) {
        if (in.at("vscale")) {
            throw in.error("Hexagon has no scalable vectors");
        }
        int lanes = (int) in.takeCount("the number of lanes", 1, MOST_LANES);
        in.expect("x");
        Type element = type();
        if (!(element instanceof Type.Int || element instanceof Type.Floating || element instanceof Type.Pointer)) {
            throw in.errorAt(start, "a vector holds integers, floats or pointers, not " + element);
        }
        Type vector = new Type.Vector(lanes, element);
        if (Layout.storeSize(vector) > MOST_VECTOR_BYTES) {
            throw in.errorAt(start, "this vector is larger than 1 MiB, which is the limit");
        }
        return vectors.put(vector);
    }

    private Type array(int start) {
        long length = in.takeCount("the length of an array", 0, MOST_BYTES);
        in.expect("x");
        Type element = member();
        in.expect(']');
        if (length > 0 && Layout.isSized(element)) {
            requireFit(Layout.allocationSize(element) <= MOST_BYTES / length, start);
        }
        return new Type.Array(length, element);
    }

    private Type struct(int start, boolean packed) {
        in.expect('{');
        MutableList<Type> fields = Lists.mutable.empty();
        while (in.hasElement('}', fields.isEmpty())) {
            fields.add(member());
        }
        Type struct = new Type.Struct(fields.toImmutable(), packed);
        requireFit(!Layout.isSized(struct) || Layout.storeSize(struct) <= MOST_BYTES, start);
        return struct;
    }

    private Type member() {
        int start = in.start();
        Type type = valueType();
        if (type instanceof Type.Special) {
            throw in.errorAt(start, "an array or struct cannot hold " + type);
        }
        return type;
    }

    private Type signature(Type result) {
        MutableList<Type> parameters = Lists.mutable.empty();
        while (in.hasElement(')', parameters.isEmpty())) {
            if (in.accept("...")) {
                in.expect(')');
                return new Type.Signature(result, parameters.toImmutable(), true);
            }
            parameters.add(valueType());
        }
        return new Type.Signature(result, parameters.toImmutable(), false);
    }

    private Type named(String name, int use) {
        Definition definition = definitions.get(name);
        if (definition == null) {
            TextRange text = unread.get(name);
            if (text == null) {
                throw in.errorAt(use, "expected a type, but no type is named %" + name);
            } else if (!begun.add(name)) {
                throw in.errorAt(use, "the type %" + name + " contains itself; a link must be a 'ptr'");
            }
            TextRange resume = new TextRange(in.previousEnd(), in.rest().end());
            in.enter(text);
            definition = definition(name);
            definitions.put(name, definition);
            in.enter(resume);
        }
        reach(depth + definition.height(), use);
        return definition.type();
    }

    private Definition definition(String name) {
        in.expect('=');
        in.expect("type");
        int deepestOutside = deepest;
        deepest = depth;
        Type.Named named = new Type.Named("%" + IrNames.spell(name));
        Type type = in.accept("opaque") ? named : member();
        in.require(IrToken.END, "the next definition");
        if (type instanceof Type.Struct body) {
            named.setBody(body);
            type = named;
        }
        Definition definition = new Definition(type, deepest - depth);
        deepest = deepestOutside;
        return definition;
    }

    private void reach(int level, int start) {
        deepest = Math.max(deepest, level);
        if (level > Brackets.DEEPEST) {
            throw in.errorAt(start, "types nest more than " + Brackets.DEEPEST + " deep here, which is the limit");
        }
    }

    private void requireFit(boolean fits, int start) {
        if (!fits) {
            throw in.errorAt(start, "this type is larger than Hexagon's 4 GiB of addresses");
        }
    }
}
