package hvx.sim.interpreter.state;

import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.MetadataTable;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.sim.interpreter.value.Halt;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Holds one activation to its {@code noalias} parameters, alias scopes and type tags. Accesses that make the same claims share an
 * account of the bytes that they touch. Two accounts that are promised to be apart must not share a written byte.
 */
public final class AliasLedger {
    private record Claims(Optional<Value> origin, Set<String> scopes, Set<String> apartFrom, Optional<String> type) {}

    private final MetadataTable metadata;
    private final MutableMap<Claims, Account> byClaims = Maps.mutable.empty();
    private final MutableList<Account> accounts = Lists.mutable.empty();
    private final boolean promisesAnything;

    AliasLedger(Function function) {
        this.metadata = function.module().metadata();
        this.promisesAnything = function.arguments().anySatisfy(AliasLedger::isNoAlias)
                || function.instructions()
                        .anySatisfy(each -> each.attachment("noalias").isPresent())
                || mixesTypes(function);
    }

    /** The account of an access; none if the function makes no promise that it could break. */
    public Optional<Account> account(Instruction access, Value origin) {
        if (!promisesAnything) {
            return Optional.empty();
        }
        Claims claims = new Claims(
                Optional.of(origin).filter(value -> value instanceof Argument || value instanceof Global),
                scopes(access.attachment("alias.scope")),
                scopes(access.attachment("noalias")),
                // A program may pun its own variables. What matters here is what a caller may overlap.
                access.attachment("tbaa")
                        .filter(tag -> !(origin instanceof Instruction slot && slot.is(Opcode.ALLOCA))));
        return Optional.of(byClaims.getIfAbsentPutWithKey(claims, this::open));
    }

    public void reset() {
        accounts.each(Account::clear);
    }

    /** A declaration of scopes begins a new instance of them, as an inlined call does. */
    public Runnable declare(String scopeList) {
        Set<String> declared = scopes(Optional.of(scopeList));
        return () -> accounts.each(account -> {
            if (declared.stream().anyMatch(account::mentions)) {
                account.clear();
            }
        });
    }

    private Account open(Claims claims) {
        Account account = new Account(claims);
        for (Account other : accounts) {
            if (excludes(claims, other.claims) || excludes(other.claims, claims)) {
                account.rivals.add(other);
                other.rivals.add(account);
            }
        }
        accounts.add(account);
        return account;
    }

    private boolean excludes(Claims one, Claims other) {
        if (one.origin().filter(AliasLedger::isNoAlias).isPresent()
                && other.origin().isPresent()
                && !one.origin().equals(other.origin())) {
            return true;
        } else if (one.type().isPresent()
                && other.type().isPresent()
                && (one.origin().isEmpty() || !one.origin().equals(other.origin()))
                && new TypeTags(metadata)
                        .areApart(one.type().get(), other.type().get())) {
            return true;
        }
        return Lists.mutable
                .withAll(other.scopes())
                .groupBy(this::domainOf)
                .multiValuesView()
                .anySatisfy(scopes -> scopes.allSatisfy(one.apartFrom()::contains));
    }

    private boolean mixesTypes(Function function) {
        MutableList<String> tags = function.instructions()
                .flatCollect(each -> each.attachment("tbaa").stream().toList())
                .distinct();
        TypeTags types = new TypeTags(metadata);
        return tags.anySatisfy(one -> tags.anySatisfy(other -> types.areApart(one, other)));
    }

    private String domainOf(String scope) {
        return metadata.references(scope).detectIfNone(node -> !node.equals(scope), () -> scope);
    }

    private Set<String> scopes(Optional<String> list) {
        return Set.copyOf(list.<List<String>>map(metadata::references).orElse(List.of()));
    }

    private static boolean isNoAlias(Value value) {
        return value instanceof Argument argument && argument.attributes().has("noalias");
    }

    public static final class Account {
        private final Claims claims;
        private final MutableList<Account> rivals = Lists.mutable.empty();
        private final ByteSet touched = new ByteSet();
        private final ByteSet written = new ByteSet();

        private Account(Claims claims) {
            this.claims = claims;
        }

        public void enter(int address, int size, boolean writes) {
            for (int index = 0; index < rivals.size(); index++) {
                Account rival = rivals.get(index);
                if ((writes ? rival.touched : rival.written).containsAny(address, size)) {
                    throw Halt.undefined("accesses overlap that noalias, a scope or their types keep apart");
                }
            }
            touched.add(address, size);
            if (writes) {
                written.add(address, size);
            }
        }

        private boolean mentions(String scope) {
            return claims.scopes().contains(scope) || claims.apartFrom().contains(scope);
        }

        private void clear() {
            touched.clear();
            written.clear();
        }
    }
}
