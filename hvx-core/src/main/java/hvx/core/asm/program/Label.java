package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** What the source says of a name. It is a place in a section, an expression, a common block, or undefined. */
public final class Label {
    public final String name;

    /** Where the source first mentions it. */
    public final AsmToken firstMention;

    public Symbol.Binding binding = Symbol.Binding.LOCAL;
    public Symbol.Type type = Symbol.Type.NONE;
    public int visibility;
    public boolean isDeclaredLocal;
    /** By {@code .equiv}, which no later directive may undo. */
    public boolean isSetForGood;

    public @Nullable SectionDraft section;

    /** In its section; this changes until the layout has settled. */
    public int offset;

    public @Nullable Expression definition;

    public @Nullable Expression size;

    /** Not zero for a common block. */
    public int commonAlignment;
    /** See {@link Symbol#smallAccess}. */
    public int smallAccess;

    Label(String name, AsmToken firstMention) {
        this.name = name;
        this.firstMention = firstMention;
    }

    /** A temporary one that only the assembler's own tables refer to. */
    public static Label unnamed(AsmToken place) {
        return new Label(".L", place);
    }

    public boolean isDefined() {
        return section != null || definition != null || commonAlignment != 0;
    }

    /** Whether it stays out of the symbol table unless a relocation needs it. */
    public boolean isTemporary() {
        return name.startsWith(".L") && binding == Symbol.Binding.LOCAL;
    }
}
