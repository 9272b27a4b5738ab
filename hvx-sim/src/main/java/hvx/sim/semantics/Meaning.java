package hvx.sim.semantics;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one operation computes: a {@link Semantics} method with its leading constants. */
public final class Meaning {
    private final Method method;
    private final List<Object> constants;
    private final List<Shape> results;
    private final List<Shape> arguments;
    private volatile @Nullable Operation operation;

    Meaning(Method method, List<Object> constants) {
        this.method = method;
        this.constants = List.copyOf(constants);
        List<Shape> operands = new ArrayList<>();
        int resultCount = method.getAnnotation(Semantics.class).results();
        if (method.getReturnType() != void.class) {
            operands.add(Shape.of(method.getReturnType()));
            if (resultCount == 2) {
                operands.add(Shape.WORD);
            }
        }
        Class<?>[] parameters = method.getParameterTypes();
        for (int i = constants.size(); i < parameters.length; i++) {
            if (parameters[i] != Status.class) {
                operands.add(Shape.of(parameters[i]));
            }
        }
        results = List.copyOf(operands.subList(0, resultCount));
        arguments = List.copyOf(operands.subList(resultCount, operands.size()));
    }

    Method method() {
        return method;
    }

    /** The method's first parameters: enum constants, booleans and integers. */
    List<Object> constants() {
        return constants;
    }

    public List<Shape> results() {
        return results;
    }

    public List<Shape> arguments() {
        return arguments;
    }

    /** The fast way to call this, made on first use. */
    public Operation operation() {
        Operation made = operation;
        if (made == null) {
            made = OperationWriter.implement(this);
            operation = made;
        }
        return made;
    }
}
