package hvx.core.asm;

import static java.util.Objects.requireNonNull;

import hvx.core.asm.program.Evaluator;
import hvx.core.asm.program.Evaluator.Value;
import hvx.core.asm.program.Expression;
import hvx.core.asm.program.Label;
import hvx.core.asm.program.Labels;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.elf.Section;
import hvx.core.elf.Symbol;
import hvx.core.elf.Symbol.Binding;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The symbols of the object: the labels that are worth a name, and those that a relocation needs. */
final class SymbolTable {
    private final SourceMap source;
    private final Evaluator evaluator;
    private final Map<SectionDraft, Integer> sectionIndexes = new HashMap<>();
    private final Map<Label, Integer> indexes = new HashMap<>();
    private final Map<SectionDraft, Integer> sectionSymbols = new HashMap<>();
    private final List<Symbol> symbols = new ArrayList<>();

    SymbolTable(SourceMap source, Evaluator evaluator, Program program) {
        this.source = source;
        this.evaluator = evaluator;
        refuseLookAlikes(program.labels());
        for (SectionDraft section : program.sections()) {
            sectionIndexes.put(section, sectionIndexes.size());
        }
        program.fileNames.forEach(
                name -> symbols.add(new Symbol(name, Symbol.ABSOLUTE, 0, 0, Binding.LOCAL, Symbol.Type.FILE, 0)));
        for (Label label : program.labels().all()) {
            boolean isDeclared =
                    label.binding != Binding.LOCAL || label.visibility != 0 || label.type != Symbol.Type.NONE;
            boolean isWanted = !label.isTemporary() && (label.isDefined() || isDeclared);
            if (isWanted && (label.definition == null || isPlaced(evaluator.evaluate(label.definition)))) {
                indexOf(label);
            }
        }
    }

    List<Symbol> symbols() {
        return symbols;
    }

    boolean has(Label label) {
        return indexes.containsKey(label);
    }

    /** The index of the section that holds a label. */
    OptionalInt sectionOf(Optional<Label> label) {
        return label.map(placed -> sectionIndexes.get(placed.section))
                .map(OptionalInt::of)
                .orElse(OptionalInt.empty());
    }

    /** The symbol for the start of a section. */
    int indexOf(SectionDraft section) {
        return sectionSymbols.computeIfAbsent(section, absent -> {
            int index = requireNonNull(sectionIndexes.get(section));
            symbols.add(new Symbol(section.name, index, 0, 0, Binding.LOCAL, Symbol.Type.SECTION, 0));
            return symbols.size() - 1;
        });
    }

    int indexOf(Label label) {
        if (label.type == Symbol.Type.SECTION) {
            return indexOf(requireNonNull(label.section));
        }
        if (!indexes.containsKey(label)) {
            indexes.put(label, symbols.size());
            symbols.add(symbol(label));
        }
        return indexes.get(label);
    }

    /** An accent may be part of its letter or follow it. With both spellings, a name would silently be left undefined. */
    private void refuseLookAlikes(Labels labels) {
        Map<String, Label> byLook = new HashMap<>();
        for (Label label : labels.all()) {
            Label other = byLook.putIfAbsent(Normalizer.normalize(label.name, Normalizer.Form.NFC), label);
            if (other != null && other.isDefined() != label.isDefined()) {
                throw source.error(
                        label.firstMention,
                        "an earlier name looks like this one, but only one of them has a separate combining accent");
            }
        }
    }

    /** Whether an expression can be a symbol's value. Another name for an undefined symbol cannot. */
    private static boolean isPlaced(Value value) {
        Label base = value.plus();
        return value.minus() == null && (base == null || base.section != null);
    }

    private Symbol symbol(Label label) {
        if (!label.isDefined() && label.isTemporary()) {
            throw source.error(label.firstMention, "the label " + label.firstMention.describe() + " is never defined");
        }
        Value value = label.definition == null ? new Value(label, null, 0, "") : evaluator.evaluate(label.definition);
        Label base = value.plus();
        if (base == null) {
            return new Symbol(
                    label.name,
                    Symbol.ABSOLUTE,
                    (int) value.constant(),
                    label.size == null ? 0 : (int) evaluator.constant(label.size),
                    label.binding,
                    label.type,
                    label.visibility);
        }
        Expression size = label.size != null ? label.size : base.size;
        SectionDraft section = base.section;
        return new Symbol(
                label.name,
                section != null
                        ? requireNonNull(sectionIndexes.get(section))
                        : label.isDefined() ? Symbol.COMMON : Symbol.UNDEFINED,
                section != null ? base.offset + (int) value.constant() : label.commonAlignment,
                size == null ? 0 : (int) evaluator.constant(size),
                label.isDefined() || label.binding == Binding.WEAK ? label.binding : Binding.GLOBAL,
                section != null && section.has(Section.THREAD_LOCAL)
                        ? Symbol.Type.THREAD_LOCAL
                        : label.type != Symbol.Type.NONE ? label.type : base.type,
                label.visibility,
                label.smallAccess);
    }

    /** A linker takes a thread-local relocation only against a symbol that says it is one. */
    void markThreadLocal(int index) {
        Symbol old = symbols.get(index);
        symbols.set(
                index,
                new Symbol(
                        old.name(),
                        old.section(),
                        old.value(),
                        old.size(),
                        old.binding(),
                        Symbol.Type.THREAD_LOCAL,
                        old.visibility()));
    }
}
