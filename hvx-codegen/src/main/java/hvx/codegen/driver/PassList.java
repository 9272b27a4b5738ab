package hvx.codegen.driver;

import static hvx.codegen.driver.PassRow.ifApplies;
import static hvx.codegen.driver.PassRow.repeat;
import static hvx.codegen.driver.PassRow.sequence;
import static hvx.codegen.driver.PassRow.when;
import static hvx.codegen.driver.PassRows.attempt;
import static hvx.codegen.driver.PassRows.backEnd;
import static hvx.codegen.driver.PassRows.function;
import static hvx.codegen.driver.PassRows.ir;
import static hvx.codegen.driver.PassRows.lowering;
import static hvx.codegen.driver.PassRows.machine;
import static hvx.codegen.driver.PassRows.module;
import static hvx.codegen.driver.PassRows.registers;
import static hvx.codegen.driver.PassRows.rewrite;
import static hvx.codegen.driver.PassRows.types;

import hvx.align.cost.BackEnd;
import hvx.align.loop.Splices;
import hvx.align.pass.AlignPass;
import hvx.align.pass.AlignVectors;
import hvx.align.pipeline.PipelineLoops;
import hvx.align.shield.Shield;
import hvx.align.vectorize.LoopVectorizer;
import hvx.codegen.abi.FrameLowering;
import hvx.codegen.arithmetic.BitLookups;
import hvx.codegen.arithmetic.LoadWidening;
import hvx.codegen.arithmetic.SelectFolding;
import hvx.codegen.debug.Variables;
import hvx.codegen.divide.Divisions;
import hvx.codegen.divide.DivisorClamping;
import hvx.codegen.emit.RegisterLoops;
import hvx.codegen.expand.Expansion;
import hvx.codegen.expand.LongDivision;
import hvx.codegen.layout.Packetizer;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.codegen.matrix.LowerMatrices;
import hvx.codegen.mir.MirChecker.Stage;
import hvx.codegen.modulo.Pipeliner;
import hvx.codegen.narrow.LaneNarrowing;
import hvx.codegen.narrow.NarrowPhis;
import hvx.codegen.optimize.CopyPropagation;
import hvx.codegen.optimize.DeadOps;
import hvx.codegen.optimize.FlowEdits;
import hvx.codegen.optimize.HardwareLoops;
import hvx.codegen.optimize.LastValues;
import hvx.codegen.optimize.PostIncrements;
import hvx.codegen.optimize.Predication;
import hvx.codegen.optimize.Sinking;
import hvx.codegen.prepare.Preparation;
import hvx.codegen.prepare.Refusals;
import hvx.codegen.prepare.ShortAssemblyVectors;
import hvx.codegen.prepare.Signatures;
import hvx.codegen.prepare.StackProtector;
import hvx.codegen.qfloat.DroppedBits;
import hvx.codegen.qfloat.MovedQfloats;
import hvx.codegen.regalloc.Coalescer;
import hvx.codegen.regalloc.RegisterAllocator;
import hvx.codegen.regalloc.SecondReturns;
import hvx.codegen.regalloc.SsaDestruction;
import hvx.codegen.schedule.LateDefinitions;
import hvx.codegen.schedule.ReuseOrder;
import hvx.codegen.schedule.TraceScheduling;
import hvx.codegen.select.Selected;
import hvx.codegen.shuffle.LaneChains;
import hvx.codegen.shuffle.LowerShuffles;
import hvx.codegen.softfloat.FloatOperations;
import hvx.codegen.softfloat.IeeeIntrinsics;
import hvx.codegen.sums.DeferredFolds;
import hvx.codegen.sums.FieldSums;
import hvx.codegen.sums.JointTotals;
import hvx.codegen.sums.PartialSums;
import hvx.codegen.sums.Sums;
import hvx.codegen.types.Aggregates;
import hvx.codegen.types.Boundaries;
import hvx.codegen.types.InputCleanup;
import hvx.codegen.types.Limbs;
import hvx.codegen.types.Promotion;
import hvx.codegen.types.Scalarizer;
import hvx.codegen.vector.ExactFloatPlans;
import hvx.codegen.vector.PairPhis;
import hvx.codegen.vector.VectorRewrites;
import hvx.codegen.vector.VectorSelection;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.loop.InvariantMotion;
import hvx.core.loop.LoopCounts;
import hvx.core.loop.LoopRotation;
import hvx.core.loop.LoopShape;
import hvx.core.loop.StrengthReduction;
import hvx.core.pass.Pass;
import hvx.core.transform.Branches;
import hvx.core.transform.DeadCode;
import hvx.core.transform.PredicatePhis;
import hvx.core.transform.TwinPhis;
import hvx.core.transform.Values;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Every pass, in order, from the module as it was read to its packets. {@link #route} is the whole, and the parts that
 * it is made of stand above it. A row's name is that which {@code --print-after} takes and a failed check gives.
 */
public final class PassList {
    private static final String ALIGN = "align";

    /** Another name of the aligner. */
    private static final String MASKS = "masks";

    private static final PassRow<FunctionJob> VALUES = ir("values", Values::simplify);
    private static final PassRow<FunctionJob> DEAD_CODE = ir("dead-code", DeadCode::eraseFrom);
    private static final PassRow<FunctionJob> SWEEP = types("dead-code", Legalization::sweep);
    private static final PassRow<FunctionJob> EXPAND = types("expand-operations", Expansion::run);

    private static final PassRow<FunctionJob> START_TYPES = new PassRow<>(List.of(), FunctionJob::startLegalization);

    /** Shows the fixed-point operations in wide arithmetic, and takes those that lanes of words could not do. */
    private static final PassRow<FunctionJob> LIFT = sequence(
            types("lift", VectorRewrites::lift),
            SWEEP,
            types("wide-products", VectorRewrites::selectWideProducts),
            SWEEP,
            rewrite("partial-sums", PartialSums::run));

    private static final PassRow<FunctionJob> NARROW = rewrite("narrow-lanes", LaneNarrowing::beforeTypes);

    /** Rewrites the vector arithmetic that HVX lacks, and narrows the rest, on vectors of any length. */
    private static final PassRow<FunctionJob> ARITHMETIC = sequence(
            PassRow.of(
                    "float-loops",
                    (job, context) -> RegisterLoops.replace(job.function(), context, FloatOperations::takes)),
            rewrite("fold-selects", SelectFolding::run),
            START_TYPES,
            LIFT,
            rewrite("clamp-divisors", DivisorClamping::run),
            rewrite("divisions", Divisions::run),
            // After division, whose operands and results it tidies.
            rewrite("narrow-phis", NarrowPhis::run),
            NARROW,
            rewrite("sums", Sums::run),
            NARROW,
            rewrite("bit-lookups", BitLookups::run),
            rewrite("float-operations", FloatOperations::run),
            rewrite("widen-loads", LoadWidening::run));

    /** Into the {@link LegalForm}. Each row leaves fewer kinds of type and operation than it found. */
    static final PassRow<FunctionJob> LEGALIZE = sequence(
            PassRow.of("matrix-calls", (job, context) -> matrices(job).expandCalls(job.function(), context)),
            START_TYPES,
            types("type-remarks", Legalization::remarkOnTypes),
            types("clean-input", job -> new InputCleanup(job).run()),
            when(
                    FunctionJob::hasHvx,
                    types("register-loops", ExactFloatPlans::rollLongOperations),
                    LIFT,
                    rewrite("joint-totals", JointTotals::run)),
            types("aggregates", job -> new Aggregates(job).run()),
            SWEEP,
            types("boundaries", job -> new Boundaries(job).run()),
            EXPAND,
            SWEEP,
            types("scalarize", job -> new Scalarizer(job).run()),
            EXPAND,
            types("long-division", LongDivision::replaceWideScalars),
            types("promote-lanes", Promotion::ofLanes),
            types("limbs", job -> new Limbs(job).run()),
            EXPAND,
            SWEEP,
            when(
                    FunctionJob::hasHvx,
                    types(
                            "narrowest-lanes",
                            job -> LaneNarrowing.run(
                                    job.instructionsInOrder(), each -> !job.isPinned(each), job.context())),
                    DEAD_CODE,
                    types("split-casts", VectorRewrites::splitCasts),
                    SWEEP,
                    types("select-vectors", job -> new VectorSelection(job, VectorSelection.RULES).run()),
                    SWEEP,
                    types("pair-phis", PairPhis::join)),
            types("promote-scalars", Promotion::ofScalars),
            DEAD_CODE);

    private static final PassRow<FunctionJob> LOOP_SHAPE =
            attempt("loop-shape", job -> LoopShape.impose(job.function()));
    private static final PassRow<FunctionJob> ROTATE_LOOPS =
            attempt("rotate-loops", job -> LoopRotation.run(job.function(), header -> true));

    /** Each takes any IR and gives IR, so a user may choose among them, and reorder them. */
    private static final List<PassRow<ModuleJob>> LOWERINGS = List.of(
            lowering("vectorize", PassList::vectorizer),
            lowering("matrices", PassList::matrices),
            lowering(
                    "shuffles",
                    sequence(
                            PassRow.of("splices", (job, context) -> Splices.reload(job.function(), context)),
                            rewrite("lane-chains", LaneChains::run),
                            rewrite("defer-folds", DeferredFolds::run),
                            rewrite("field-sums", FieldSums::run),
                            PassRow.of(
                                    "permutes", (job, context) -> new LowerShuffles().run(job.function(), context)))),
            lowering("arithmetic", ARITHMETIC),
            sequence(
                    lowering(ALIGN, PassRow.of("streams", (job, context) -> aligner(job)
                            .run(job.function(), context))),
                    module(MASKS, job -> {})),
            lowering("types", when(job -> !new LegalForm(job.target()).admits(job.function()), LEGALIZE)));

    private static final PassRow<ModuleJob> PIPELINE_FOR_LLC = lowering(
            "pipeline",
            when(
                    job -> PipelineLoops.hasWork(job.function()),
                    // Selection repeats constants and set-up, which would each take a register.
                    VALUES,
                    DEAD_CODE,
                    function("pipeline-loops", job -> PipelineLoops.run(job.function(), job.target()))));

    private static final PassRow<FunctionJob> SIMPLIFY = repeat(
            4,
            ir("twin-phis", TwinPhis::merge),
            ir("predicate-phis", PredicatePhis::run),
            VALUES,
            DEAD_CODE,
            attempt("branches", job -> Branches.simplify(job.function())),
            attempt("if-conversion", job -> Preparation.ofShortBranches(job.function(), job.target())));

    private static final PassRow<FunctionJob> EXPAND_DIVISIONS =
            function("expand-divisions", job -> Divisions.ofScalars(job.function(), job.target()));

    private static final PassRow<FunctionJob> IMPROVE_LOOPS = sequence(
            ifApplies(ROTATE_LOOPS, sequence(SIMPLIFY, LOOP_SHAPE)),
            ir("hoist", InvariantMotion::run),
            function(
                    "strength-reduction",
                    job -> StrengthReduction.run(job.function(), job.target().vectorBytes())),
            VALUES,
            DEAD_CODE,
            ir("trip-counts", LoopCounts::run),
            EXPAND_DIVISIONS,
            VALUES,
            DEAD_CODE,
            ir("hoist", InvariantMotion::run));

    /** Unoptimized code expects its variables to have their latest values after longjmp. */
    private static final PassRow<FunctionJob> PROMOTE_ALLOCAS = when(
            job -> job.function().instructions().noneSatisfy(Instruction::returnsTwice),
            function("promote-allocas", FunctionJob::promoteAllocas));

    /** Before the lowerings, which take a permute apart. */
    private static final PassRow<ModuleJob> QFLOATS = lowering(
            "qfloats",
            sequence(
                    when(
                            job -> IeeeIntrinsics.mayBeIn(job.function(), job.target()),
                            function("ieee-intrinsics", job -> IeeeIntrinsics.replace(job.function(), job.target()))),
                    when(
                            job -> MovedQfloats.mayBeIn(job.function(), job.target()),
                            ir("unreachable", Branches::eraseUnreachable),
                            PROMOTE_ALLOCAS,
                            PassRow.of(
                                    "moved-qfloats",
                                    (job, context) -> MovedQfloats.convert(job.function(), context)))));

    /**
     * Into the IR that selection takes: legal types, flat addresses, loops with preheaders and trip counts, and no
     * operation that needs control flow of its own. Vector accesses keep their place, their width and their number.
     */
    private static final PassRow<FunctionJob> PREPARE = sequence(
            ir("refusals", Refusals::check),
            ir("unreachable", Branches::eraseUnreachable),
            PROMOTE_ALLOCAS,
            function("expand-early", job -> Preparation.beforeTypes(job.function(), job.target(), job.hasHvx())),
            // A function can look legal, and yet have conversions for a boundary that is gone.
            ifApplies(
                    sequence(
                            attempt(
                                    "assembly-operands",
                                    job -> new ShortAssemblyVectors(job.target().vectorBytes()).widen(job.function())),
                            attempt("signatures", job -> Signatures.lower(job.function(), job.abi()))),
                    LEGALIZE,
                    when(
                            job -> !job.hasHvx() || !Preparation.hasSelectableTypes(job.function(), job.target()),
                            LEGALIZE)),
            VALUES,
            ir("branches", Branches::simplify),
            ir("expand-late", Preparation::afterTypes),
            EXPAND_DIVISIONS,
            SIMPLIFY,
            ifApplies(LOOP_SHAPE, IMPROVE_LOOPS));

    private static final PassRow<FunctionJob> THREAD_JUMPS = machine("thread-jumps", FlowEdits::threadJumps);
    private static final PassRow<FunctionJob> MERGE_BLOCKS = machine("merge-blocks", FlowEdits::mergeChains);
    private static final PassRow<FunctionJob> STRAIGHTEN =
            sequence(machine("duplicate-tails", FlowEdits::duplicateTails), MERGE_BLOCKS);

    private static final PassRow<FunctionJob> CLEAN_UP = sequence(
            machine("dead-blocks", FlowEdits::removeUnreachable),
            machine("copy-propagation", CopyPropagation::run),
            THREAD_JUMPS,
            MERGE_BLOCKS);

    /** From SSA form to physical registers, with the ops in the order of a good schedule. The frame is still open. */
    static final PassRow<FunctionJob> ALLOCATE = sequence(
            CLEAN_UP,
            ifApplies(attempt("predication", job -> Predication.run(job.code())), CLEAN_UP),
            machine("isolate-loops", FlowEdits::isolateLoops),
            machine("hardware-loops", HardwareLoops::run),
            machine("last-values", LastValues::run),
            machine("dead-ops", DeadOps::remove),
            machine("sink", Sinking::run),
            machine("post-increments", PostIncrements::run),
            function("reuse-order", job -> ReuseOrder.run(job.model())),
            new PassRow<>(List.of(), (job, context) -> job.variables().ifPresent(Variables::leavingSsa)),
            registers("out-of-ssa", Stage.VIRTUAL, SsaDestruction::run),
            function("late-definitions", job -> LateDefinitions.run(job.model())),
            ifApplies(
                    attempt("pipeline", job -> Pipeliner.run(job.model())),
                    registers("coalesce", Stage.VIRTUAL, Coalescer::run)),
            STRAIGHTEN,
            function("schedule", job -> TraceScheduling.run(job.model())),
            machine("second-returns", SecondReturns::run),
            registers("registers", Stage.PHYSICAL, RegisterAllocator::run));

    static final PassRow<FunctionJob> PACK =
            sequence(THREAD_JUMPS, STRAIGHTEN, machine("packets", Stage.PACKED, Packetizer::run));

    static final PassRow<FunctionJob> FINISH = sequence(
            function(
                    "frame", job -> FrameLowering.run(job.code(), job.selected().frame())),
            PACK,
            function("print", FunctionJob::write));

    private static final PassRow<FunctionJob> SELECT = function("select", FunctionJob::select);

    private static final PassRow<FunctionJob> COMPILE = sequence(
            PREPARE.named("prepare"),
            SELECT,
            ALLOCATE,
            // Only allocation shows whether a qfloat is copied or spilled.
            when(
                    job -> DroppedBits.areDropped(job.selected()),
                    allocateAfter("convert-qfloats", DroppedBits::convertDropped),
                    when(
                            job -> DroppedBits.areDropped(job.selected()),
                            allocateAfter("convert-all-qfloats", DroppedBits::convertAll),
                            PassRow.of("hidden-bits", (job, context) -> DroppedBits.require(job.selected(), context)))),
            FINISH);

    private PassList() {}

    private static PassRow<FunctionJob> allocateAfter(String name, Pass<Selected> change) {
        return sequence(
                PassRow.of(name, (job, context) -> change.run(job.dropMachineCode(), context)), SELECT, ALLOCATE);
    }

    /** The way to a back end, through these lowerings. */
    static PassRow<ModuleJob> route(BackEnd backEnd, List<String> lowerings) {
        PassRow<ModuleJob> lower = sequence(Lists.mutable.withAll(lowerings).collect(PassList::loweringNamed));
        return switch (backEnd) {
            case LLC ->
                sequence(
                        module("unshield", ModuleJob::liftShield),
                        lower,
                        PIPELINE_FOR_LLC,
                        module("shield", ModuleJob::raiseShield));
            case OWN ->
                sequence(
                        new PassRow<>(List.of(), (job, context) -> job.followVariables()),
                        module(
                                "unshield",
                                job -> Shield.remove(
                                        job.module(), job.settings().target())),
                        // Before a pass rewrites an instruction, and with it drops what it asks for.
                        module(
                                "supported",
                                job -> ModuleCheck.run(
                                        job.module(), job.settings().target())),
                        // Before a pass makes variables of its own.
                        module("stack-protector", job -> StackProtector.run(job.module())),
                        QFLOATS,
                        lower,
                        backEnd("compile", COMPILE));
        };
    }

    /** The passes that a user may choose among, in their usual order. */
    public static List<String> lowerings() {
        return List.copyOf(
                Lists.mutable.withAll(LOWERINGS).collect(row -> row.names().get(0)));
    }

    /** The passes on the way to a back end, each once. */
    public static List<String> names(BackEnd backEnd, List<String> lowerings) {
        return route(backEnd, lowerings).names();
    }

    /** Every pass, once. */
    public static List<String> names() {
        return sequence(route(BackEnd.LLC, lowerings()), route(BackEnd.OWN, lowerings()))
                .names();
    }

    /** Returns a copy of the names, or throws {@link IllegalArgumentException} at one that is not known. */
    static List<String> requireAmong(List<String> known, List<String> names) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw new IllegalArgumentException("no pass is named '" + name + "'; the passes are " + known);
            }
        }
        return List.copyOf(names);
    }

    /** The lowerings that a user names. The aligner runs once, where the first of its two names stands. */
    static List<String> lowerings(List<String> names) {
        MutableList<String> chosen = Lists.mutable.withAll(names).collect(name -> name.equals(MASKS) ? ALIGN : name);
        int aligner = chosen.indexOf(ALIGN);
        return requireAmong(
                lowerings(), chosen.rejectWithIndex((name, index) -> name.equals(ALIGN) && index > aligner));
    }

    static PassRow<ModuleJob> loweringNamed(String name) {
        return LOWERINGS.get(lowerings().indexOf(name));
    }

    private static Pass<Function> vectorizer(FunctionJob job) {
        return (function, context) -> LoopVectorizer.run(
                function, context.target(), !job.settings().vectorizes(), decision -> decision.tell(context));
    }

    private static LowerMatrices matrices(FunctionJob job) {
        return new LowerMatrices(job.settings().layout());
    }

    private static Pass<Function> aligner(FunctionJob job) {
        AlignVectors aligner = new AlignVectors(
                job.settings().target(), job.backEnd(), job.settings().strategy() != Strategy.COMPILE, true);
        return switch (job.settings().strategy()) {
            case VMEMU -> (function, context) -> {};
            case GROUPS -> (function, context) -> aligner.runOnGroups(function);
            case STREAMS, COMPILE -> new AlignPass(aligner);
        };
    }
}
