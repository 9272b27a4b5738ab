package hvx.core.ir;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;

/** A symbol of the module. As an operand it is its address. */
public abstract sealed class Global implements Constant permits Function, GlobalVariable {
    private final String name;
    private Linkage linkage = Linkage.EXTERNAL;
    private Attributes properties = Attributes.NONE;
    private ImmutableList<Instruction.Attachment> attachments = Lists.immutable.empty();

    Global(String name) {
        this.name = name;
    }

    /** Without {@code @} or quotes. */
    public String name() {
        return name;
    }

    public Linkage linkage() {
        return linkage;
    }

    public void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    /** A variable's attributes, or those of a function that follow its section or comdat, as {@code align} may. */
    public Attributes properties() {
        return properties;
    }

    public void addProperties(Attributes more) {
        properties = new Attributes(
                (properties.text() + " " + more.text()).strip(),
                properties.all().newWithAll(more.all()));
    }

    public ImmutableList<Instruction.Attachment> attachments() {
        return attachments;
    }

    public void attach(Instruction.Attachment attachment) {
        attachments = attachments.newWith(attachment);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other;
    }

    /** That of the name, so that hashed collections iterate alike on every run. */
    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return "@" + name;
    }
}
