package hvx.sim;

import hvx.sim.engine.SimulateCommand;
import hvx.sim.interpreter.InterpretCommand;
import hvx.testkit.FileTests;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class FilesTest {
    @TestFactory
    List<DynamicTest> files() throws IOException {
        return FileTests.of(Map.of("interpret", InterpretCommand::run, "simulate", SimulateCommand::run));
    }
}
