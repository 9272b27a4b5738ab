package hvx.core.asm;

import hvx.core.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** What the source says of a name. It is a place in a section, an expression, a common block, or undefined. */
final class Label {
    final String name;

    /** Where the source first mentions it. */
    final Token firstMention;

    Symbol.Binding binding = Symbol.Binding.LOCAL;
    Symbol.Type type = Symbol.Type.NONE;
    int visibility;
    boolean isDeclaredLocal;
    /** By {@code .equiv}, which no later directive may undo. */
    boolean isSetForGood;

    @Nullable
    SectionDraft section;

    /** In its section; this changes until the layout has settled. */
    int offset;

    @Nullable
    Expression definition;

    @Nullable
    Expression size;

    /** Not zero for a common block. */
    int commonAlignment;
    /** See {@link Symbol#smallAccess}. */
    int smallAccess;

    Label(String name, Token firstMention) {
        this.name = name;
        this.firstMention = firstMention;
    }

    /** A temporary one that only the assembler's own tables refer to. */
    static Label unnamed(Token place) {
        return new Label(".L", place);
    }

    boolean isDefined() {
        return section != null || definition != null || commonAlignment != 0;
    }

    /** Whether it stays out of the symbol table unless a relocation needs it. */
    boolean isTemporary() {
        return name.startsWith(".L") && binding == Symbol.Binding.LOCAL;
    }
}
