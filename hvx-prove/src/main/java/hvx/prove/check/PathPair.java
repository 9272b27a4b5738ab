package hvx.prove.check;

import static java.util.Objects.requireNonNull;

import hvx.prove.meaning.LaneRow;
import hvx.prove.path.Contents;
import hvx.prove.path.Explorer;
import hvx.prove.path.FinalBytes;
import hvx.prove.path.Happening;
import hvx.prove.path.Side;
import hvx.prove.path.Space;
import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.Solver;
import hvx.prove.term.Substitution;
import hvx.prove.term.Unknown;
import hvx.prove.term.Valuation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/** Holds all the paths of the candidate to one path of the input. */
final class PathPair implements Explorer.Judge {
    private final FunctionProof proof;
    private final Explorer.Ending input;
    private final Formulas all;
    private final Solver solver;
    private final TouchedBytes footprint;
    private final Set<Space> unsteady;
    private final FinalBytes finalBytes;

    /** Says that a byte which the input touches is the same at any time. */
    private final Substitution steadying = new Substitution(this::steady);

    /** Whether each store of the candidate so far has been shown to be final. */
    private boolean storesAreFinal;

    PathPair(FunctionProof proof, Explorer.Ending input) {
        this.proof = proof;
        this.input = input;
        this.storesAreFinal = input.cutAt().isEmpty();
        this.all = proof.call().all;
        this.solver = proof.solver();
        this.footprint = new TouchedBytes(all, input.accesses());
        // A block may hold bytes of two spaces, and other rows may write any.
        MutableSet<Space> written =
                Sets.mutable.withAll(input.state().writtenSpaces()).select(Space::isPublic);
        Set<Space> read = input.accesses()
                .select(each -> each.written() == null)
                .collect(Happening.Access::space)
                .toSet();
        this.finalBytes = new FinalBytes(space ->
                storesAreFinal && read.contains(space) && proof.finalBytes().isAllowed(space));
        this.unsteady = input.accesses()
                .collect(Happening.Access::space)
                .select(space -> space.isPublic()
                        && (input.inEveryRow().isPresent() || written.anySatisfy(other -> !other.equals(space))))
                .toSet();
    }

    void explore(Side candidate, int bound) {
        candidate.setUnsteady(unsteady);
        candidate.setInEveryRow(input.inEveryRow());
        candidate.setFinalBytes(finalBytes);
        if (input.cutAt().isEmpty()
                && !shows(input.facts(), writesOnce(proof.finalBytes().used()))) {
            throw Unknown.because("the input may write a byte twice");
        }
        new Explorer(this, bound).explore(candidate.start(), input.facts());
    }

    private BitVector writesOnce(Set<Space> spaces) {
        BitVector address = all.variable("offset", Integer.SIZE);
        BitVector clashes = all.truth(false);
        for (Space space : spaces) {
            BitVector earlier = all.truth(false);
            for (Happening.Access store : input.accesses()
                    .select(each -> each.written() != null && each.space().equals(space))) {
                BitVector writes = requireNonNull(store.written())
                        .isWrittenAt(baseOf(space).plus(address));
                if (store.repetition() != null) {
                    // Each store has an iteration of its own. Its iterations keep apart, unless it stands still.
                    BitVector iteration = store.repetition().iteration();
                    writes = writes.and(store.repetition().holds());
                    BitVector gone = baseOf(space).plus(address).minus(store.first());
                    long stride = store.stride().orElse(0);
                    writes = writes.with(
                            iteration, stride > 0 ? gone.over(gone.of(stride)) : all.fresh("iteration", Integer.SIZE));
                    clashes = store.stride().orElse(0) == 0 ? clashes.or(writes) : clashes;
                }
                clashes = clashes.or(earlier.and(writes));
                earlier = earlier.or(writes);
            }
        }
        return clashes.not();
    }

    private Optional<BitVector> isTouched(BitVector part) {
        return unsteady.stream()
                .filter(space -> part.is(FormulaKind.BYTE) && space.name().equals(part.name()))
                .findFirst()
                .map(space -> footprint.meets(space, part.operand(0), 1));
    }

    private BitVector steady(BitVector part) {
        return isTouched(part)
                .map(touched -> all.byteOf(
                        part.name(), part.operand(0), touched.choose(all.word(0), part.operand(1)), part.operand(2)))
                .orElse(part);
    }

    private BitVector steadied(BitVector formula) {
        return formula.hasData() ? steadying.apply(formula) : formula;
    }

    /** Where addresses lie seldom matters, and is slow to reason about, so it is asked only of what is found. */
    private Optional<Valuation> find(ImmutableList<BitVector> facts, BitVector wish, boolean isThorough) {
        List<BitVector> known = facts.collect(this::steadied).castToList();
        Optional<Valuation> found = solver.find(known, steadied(wish));
        if (isThorough && found.isPresent() && !found.get().holds(footprint.staysInMemory())) {
            found = solver.find(known, steadied(wish).and(footprint.staysInMemory()));
        }
        // The values are to answer for the formulas as they were given.
        return found.map(run -> new Valuation((unknown, operands) -> run.of(steadied(unknown))));
    }

    @Override
    public boolean allows(ImmutableList<BitVector> facts, BitVector wish) {
        return find(facts, wish, false).isPresent();
    }

    @Override
    public boolean shows(ImmutableList<BitVector> facts, BitVector claim) {
        return find(facts, claim.not(), true).isEmpty();
    }

    @Override
    public void check(ImmutableList<BitVector> facts, List<Happening> happenings) {
        MutableList<Happening.Condition> conditions =
                Lists.mutable.withAll(happenings).selectInstancesOf(Happening.Condition.class);
        if (!shows(facts, all.allOf(conditions.collect(Happening.Condition::truth)))) {
            conditions.each(condition -> require(facts, condition.truth(), condition.otherwise()));
        }
        for (Happening.Access access : Lists.mutable.withAll(happenings).selectInstancesOf(Happening.Access.class)) {
            if (access.space().isPublic() && input.cutAt().isEmpty() && !shows(facts, keepsContract(access, true))) {
                require(
                        facts,
                        keepsContract(access, false),
                        access.where() + " touches a block that the input does not");
            }
        }
        for (Happening each : happenings) {
            if (each instanceof Happening.Access store && isPublicStore(store) && storesAreFinal) {
                storesAreFinal = isFinal(facts, store);
            }
        }
    }

    private static boolean isPublicStore(Happening.Access access) {
        return access.written() != null && access.space().isPublic();
    }

    /** Whether it writes only what the input leaves there in the end. That is far easier to show than what all stores leave. */
    private boolean isFinal(ImmutableList<BitVector> facts, Happening.Access store) {
        Contents written = requireNonNull(store.written());
        MutableList<BitVector> addresses = store.typicalBytes();
        MutableList<LaneRow> wanted = addresses.collect(address ->
                input.state().contents(store.space()).at(address, all.word(0)).bytes());
        MutableList<LaneRow> found =
                addresses.collect(address -> written.at(address, all.word(0)).bytes());
        BitVector among = written.isWrittenAt(addresses.getFirst())
                .and(
                        store.repetition() == null
                                ? all.truth(true)
                                : store.repetition().holds());
        // A byte that may be read back must be the same even where it is poison.
        Optional<BitVector> failure = difference(facts, among, wanted, found, finalBytes.isAllowed(store.space()));
        if (failure.isPresent() && !finalBytes.used().isEmpty()) {
            suspect(facts, failure.get(), "a byte of " + store.space().name() + " differs", true);
        }
        return failure.isEmpty();
    }

    private BitVector keepsContract(Happening.Access access, boolean onlyNearest) {
        int block = proof.call().target.vectorBytes();
        BitVector within = all.variable("within", Integer.SIZE);
        BitVector happens = access.repetition() == null
                ? access.happens()
                : access.happens().and(access.repetition().holds());
        boolean isShort = access.size().isConstant() && access.size().value().intValueExact() <= block;
        List<BitVector> bytes = isShort
                ? List.of(access.address(), access.address().plus(access.size()).plus(-1))
                : List.of(access.address().plus(within));
        BitVector isTouched = all.allOf(bytes.stream()
                .map(each -> each.and(each.of(-block)))
                .map(start -> onlyNearest
                        ? footprint.meetsNearest(access.space(), start, block)
                        : footprint.meets(access.space(), start, block))
                .toList());
        return (isShort ? happens : happens.and(within.below(access.size()))).implies(isTouched);
    }

    private void require(ImmutableList<BitVector> facts, BitVector claim, String otherwise) {
        if (!shows(facts, claim)) {
            suspect(facts, claim.not(), otherwise, input.cutAt().isEmpty());
        }
    }

    private void suspect(ImmutableList<BitVector> facts, BitVector failure, String what, boolean counts) {
        proof.suspect(facts.newWith(failure).newWith(footprint.staysInMemory()).collect(this::steadied), what, counts);
    }

    @Override
    public void ended(Explorer.Ending candidate) {
        ImmutableList<BitVector> facts = candidate.facts();
        boolean isWhole = input.cutAt().isEmpty() && candidate.cutAt().isEmpty();
        candidate.cutAt().filter(loop -> input.cutAt().isEmpty()).ifPresent(proof::cut);
        if (isWhole
                && (input.hasReturned() != candidate.hasReturned()
                        || input.inEveryRow().isPresent()
                                != candidate.inEveryRow().isPresent())) {
            throw Unknown.because("the two sides do not go from row to row together");
        } else if (!storesAreFinal && !finalBytes.used().isEmpty()) {
            throw Unknown.because("the candidate may read back a byte that is not final");
        }
        for (Space space : Sets.mutable
                .withAll(input.state().writtenSpaces())
                .withAll(candidate.state().writtenSpaces())
                .select(Space::isPublic)
                .toSortedListBy(Space::name)) {
            BitVector address = baseOf(space).plus(all.variable("offset", Integer.SIZE));
            Contents wanted = input.state().contents(space).at(address, all.word(0));
            Contents found = candidate.state().contents(space).at(address, all.word(0));
            if (input.cutAt().isEmpty()) {
                require(
                        facts,
                        found.isWritten().implies(wanted.isWritten()),
                        "it writes a byte of " + space.name() + " that the input does not");
            }
            if (storesAreFinal && (!isWhole || shows(facts, wanted.isWritten().implies(found.isWritten())))) {
                continue;
            }
            // Of runs that go on, only what both have written so far can be compared, and a difference may yet be
            // mended.
            compare(
                    facts,
                    isWhole ? wanted.isWritten() : wanted.isWritten().and(found.isWritten()),
                    wanted.bytes(),
                    found.bytes(),
                    "a byte of " + space.name(),
                    isWhole);
        }
        for (int leaf = 0; isWhole && leaf < input.result().size(); leaf++) {
            LaneRow wanted = input.result().get(leaf);
            BitVector lane = all.variable("lane", Integer.SIZE);
            compare(
                    facts,
                    lane.below(wanted.lanes()),
                    wanted.lane(lane),
                    candidate.result().get(leaf).lane(lane),
                    "the result",
                    true);
        }
        proof.countPair();
    }

    /** Addresses are counted from here, so that this pointer drops out of them. */
    private BitVector baseOf(Space space) {
        return input.accesses()
                .detectOptional(each -> each.space().equals(space) && each.written() != null)
                .map(Happening.Access::first)
                .orElse(all.word(0));
    }

    private void compare(
            ImmutableList<BitVector> facts,
            BitVector among,
            LaneRow wanted,
            LaneRow found,
            String what,
            boolean counts) {
        difference(facts, among, Lists.mutable.of(wanted), Lists.mutable.of(found), false)
                .ifPresent(failure -> suspect(facts, failure, what + " differs", counts));
    }

    private Optional<BitVector> difference(
            ImmutableList<BitVector> facts,
            BitVector among,
            MutableList<LaneRow> wanted,
            MutableList<LaneRow> found,
            boolean isStrict) {
        boolean ignoresPoison =
                isStrict && found.allSatisfy(each -> each.poison().isZero());
        Suspicions runs = (wish, isThorough) -> find(facts, wish, isThorough);
        EqualTotals totals = new EqualTotals(
                proof.call().folds,
                wanted.collect(LaneRow::value),
                found.collect(LaneRow::value),
                operator -> new TotalProof(proof.call(), solver, runs, among, operator));
        return CaseSplit.findDifference(solver, runs, among, settle -> {
            UnaryOperator<BitVector> change = formula -> settle.apply(totals.simplified(formula));
            MutableList<LaneRow> inputs =
                    wanted.collect(each -> (ignoresPoison ? LaneRow.of(each.value()) : each).map(change));
            return all.allOf(found.collectWithIndex((each, at) -> refines(inputs.get(at), each.map(change), isStrict)));
        });
    }

    private static BitVector refines(LaneRow input, LaneRow candidate, boolean isStrict) {
        BitVector isSame = input.value().equalTo(candidate.value());
        BitVector refines = input.poison().or(candidate.poison().not().and(isSame));
        return isStrict ? isSame.and(candidate.poison().implies(input.poison())) : refines;
    }

    @Override
    public void lost(Unknown why) {
        proof.lost(why);
    }
}
