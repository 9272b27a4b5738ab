package hvx.sim.methods;

import hvx.core.isa.HexagonOp;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@link Semantics} methods of some classes, by name. Only the names are worked out ahead of use. */
public final class MeaningMethods {
    private final Map<String, Binding> bindings = new HashMap<>();

    private MeaningMethods(Class<?>... families) {
        for (Class<?> family : families) {
            for (Method method : family.getDeclaredMethods()) {
                Semantics semantics = method.getAnnotation(Semantics.class);
                if (semantics != null) {
                    for (String pattern : semantics.value()) {
                        expand("", pattern, new Binding(method, List.of()));
                    }
                }
            }
        }
    }

    /** A program pays for indexing only the half, scalar or vector, that it uses. */
    public static Optional<MeaningMethod> find(HexagonOp op) {
        Binding binding = (op.isVector() ? OfVectors.METHODS : OfScalars.METHODS).bindings.get(op.name());
        return binding == null ? Optional.empty() : Optional.of(binding.meaning());
    }

    private static final class OfScalars {
        static final MeaningMethods METHODS =
                new MeaningMethods(ScalarFloats.class, ScalarConversions.class, ScalarFloatSteps.class, Cabac.class);
    }

    private static final class OfVectors {
        static final MeaningMethods METHODS = new MeaningMethods(VectorFloats.class, VectorQfloats.class);
    }

    private void expand(String prefix, String pattern, Binding binding) {
        int open = pattern.indexOf('{');
        if (open < 0) {
            add(prefix.concat(pattern), binding);
            return;
        }
        int close = pattern.indexOf('}', open);
        String stem = prefix.concat(pattern.substring(0, open));
        for (String choice : pattern.substring(open + 1, close).split("\\|", -1)) {
            int equals = choice.indexOf('=');
            String spelling = equals < 0 ? choice : choice.substring(0, equals);
            expand(stem.concat(spelling), pattern.substring(close + 1), binding.with(choice.substring(equals + 1)));
        }
    }

    private void add(String text, Binding binding) {
        int open = text.indexOf('(');
        if (open >= 0) {
            add(
                    text.substring(0, open),
                    binding.with(text.substring(open + 1, text.length() - 1).split(",", -1)));
        } else if (bindings.put(text, binding) != null) {
            throw new IllegalStateException(text + " has two meanings");
        }
    }

    /** A method with its constants as the name spells them. */
    private record Binding(Method method, List<String> constants) {
        Binding with(String... more) {
            List<String> all = new ArrayList<>(constants);
            Collections.addAll(all, more);
            return new Binding(method, all);
        }

        MeaningMethod meaning() {
            Class<?>[] types = method.getParameterTypes();
            List<Object> values = new ArrayList<>();
            for (String constant : constants) {
                values.add(parse(types[values.size()], constant));
            }
            return new MeaningMethod(method, values);
        }

        private Object parse(Class<?> type, String text) {
            if (type == boolean.class) {
                return !text.isEmpty() && !text.equals("false");
            } else if (type == int.class) {
                return Integer.valueOf(text);
            }
            for (Object member : type.getEnumConstants()) {
                if (member.toString().equalsIgnoreCase(text)) {
                    return member;
                }
            }
            throw new IllegalStateException(method + " has no constant " + text);
        }
    }
}
