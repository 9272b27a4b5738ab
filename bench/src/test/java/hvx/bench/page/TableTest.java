package hvx.bench.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class TableTest {
    private static final String PAGE = "<!-- one -->\nold\n<!-- end -->\ntext\n<!-- two -->\nold\n<!-- end -->\n";

    @Test
    void replacesOnlyWhatStandsBetweenItsMarks() {
        assertThat(new Table("A").placedIn(PAGE, "two"))
                .isEqualTo("<!-- one -->\nold\n<!-- end -->\ntext\n<!-- two -->\n| A |\n|---|\n<!-- end -->\n");
    }

    @Test
    void refusesAPageWithoutItsMark() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Table("A").placedIn(PAGE, "three"));
    }
}
