package hvx.cli;

import hvx.cli.io.Overwrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The files that a command line names, by whether the command reads or writes them. */
record NamedFiles(List<String> inputs, List<String> outputs) {
    private static final Set<String> WRITING = Set.of("--output", "--json", "--html", "--save");
    private static final String FROM_FILE = "=@";

    static NamedFiles of(ParseResult command) {
        NamedFiles files = new NamedFiles(new ArrayList<>(), new ArrayList<>());
        command.matchedArgs().stream()
                .distinct()
                .filter(argument -> argument.arity().max() > 0)
                .forEach(argument -> argument.originalStringValues().forEach(word -> files.add(argument, word)));
        return files;
    }

    void refuseLosses() {
        Overwrites.refuse(inputs, outputs);
        Overwrites.refuseSources(outputs);
        Overwrites.refuseRepeats(outputs);
    }

    private void add(ArgSpec argument, String word) {
        if (argument instanceof OptionSpec option && WRITING.contains(option.longestName())) {
            String file = argument.typeInfo().isMap() ? word.substring(word.indexOf('=') + 1) : word;
            if (!file.equals("-")) {
                outputs.add(file);
            }
        } else if (argument.isPositional() || argument.paramLabel().equals("FILE")) {
            inputs.add(word.equals("-") ? "/dev/stdin" : word);
        }
        if (word.contains(FROM_FILE)) {
            inputs.add(word.substring(word.indexOf(FROM_FILE) + FROM_FILE.length()));
        }
    }
}
