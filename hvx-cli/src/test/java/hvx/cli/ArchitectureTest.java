package hvx.cli;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/hvx/testkit/"))
            .importPackages("hvx");

    @Test
    void librariesDependOnTheCoreAlone() {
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
                .layer("cli")
                .definedBy("hvx.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("align")
                .mayOnlyAccessLayers("core")
                .whereLayer("codegen")
                .mayOnlyAccessLayers("core", "align")
                .whereLayer("sim")
                .mayOnlyAccessLayers("core")
                .ensureAllClassesAreContainedInArchitecture()
                .check(PRODUCT);
    }

    @Test
    void theIrKnowsNothingOfItsTextOrItsAnalyses() {
        noClasses()
                .that()
                .resideInAPackage("hvx.core.ir")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("hvx.core.text", "hvx.core.analysis..")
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
