package hvx.codegen.print;

import hvx.codegen.prepare.Refusals;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.Attributes;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.text.IrNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the section of each definition of a module. The names are those that linker scripts expect. */
public final class Placements {
    private static final Set<Long> MERGED_SIZES = Set.of(4L, 8L, 16L, 32L);
    private static final int LAST_PRIORITY = 65_535;

    private final SymbolNames symbols;
    private final Sections sections;
    /** Those of {@code llvm.used}, which a linker must keep. */
    private final Set<Global> retained = new HashSet<>();
    /** For a symbol that asks for a section which others have with different flags. */
    private final Map<Global, Integer> uniqueNumbers = new HashMap<>();

    public Placements(SymbolNames symbols, Sections sections) {
        this.symbols = symbols;
        this.sections = sections;
        if (symbols.module().global("llvm.used").orElse(null) instanceof GlobalVariable list
                && list.initializer().orElse(null) instanceof Constant.Aggregate used) {
            used.elements().each(this::retain);
        }
        numberClashes();
    }

    /** Whether the module gives the symbol bytes of its own. */
    static boolean isPlaced(Global global) {
        boolean isDefined = global instanceof GlobalVariable variable
                ? variable.kind() != GlobalVariable.Kind.ALIAS
                        && variable.initializer().isPresent()
                : !((Function) global).isDeclaration();
        return isDefined
                && !global.linkage().hasAny("available_externally", "appending", "common")
                && !global.linkage().section().equals("llvm.metadata");
    }

    Placement of(Global global) {
        Placement placement = statedSection(global).map(contents(global)::in).orElseGet(() -> usual(global));
        return placement
                .withFlags(retained.contains(global) ? "R" : "")
                .inGroupOf(global)
                .numbered(uniqueNumbers.getOrDefault(global, 0));
    }

    /** A function's vector constants and jump tables are kept or dropped with it. */
    Placement constantsOf(Function function) {
        return SectionKind.CONSTANT.in(".rodata" + ownSuffix(function)).inGroupOf(function);
    }

    /** The list that a constructor or a destructor goes in. A linker sorts the lists by their names. */
    Placement hooks(boolean areConstructors, long priority) {
        String name = sections.usesInitArray()
                ? (areConstructors ? ".init_array" : ".fini_array")
                : (areConstructors ? ".ctors" : ".dtors");
        String suffix = sections.usesInitArray()
                ? "." + priority
                : String.format(Locale.ROOT, ".%05d", LAST_PRIORITY - priority);
        return SectionKind.DATA.in(priority == LAST_PRIORITY ? name : name + suffix);
    }

    /** The older lists are called from their ends. */
    boolean hooksGoBackwards() {
        return !sections.usesInitArray();
    }

    /** By {@code __attribute__((section))} or {@code #pragma clang section}. */
    Optional<String> statedSection(Global global) {
        Attributes attributes = global instanceof Function function ? function.attributes() : global.properties();
        return Optional.of(global.linkage().section())
                .filter(name -> !name.isEmpty())
                .or(() -> attributes.value(contents(global).pragma))
                .map(IrNames::unescape);
    }

    private void retain(Constant entry) {
        if (entry instanceof Global global) {
            retained.add(global);
        } else if (entry instanceof Constant.Expression cast) {
            retain(cast.operands().getFirst());
        }
    }

    /** One section has one set of flags, and what is retained must not keep its neighbours alive. */
    private void numberClashes() {
        Map<List<String>, Placement> first = new HashMap<>();
        for (SectionKind contents : SectionKind.values()) {
            first.put(List.of(contents.usualSection, ""), contents.in(contents.usualSection));
        }
        Map<Placement, Integer> numbers = new HashMap<>();
        int count = 0;
        for (Global global : symbols.module().globals().select(Placements::isPlaced)) {
            Placement wanted = of(global);
            requireSpelling(
                    global, wanted.name() + IrNames.unescape(global.linkage().comdat()));
            if (retained.contains(global) && statedSection(global).isPresent()) {
                uniqueNumbers.put(global, ++count);
            } else if (!first.computeIfAbsent(List.of(wanted.name(), wanted.group()), absent -> wanted)
                    .equals(wanted)) {
                numbers.putIfAbsent(wanted, ++count);
                uniqueNumbers.put(global, numbers.get(wanted));
            }
        }
    }

    private void requireSpelling(Global global, String names) {
        if (!SymbolNames.canQuote(names)) {
            throw Refusals.at(
                    symbols.module().source(),
                    global,
                    "cannot compile " + global + ": assembly cannot spell the name of its section");
        }
    }

    private Placement usual(Global global) {
        SectionKind contents = contents(global);
        Optional<Placement> merged =
                contents == SectionKind.CONSTANT && global.linkage().hasAny("unnamed_addr")
                        ? merged((GlobalVariable) global)
                        : Optional.empty();
        String suffix = ownSuffix(global);
        if (symbols.smallData().holds(global)) {
            String kind = contents == SectionKind.ZEROES ? ".sbss." : ".sdata.";
            return contents.in(kind + smallestAccess(((GlobalVariable) global).valueType()) + suffix);
        }
        String heat = heat(global)
                .map(word -> "." + word + (suffix.isEmpty() ? "." : ""))
                .orElse("");
        return merged.orElseGet(() -> contents.in(contents.usualSection + heat + suffix));
    }

    /** An offset from GP counts in the size of the access, so a linker puts the data of the smallest accesses nearest. */
    private static long smallestAccess(Type type) {
        Type shape = type instanceof Type.Named named ? named.body() : type;
        if (shape instanceof Type.Struct struct) {
            return struct.fields().collectLong(Placements::smallestAccess).minIfEmpty(Long.BYTES);
        }
        return shape instanceof Type.Array array
                ? smallestAccess(array.element())
                : Math.min(Long.BYTES, Layout.allocationSize(type));
    }

    /** A linker keeps one copy of equal strings and small constants, since their addresses do not matter. */
    private Optional<Placement> merged(GlobalVariable variable) {
        Constant value = variable.initializer().orElseThrow();
        int character = SectionKind.characterSize(value);
        long size = Layout.allocationSize(variable.valueType());
        int alignment = Math.max(variable.alignment(), Layout.alignment(variable.valueType()));
        String suffix = mustBeAlone(variable) ? ownSuffix(variable) : "";
        if (character != 0) {
            return Optional.of(SectionKind.CONSTANT
                    .in(".rodata.str" + character + "." + alignment + suffix)
                    .merging(character)
                    .withFlags("S"));
        }
        return MERGED_SIZES.contains(size) && !SectionKind.holdsAddress(value)
                ? Optional.of(
                        SectionKind.CONSTANT.in(".rodata.cst" + size + suffix).merging((int) size))
                : Optional.empty();
    }

    /** Such as {@code unlikely} or {@code startup}, by which a linker gathers code that runs together. */
    private Optional<String> heat(Global global) {
        if (global instanceof Function function && function.attributes().has("hot")) {
            return Optional.of("hot");
        } else if (global instanceof Function function && function.attributes().has("cold")) {
            return Optional.of("unlikely");
        }
        return global.attachments()
                .detectOptional(attachment -> attachment.kind().equals("section_prefix"))
                .flatMap(attachment ->
                        symbols.module().metadata().strings(attachment.node()).getLastOptional());
    }

    private String ownSuffix(Global global) {
        boolean isAsked = global instanceof Function ? sections.forFunctions() : sections.forData();
        return isAsked || mustBeAlone(global) ? "." + symbols.unquoted(global) : "";
    }

    private boolean mustBeAlone(Global global) {
        return retained.contains(global) || !global.linkage().comdat().isEmpty();
    }

    private SectionKind contents(Global global) {
        return SectionKind.of(global, symbols.isPositionIndependent(), sections);
    }
}
