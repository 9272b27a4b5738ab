package hvx.cli.startup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;

class PrelinkerTest {
    /** Lambdas and records of each shape. */
    public static final class Samples implements Supplier<List<Object>> {
        private record Point(int x, long y, double z, boolean b, char c, String name) {}

        private interface WithDefault {
            default String greeting() {
                return Optional.of("in ").map(start -> start + name()).orElseThrow();
            }

            String name();
        }

        private final int field = Integer.parseInt("5");

        @Override
        public List<Object> get() {
            long wide = field + (1L << 40);
            List<Object> all = new ArrayList<>();
            Consumer<Object> dropsResult = all::add;
            dropsResult.accept(((Function<Integer, Long>) x -> x + wide + field).apply(1));
            all.add(((ToLongFunction<Integer>) Long::reverse).applyAsLong(3));
            all.add(((ToIntFunction<Character>) Math::abs).applyAsInt('a'));
            all.add(((IntToDoubleFunction) this::twice).applyAsDouble(2));
            all.add(((Function<String, Integer>) String::length).apply("four"));
            all.add(((ToIntFunction<List<Integer>>) List::size).applyAsInt(List.of(1)));
            all.add(((ToLongFunction<Supplier<Integer>>) Supplier::get).applyAsLong(() -> -7));
            all.add(((Function<String, StringBuilder>) StringBuilder::new)
                    .apply("made")
                    .toString());
            all.add(Arrays.toString(((IntFunction<int[]>) int[]::new).apply(2)));
            all.add(((WithDefault) () -> "an interface").greeting());
            all.add(Lists.mutable.of(1, 2).collect(x -> x * field));
            Point point = new Point(-1, wide, Double.NaN, true, 'c', null);
            all.add(List.of(point.hashCode(), point.equals(new Point(-1, wide, Double.NaN, true, 'c', null))));
            all.add(List.of(point.equals(new Point(-1, wide, Double.NaN, true, 'c', "")), point.equals(all.get(0))));
            all.add(new Point(0, 0, 0.0, true, 'c', "").equals(new Point(0, 0, -0.0, true, 'c', "")));
            return all;
        }

        private int twice(long x) {
            return (int) (2 * x);
        }
    }

    /** Loads the toolkit's classes anew, rewritten. */
    private static final class Rewriting extends ClassLoader {
        final Map<String, byte[]> made = new HashMap<>();

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = name.startsWith("hvx.") ? findLoadedClass(name) : super.loadClass(name, resolve);
            String file = name.replace('.', '/');
            if (known != null) {
                return known;
            } else if (!made.containsKey(file)) {
                try (InputStream in = getResourceAsStream(file + ".class")) {
                    made.putAll(Prelinker.rewrite(in.readAllBytes()));
                } catch (IOException failure) {
                    throw new ClassNotFoundException(name, failure);
                }
            }
            return defineClass(name, made.get(file), 0, made.get(file).length);
        }
    }

    @Test
    void rewrittenCodeGivesTheSameResults() throws ReflectiveOperationException {
        Object rewritten = new Rewriting()
                .loadClass(Samples.class.getName())
                .getConstructor()
                .newInstance();

        assertThat(((Supplier<?>) rewritten).get()).isEqualTo(new Samples().get());
    }

    @Test
    void theWholeToolkitPassesTheVerifierAndLinksNoLambda() throws ClassNotFoundException {
        Rewriting loader = new Rewriting();
        for (JavaClass type : new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("hvx")) {
            loader.loadClass(type.getName());
        }

        assertThat(loader.made).hasSizeGreaterThan(2000);
        for (String name : List.copyOf(loader.made.keySet())) {
            // Asking for its members makes the JVM link a class, and so verify it.
            assertThat(loader.loadClass(name.replace('/', '.')).getDeclaredConstructors())
                    .isNotNull();
            assertThat(new String(loader.made.get(name), ISO_8859_1))
                    .as(name)
                    .matches(text -> name.contains("/startup/") || !text.contains("LambdaMetafactory"));
        }
    }
}
