package hvx.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("hvx.core", "hvx.align", "hvx.codegen", "hvx.sim", "hvx.prove", "hvx.cli")
            .that(describe(
                    "are no tests",
                    type -> !Files.exists(source("test", type.getName().replaceFirst("[$].*", "")))));

    @Test
    void theModulesAreInLayers() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .withOptionalLayers(true)
                .layer("core")
                .definedBy("hvx.core..")
                .layer("align")
                .definedBy("hvx.align..")
                .layer("codegen")
                .definedBy("hvx.codegen..")
                .layer("sim")
                .definedBy("hvx.sim..")
                .layer("prove")
                .definedBy("hvx.prove..")
                .layer("cli")
                .definedBy("hvx.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("align")
                .mayOnlyAccessLayers("core")
                .whereLayer("codegen")
                .mayOnlyAccessLayers("core", "align")
                .whereLayer("prove")
                .mayOnlyAccessLayers("core", "sim")
                .whereLayer("sim")
                .mayOnlyAccessLayers("core")
                .ensureAllClassesAreContainedInArchitecture()
                .check(PRODUCT);
    }

    @Test
    void noPackagesDependOnEachOtherInACycle() {
        slices().matching("hvx.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theSimulatorIsInLayers() {
        assertLayers(
                "hvx.sim",
                "memory dma dwarf link runtime linux",
                "bytecode operand methods semantics simd",
                "state step translate jit engine",
                "machine backtrace profile",
                "interpreter debug",
                "session verify",
                "api");
    }

    @Test
    void theProverIsInLayers() {
        assertLayers("hvx.prove", "term", "meaning", "path", "check", "api");
    }

    @Test
    void theCodeGeneratorIsInLayers() {
        assertLayers(
                "hvx.codegen",
                "emit shuffle legal narrow softfloat rules",
                "matrix arithmetic sums divide vector expand types",
                "mir packet schedule optimize modulo regalloc layout",
                "prepare abi select qfloat debug print",
                "driver",
                "api");
    }

    @Test
    void theReferenceInterpreterSharesNoLogicWithThePasses() {
        noClasses()
                .that()
                .resideInAPackage("hvx.sim.interpreter..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "hvx.core.analysis..",
                        "hvx.core.transform..",
                        "hvx.core.loop..",
                        "hvx.core.emit..",
                        "hvx.core.rules..")
                .check(PRODUCT);
    }

    @Test
    void eachPackageSaysWhatItIsFor() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackageName).distinct())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(source("main", name + ".package-info"))
                        .content()
                        .startsWith("/**"));
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(PRODUCT.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.endsWith("-info")))
                .isNotEmpty()
                .doesNotHaveDuplicates();
    }

    @Test
    void theIrKnowsNothingOfItsTextOrItsAnalyses() {
        noClasses()
                .that()
                .resideInAPackage("hvx.core.ir")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("hvx.core.text", "hvx.core.print", "hvx.core.check", "hvx.core.analysis..")
                .check(PRODUCT);
    }

    @Test
    void supportedPackagesShowOnlyEachOtherAndTheJdk() {
        List<JavaClass> supported = PRODUCT.stream()
                .filter(type -> isSupported(type) && isVisible(type))
                .toList();

        assertThat(supported).isNotEmpty().allSatisfy(type -> assertThat(typesShownBy(type))
                .as(type.getName())
                .allMatch(shown -> shown.isPrimitive() || shown.getName().startsWith("java.") || isSupported(shown)));
    }

    /** Each layer names packages of the module, from the bottom up. None may use a later layer, and none is left out. */
    private static void assertLayers(String module, String... layers) {
        Architectures.LayeredArchitecture rule = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (int index = 0; index < layers.length; index++) {
            String layer = layers[index];
            rule = rule.layer(layer)
                    .definedBy(Stream.of(layer.split(" "))
                            .map(name -> module + "." + name + "..")
                            .toArray(String[]::new));
            rule = index == 0
                    ? rule.whereLayer(layer).mayNotAccessAnyLayer()
                    : rule.whereLayer(layer).mayOnlyAccessLayers(Arrays.copyOf(layers, index));
        }
        rule.ensureAllClassesAreContainedInArchitectureIgnoring(
                        JavaClass.Predicates.resideOutsideOfPackage(module + ".."))
                .check(PRODUCT);
    }

    private static Path source(String set, String className) {
        return Path.of(
                "../hvx-" + className.split("[.]", -1)[1], "src", set, "java", className.replace('.', '/') + ".java");
    }

    private static List<JavaClass> typesShownBy(JavaClass type) {
        List<JavaType> shown = new ArrayList<>(type.getInterfaces());
        type.getSuperclass().ifPresent(shown::add);
        type.getFields().stream().filter(ArchitectureTest::isExposed).forEach(field -> shown.add(field.getType()));
        type.getCodeUnits().stream().filter(ArchitectureTest::isExposed).forEach(method -> {
            shown.add(method.getReturnType());
            shown.addAll(method.getParameterTypes());
            shown.addAll(method.getExceptionTypes());
        });
        return shown.stream()
                .flatMap(each -> each.getAllInvolvedRawTypes().stream())
                .map(JavaClass::getBaseComponentType)
                .toList();
    }

    private static boolean isSupported(JavaClass type) {
        return type.getPackageName().matches("hvx\\.\\w+\\.api");
    }

    private static boolean isVisible(JavaClass type) {
        Optional<JavaClass> outer = type.getEnclosingClass();
        return isExposed(type) && (outer.isEmpty() || isVisible(outer.get()));
    }

    private static boolean isExposed(HasModifiers element) {
        return element.getModifiers().contains(PUBLIC) || element.getModifiers().contains(PROTECTED);
    }
}
