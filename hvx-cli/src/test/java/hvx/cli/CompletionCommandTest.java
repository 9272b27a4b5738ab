package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompletionCommandTest {
    @Test
    void theScriptCoversTheOtherCommands() {
        assertThat(Invocation.hvx("completion").out()).contains("complete -F", "--back-end", "--max-packets", "v66");
    }
}
