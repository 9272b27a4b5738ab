package hvx.core.ir;

import hvx.core.api.Source;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/** The contents of one IR file. Threads may each edit a function of their own, and declare what they call. */
public final class IrModule {
    private final Source source;
    private final Map<String, Global> globals = new LinkedHashMap<>();
    private final MetadataTable metadata = new MetadataTable();
    private final MutableList<TextRange> useListOrders = Lists.mutable.empty();

    private String triple = "";

    private final MutableList<String> assembly = Lists.mutable.empty();

    private final MutableMap<String, String> comdatKinds = Maps.mutable.empty();

    public IrModule(Source source) {
        this.source = source;
    }

    public Source source() {
        return source;
    }

    /** Whether a variadic call passes its unnamed arguments like the others, and not all on the stack. */
    public boolean usesMusl() {
        return triple.contains("-musl");
    }

    public void setTriple(String triple) {
        this.triple = triple;
    }

    /** The strings of {@code module asm}, with their escapes. */
    public MutableList<String> assembly() {
        return assembly;
    }

    /** Such as {@code any}, by the name of the comdat. */
    public MutableMap<String, String> comdatKinds() {
        return comdatKinds;
    }

    public MetadataTable metadata() {
        return metadata;
    }

    /** Where the text has {@code uselistorder} directives, which any change to a function may make false. */
    public ListIterable<TextRange> useListOrders() {
        return useListOrders.asUnmodifiable();
    }

    public void addUseListOrder(TextRange directive) {
        useListOrders.add(directive);
    }

    public synchronized void add(Global global) {
        globals.put(global.name(), global);
    }

    public synchronized Optional<Global> global(String name) {
        return Optional.ofNullable(globals.get(name));
    }

    /** Declared or defined. */
    public Optional<Function> function(String name) {
        return global(name).filter(Function.class::isInstance).map(Function.class::cast);
    }

    /** The function of this name, if it has a body. */
    public Optional<Function> definition(String name) {
        return function(name).filter(function -> !function.isDeclaration());
    }

    public synchronized MutableList<Global> globals() {
        return Lists.mutable.withAll(globals.values());
    }

    /** The functions that have a body. */
    public MutableList<Function> definitions() {
        return globals().selectInstancesOf(Function.class).reject(Function::isDeclaration);
    }

    /** The function of this name, declared now if the module lacks it. */
    public synchronized Function declare(String name, Type.Signature signature) {
        return (Function) globals.computeIfAbsent(
                name,
                absent -> new Function(
                        this,
                        name,
                        signature,
                        signature.parameters().collect(type -> Attributes.NONE),
                        Attributes.NONE));
    }
}
