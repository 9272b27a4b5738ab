package hvx.core.text;

import hvx.core.ir.Attributes;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction.Attachment;
import hvx.core.ir.Linkage;
import hvx.core.ir.TextRange;
import hvx.core.ir.Type;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Reads functions, variables and aliases in two steps, since each may name any other: first as much as declares the
 * symbol, and later the rest.
 */
final class SymbolReader {
    /** The second step, and the text that it starts on. */
    record Remainder(TextRange text, Runnable reader) {}

    private record Parameter(Type type, Attributes attributes, String name, int offset) {}

    private final Readers readers;
    private final IrLexer in;

    SymbolReader(Readers readers) {
        this.readers = readers;
        this.in = readers.in();
    }

    Remainder declare() {
        return in.at(IrToken.GLOBAL) ? declareVariable() : declareFunction();
    }

    private Remainder declareVariable() {
        int start = in.start();
        String name = in.take(IrToken.GLOBAL, "a name");
        in.expect('=');
        boolean external = in.at("external") || in.at("extern_weak");
        Linkage leading = linkage(Linkage.EXTERNAL);
        Type.Pointer pointer = readers.types().pointer();
        Linkage linkage = linkage(leading);
        boolean resolvedAtRunTime = in.at("ifunc");
        GlobalVariable.Kind kind = variableKind();
        Type type = kind == GlobalVariable.Kind.ALIAS
                ? readers.types().type()
                : external ? readers.types().valueType() : readers.types().sizedType();
        TextRange rest = in.rest();
        GlobalVariable variable = new GlobalVariable(name, pointer, kind, type, findAlignment());
        variable.setLinkage(linkage);
        readers.symbols().define(variable, start);
        return new Remainder(rest, () -> {
            if (resolvedAtRunTime) {
                in.expect(',');
                readers.constants().aliasee();
            } else if (kind == GlobalVariable.Kind.ALIAS) {
                in.expect(',');
                variable.setInitializer(readers.constants().aliasee());
            } else if (!external) {
                variable.setInitializer(readers.constants().constant(type));
            }
            variableProperties(variable);
        });
    }

    private GlobalVariable.Kind variableKind() {
        if (in.accept("global")) {
            return GlobalVariable.Kind.VARIABLE;
        } else if (in.accept("constant")) {
            return GlobalVariable.Kind.CONSTANT;
        } else if (in.accept("alias") || in.accept("ifunc")) {
            return GlobalVariable.Kind.ALIAS;
        }
        throw in.expected("'global', 'constant' or 'alias'");
    }

    private int findAlignment() {
        while (!in.at(IrToken.END)) {
            if (in.accept("align")) {
                return readers.attributes().alignment();
            }
            Brackets.skip(in);
        }
        return 1;
    }

    private void variableProperties(Global variable) {
        while (in.accept(',')) {
            if (!acceptProperty(variable)) {
                throw in.expected("a property such as 'align 4'");
            }
        }
        variable.addProperties(readers.attributes().attributes());
    }

    private Remainder declareFunction() {
        int start = in.start();
        boolean defined = in.at("define");
        in.advance();
        MutableList<Attachment> attachments = Lists.mutable.empty();
        while (in.at(IrToken.METADATA)) {
            attachments.add(readers.metadata().attachment());
        }
        Linkage leading = withConvention(linkage(Linkage.EXTERNAL));
        Attributes resultAttributes = readers.attributes().attributes();
        Type result = in.accept("void") ? Type.Special.VOID : readers.types().valueType();
        int nameStart = in.start();
        String name = in.take(IrToken.GLOBAL, "the function's name");
        in.expect('(');
        int listStart = in.previousEnd();
        MutableList<Parameter> parameters = Lists.mutable.empty();
        boolean variadic = readParameters(parameters);
        TextRange list = new TextRange(listStart, in.previousEnd() - 1);
        Linkage linkage = linkage(leading);
        readers.types().pointer();
        Function function = new Function(
                readers.module(),
                name,
                new Type.Signature(result, parameters.collect(Parameter::type).toImmutable(), variadic),
                parameters.collect(Parameter::attributes),
                readers.attributes().attributes());
        function.setLinkage(linkage);
        attachments.each(function::attach);
        function.setResultAttributes(resultAttributes);
        readers.symbols().define(function, nameStart);
        int attributesEnd = in.previousEnd();
        return new Remainder(new TextRange(attributesEnd, in.rest().end()), () -> {
            while (acceptProperty(function)) {
                function.addProperties(readers.attributes().attributes());
            }
            TextRange header = new TextRange(start, in.previousEnd());
            if (defined) {
                readBody(function, parameters);
            }
            function.setOrigin(new Function.Origin(header, list, attributesEnd, in.previousEnd()));
        });
    }

    /** Returns whether more arguments may follow the parameters. */
    private boolean readParameters(MutableList<Parameter> parameters) {
        while (in.hasElement(')', parameters.isEmpty())) {
            if (in.accept("...")) {
                in.expect(')');
                return true;
            }
            Type type = readers.types().valueType();
            Attributes attributes = readers.attributes().attributes();
            int offset = in.start();
            String name = in.at(IrToken.LOCAL) ? in.take(IrToken.LOCAL, "a name") : "";
            parameters.add(new Parameter(type, attributes, name, offset));
        }
        return false;
    }

    private void readBody(Function function, MutableList<Parameter> parameters) {
        in.expect('{');
        LocalScope scope = new LocalScope(in, function);
        parameters.forEachWithIndex((parameter, index) ->
                scope.define(function.arguments().get(index), parameter.name(), parameter.offset()));
        new BodyReader(readers, function, scope).read();
    }

    private Linkage linkage(Linkage before) {
        Linkage linkage = before;
        while (Keywords.LINKAGE.contains(in.text())) {
            boolean threadLocal = in.at("thread_local");
            linkage = linkage.with(in.text());
            in.advance();
            if (threadLocal && in.at('(')) {
                int start = in.start();
                Brackets.skip(in);
                linkage = linkage.with("thread_local" + in.textSince(start).replaceAll("\\s", ""));
            }
        }
        return linkage;
    }

    private Linkage withConvention(Linkage linkage) {
        String convention = readers.attributes().callingConvention();
        return convention.isEmpty() ? linkage : linkage.with(convention);
    }

    /** Takes one of the properties that end a variable or a function's header. */
    private boolean acceptProperty(Global global) {
        if (in.at(IrToken.METADATA)) {
            global.attach(readers.metadata().attachment());
        } else if (in.at("align")) {
            global.addProperties(readers.attributes().attributes());
        } else if (in.accept("section")) {
            global.setLinkage(global.linkage().inSection(in.takeString()));
        } else if (in.accept("comdat")) {
            String name = global.name();
            if (in.accept('(')) {
                name = in.take(IrToken.COMDAT, "a comdat such as $name");
                in.expect(')');
            }
            global.setLinkage(global.linkage()
                    .inComdat(name, readers.module().comdatKinds().getOrDefault(name, "any")));
        } else {
            return acceptKeyword(global);
        }
        return true;
    }

    /** What follows such a keyword stays in the text alone. */
    private boolean acceptKeyword(Global global) {
        String keyword = in.text();
        if (in.accept("partition") || in.accept("code_model") || in.accept("gc")) {
            in.takeString();
        } else if (in.accept("personality") || in.accept("prefix") || in.accept("prologue")) {
            readers.constants().typedConstant();
        } else if (Keywords.SANITIZER_MARKS.contains(keyword)) {
            in.advance();
        } else {
            return false;
        }
        global.setLinkage(global.linkage().with(keyword));
        return true;
    }
}
