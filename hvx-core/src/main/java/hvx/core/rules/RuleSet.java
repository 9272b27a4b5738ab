package hvx.core.rules;

import hvx.core.ir.Instruction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/** Rules in the order in which they are tried, indexed by the operator at their root. Nothing is read until then. */
public final class RuleSet {
    private final Supplier<ListIterable<RuleFile>> reader;
    private final Consumer<Match> watcher;
    private final Map<Mnemonic, ListIterable<RuleFile.Row>> byRoot = new ConcurrentHashMap<>();
    private @Nullable ListIterable<RuleFile> files;

    private RuleSet(Supplier<ListIterable<RuleFile>> reader, Consumer<Match> watcher) {
        this.reader = reader;
        this.watcher = watcher;
    }

    /** The files with these names, less {@code .rules}, that lie beside a class. */
    public static RuleSet beside(Class<?> neighbour, String... names) {
        return new RuleSet(
                () -> Lists.fixedSize.of(names).collect(name -> RuleFile.beside(neighbour, name)), match -> {});
    }

    /** The file's rules, and then these. */
    public RuleSet after(RuleFile first) {
        return new RuleSet(() -> Lists.mutable.of(first).withAll(files()), watcher);
    }

    /** The same rules, which show each match that is chosen to the watcher. */
    public RuleSet watchedBy(Consumer<Match> other) {
        return new RuleSet(this::files, other);
    }

    /** The first rule that applies. */
    public @Nullable Match match(Instruction root, RuleContext context) {
        return match(context.operation(root), root, context, match -> true);
    }

    /** The first match that the caller accepts. It sees them all in order, so it may also choose by cost. */
    public @Nullable Match match(Operation operation, Instruction root, RuleContext context, Predicate<Match> accepts) {
        Match match = null;
        for (RuleFile.Row row : byRoot.computeIfAbsent(operation.mnemonic(), this::rootedAt)) {
            if (operation.hasHead(row.head())) {
                match = match == null ? new Match(operation, root, context, accepts) : match;
                if (match.tries(row.rule())) {
                    watcher.accept(match);
                    return match;
                }
            }
        }
        return null;
    }

    private ListIterable<RuleFile.Row> rootedAt(Mnemonic mnemonic) {
        String name = mnemonic.toString();
        return files().flatCollect(file ->
                file.rows.select(row -> row.left.startsWith(name) && row.name().equals(name)));
    }

    private synchronized ListIterable<RuleFile> files() {
        if (files == null) {
            files = reader.get();
        }
        return files;
    }
}
