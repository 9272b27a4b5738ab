package hvx.core.ir;

/** A parameter of a function. */
public final class Argument extends Local {
    private final Attributes attributes;

    Argument(Type type, int id, Attributes attributes) {
        super(type, id);
        this.attributes = attributes;
    }

    public Attributes attributes() {
        return attributes;
    }
}
