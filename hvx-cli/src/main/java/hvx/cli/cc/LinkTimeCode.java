package hvx.cli.cc;

import static java.nio.charset.StandardCharsets.UTF_8;

import hvx.cli.io.UserFile;
import hvx.core.api.Source;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Links with our code in the place of the inputs' bitcode. Where that cannot be done, the link runs as it is, on the
 * code that our objects have beside their bitcode.
 *
 * @param model how the link's command would compile a file
 */
record LinkTimeCode(Launcher launcher, ClangJob model, LinkerJob linker) {
    /** Starts the name of empty metadata that stands for a flag, and outlasts the merging of modules. */
    private static final String NOTE = "!hvx.flag.";

    private static final String SMALL_BYTES = "G";
    private static final Pattern NOTED = Pattern.compile("^" + Pattern.quote(NOTE) + "(\\S+) = ", Pattern.MULTILINE);
    private static final List<String> KEPT_FLAGS = List.of("-fno-zero-initialized-in-bss", "-fno-use-init-array");

    /** The IR with the flags of its job that it does not reflect, since the link's command may lack them. */
    static String withFlags(String ir, ClangJob job) {
        List<String> flags =
                new ArrayList<>(KEPT_FLAGS.stream().filter(job::has).toList());
        flags.add(SMALL_BYTES + new CodeFlags(job).smallData().mostBytes());
        if (job.vectorizes()) {
            flags.add(ClangJob.VECTORIZES);
        }
        return ir + flags.stream().map(flag -> "\n" + NOTE + flag + " = !{}\n").collect(Collectors.joining());
    }

    /** Returns the exit status. */
    int link() throws IOException {
        if (!linker.isLld()) {
            return linkAsItIs(linker.namedFiles(), "the linker is not lld", false);
        } else if (linker.mentions(".*(lto-emit-|plugin-opt=emit-|thinlto-index-only).*")) {
            return linker.run();
        }
        MergedModule merged;
        try {
            merged = MergedModule.of(linker, new Bitcode(model));
        } catch (IOException failure) {
            return linkAsItIs(linker.namedFiles(), String.valueOf(failure.getMessage()), true);
        }
        if (!merged.ir().contains("+hvx")) {
            return linker.run();
        } else if (linker.mentions("--?exclude-libs.*")
                && merged.inputs().stream().anyMatch(LinkInput::isArchive)) {
            return linkAsItIs(paths(merged), "--exclude-libs needs each archive's code apart", true);
        }
        return compile(merged);
    }

    private int compile(MergedModule merged) throws IOException {
        UserFile object = new UserFile(linker.scratch().name("lto.o"));
        Compilation compilation = new Compilation(launcher, jobFor(merged.ir(), object), object.mode());
        Source ir = new Source(linker.job().output() + "(IR)", merged.ir());
        CompileResult result = compilation.translate(ir, launcher.choices().withoutHandOver());
        if (result.kind() == CompileResult.Kind.REFUSAL) {
            return linkAsItIs(paths(merged), new String(result.bytes(), UTF_8), true);
        }
        int status = compilation.finish(ir, result);
        return status != 0
                ? status
                : merged.replacedIn(linker, object.argument()).run();
    }

    /** Each symbol gets its own section, as from lld. Bitcode that is not ours gets LLVM's defaults. */
    private ClangJob jobFor(String ir, UserFile object) {
        List<String> noted =
                NOTED.matcher(ir).results().map(found -> found.group(1)).toList();
        List<String> words = new ArrayList<>(List.of(
                model.program(),
                "-cc1",
                "-emit-obj",
                "-flto=full",
                "-O2",
                "-ffunction-sections",
                "-fdata-sections",
                "-triple",
                model.valueOf("-triple").orElseThrow(),
                "-target-cpu",
                model.valueOf("-target-cpu").orElse("generic"),
                "-mrelocation-model",
                linker.mentions("--?(shared|pie)") ? "pic" : "static"));
        words.addAll(KEPT_FLAGS.stream().filter(noted::contains).toList());
        if (noted.contains(ClangJob.VECTORIZES)) {
            words.addAll(List.of("-mllvm", ClangJob.VECTORIZES));
        }
        noted.stream()
                .filter(flag -> flag.matches(SMALL_BYTES + "\\d{1,9}"))
                .map(flag -> Integer.parseInt(flag.substring(SMALL_BYTES.length())))
                .max(Comparator.naturalOrder())
                .ifPresent(bytes -> words.addAll(List.of("-mllvm", CodeFlags.SMALL_DATA + bytes)));
        words.addAll(List.of("-o", object.argument(), "-x", "ir", linker.job().output()));
        return new ClangJob(words);
    }

    /** A link that fails has said all that matters. */
    private int linkAsItIs(List<String> paths, String why, boolean isUnexpected) throws IOException {
        int status = linker.run();
        if (status != 0) {
            return status;
        }
        boolean hasBitcode = false;
        for (String path : paths) {
            LinkInput input = LinkInput.read(path);
            for (LinkInput.Member member : input.members()) {
                hasBitcode |= member.bitcode().isPresent();
                if (member.isBitcodeAlone() && mayUseHvx(member)) {
                    return handOver(input.nameOf(member), why);
                }
            }
        }
        String news = "the files are not optimized together, and keep the code that they were compiled to: " + why;
        if (hasBitcode && isUnexpected) {
            Launcher.warn(linker.job().output(), news);
        } else if (hasBitcode) {
            launcher.remark(linker.job().output(), news);
        }
        return 0;
    }

    private boolean mayUseHvx(LinkInput.Member member) {
        try {
            return new Bitcode(model).text(member.bytes()).contains("+hvx");
        } catch (IOException unreadable) {
            return true;
        }
    }

    private int handOver(String file, String why) {
        File output = new File(linker.job().output());
        if (launcher.insists() && output.isFile()) {
            output.delete();
        }
        launcher.object(file, "the linker compiles its bitcode with LLVM's back end", why);
        return 0;
    }

    private static List<String> paths(MergedModule merged) {
        return merged.inputs().stream().map(LinkInput::path).toList();
    }
}
