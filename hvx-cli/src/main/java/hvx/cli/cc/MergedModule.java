package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.core.host.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Bags;

/**
 * What lld makes of a link's bitcode when it stops before code generation. lld itself resolves the symbols, so archives,
 * visibility and version scripts mean what they always do.
 *
 * @param inputs the files that gave bitcode
 * @param loaded the names of the objects and members that lld took
 * @param ir empty if there was no bitcode
 */
record MergedModule(List<LinkInput> inputs, Bag<String> loaded, String ir) {
    /** Loops are left to our vectorizer and our pipeliner. */
    private static final List<String> OPTIONS = List.of(
            "--fat-lto-objects",
            "--lto-emit-llvm",
            "--no-fatal-warnings",
            "--no-demangle",
            "--trace",
            "-mllvm",
            "-vectorize-loops=false",
            "-mllvm",
            "-interleave-loops=false",
            "-mllvm",
            "-unroll-runtime=false",
            "-mllvm",
            "-unroll-allow-partial=false",
            "-mllvm",
            "-unroll-allow-peeling=false");

    static MergedModule of(LinkerJob linker, Bitcode bitcode) throws IOException {
        Path merged = Path.of(linker.scratch().name("merged.bc"));
        Path reasons = Path.of(linker.scratch().name("extracted.txt"));
        LinkerJob optimizer = linker.with(OPTIONS).with(List.of("-o", merged.toString()));
        Bag<String> loaded = Bags.mutable.withAll(trace(optimizer.with(List.of("--why-extract=" + reasons))));
        List<LinkInput> inputs = new ArrayList<>();
        for (String path : filesOf(loaded)) {
            LinkInput input = LinkInput.read(path);
            if (input.members().stream()
                    .anyMatch(each -> loaded.contains(input.nameOf(each))
                            && each.bitcode().isPresent())) {
                inputs.add(input);
            }
        }
        MergedModule found = new MergedModule(inputs, loaded, "");
        if (inputs.isEmpty()) {
            return found;
        }
        LinkerJob whole = found.withoutThinModules(optimizer, bitcode);
        if (!whole.equals(optimizer)) {
            trace(whole);
        }
        return Files.exists(merged)
                ? new MergedModule(inputs, loaded, bitcode.text(Files.readAllBytes(merged)) + found.references(reasons))
                : found;
    }

    /** The link with an object in the place of all the bitcode. A version script may name what is now optimized away. */
    LinkerJob replacedIn(LinkerJob linker, String object) throws IOException {
        LinkerJob changed = linker.withObject(
                        object, inputs.stream().map(LinkInput::path).toList())
                .with(List.of("--undefined-version"));
        for (LinkInput input : inputs) {
            // Of several members with one name, only some may be merged. Then nothing is left to ask for those.
            Bag<String> offered =
                    Bags.mutable.fromStream(input.members().stream().map(input::nameOf));
            changed = changed.replacing(
                    input,
                    input.with(input.members().stream()
                            .filter(each -> each.bitcode().isEmpty()
                                    || loaded.occurrencesOf(input.nameOf(each))
                                            < offered.occurrencesOf(input.nameOf(each)))
                            .toList()));
        }
        return changed;
    }

    private static List<String> trace(LinkerJob optimizer) throws IOException {
        Programs.Output run = optimizer.capture();
        if (run.status() != 0) {
            throw new IOException(run.errors()
                    .lines()
                    .filter(line -> line.contains("error"))
                    .findFirst()
                    .orElse("the linker failed"));
        }
        return new String(run.out(), UTF_8).lines().toList();
    }

    /** Either name in {@code archive(member)} may hold brackets too. */
    private static Set<String> filesOf(Bag<String> loaded) {
        Set<String> files = new LinkedHashSet<>();
        for (String name : loaded.toSortedSet()) {
            int end = name.length();
            while (end > 0 && !new File(name.substring(0, end)).isFile()) {
                end = name.lastIndexOf('(', end - 1);
            }
            if (end > 0) {
                files.add(name.substring(0, end));
            }
        }
        return files;
    }

    /** lld would keep a module of ThinLTO apart, so bitcode that is not ours is written again without its summary. */
    private LinkerJob withoutThinModules(LinkerJob optimizer, Bitcode bitcode) throws IOException {
        LinkerJob changed = optimizer;
        for (LinkInput input : inputs) {
            List<LinkInput.Member> members = new ArrayList<>();
            for (LinkInput.Member member : input.members()) {
                if (loaded.contains(input.nameOf(member)) && member.isForeign()) {
                    String text = bitcode.text(member.bitcode().orElseThrow());
                    members.add(new LinkInput.Member(
                            member.name(),
                            bitcode.of(
                                    text.replace("!\"EnableSplitLTOUnit\", i32 0", "!\"EnableSplitLTOUnit\", i32 1"))));
                } else {
                    members.add(member);
                }
            }
            changed = members.equals(input.members()) ? changed : changed.replacing(input, input.with(members));
        }
        return changed;
    }

    /** A member stays in the program, with its constructors, even if the call that brought it in is optimized away. */
    private String references(Path reasons) throws IOException {
        Set<String> merged = inputs.stream()
                .flatMap(input -> input.members().stream()
                        .filter(each -> each.bitcode().isPresent())
                        .map(input::nameOf))
                .collect(Collectors.toSet());
        return new String(Files.readAllBytes(reasons), UTF_8)
                .lines()
                .map(line -> line.split("\t", -1))
                .filter(row -> row.length == 3
                        && merged.contains(row[0])
                        && !merged.contains(row[1])
                        && row[2].matches("[\\w.$]+"))
                .map(row -> "module asm \".globl \\22" + row[2] + "\\22\"\n")
                .collect(Collectors.joining());
    }
}
