package hvx.sim.verify;

import static hvx.sim.api.Verification.Outcome.DIFFERENT;
import static hvx.sim.api.Verification.Outcome.SAME;
import static hvx.sim.api.Verification.Outcome.UNDECIDED;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What rounding excuses, and what it does not. */
class ToleranceTest {
    private static final String SCALE = """
            r2 = ##FACTOR
            v1 = vsplat(r2)
            v0.qf32 = vmpy(v0.sf,v1.sf)
            v0.sf = v0.qf32
            """;

    @ParameterizedTest
    @ValueSource(floats = {1e-30f, 1e-5f, 0.3f, 7e25f})
    void aWrongFactorIsFoundAtAnyMagnitude(float factor) {
        Pair scale = floats("%r = fmul float %x, " + constant(factor), SCALE);

        scale.with("FACTOR", bits(factor)).is(SAME, "pass through qfloat were compared within an error bound");
        for (float wrong : new float[] {-factor, 2 * factor, 1.00001f * factor}) {
            scale.with("FACTOR", bits(wrong)).is(DIFFERENT, "rounding allows a difference of");
        }
    }

    @Test
    void lanesThatAreNotFiniteAreLeftOutAndReported() {
        floats("%r = fmul float %x, " + constant(0x1p100f), SCALE.replace("FACTOR", bits(0x1p100f)))
                .is(SAME, "non-finite input or an overflow were not compared");
    }

    @Test
    void aCancelledDifferenceKeepsTheErrorOfItsTerms() {
        Pair square = floats("%d = fsub float %x, %y\n%r = fmul float %d, %d", """
                v0.qf32 = vsub(v0.sf,v1.sf)
                v0.qf32 = vmpy(v0.qf32,v0.qf32)
                v0.sf = v0.qf32
                """);

        square.is(SAME);
        square.with("vsub", "vadd").is(DIFFERENT);
    }

    @Test
    void productsOfQfloatsLoseLeadingBits() {
        Pair fourth = floats("%a = fmul float %x, %x\n%b = fmul float %a, %x\n%r = fmul float %b, %x", """
                v1 = #0
                v0.qf32 = vadd(v0.sf,v1.sf)
                v0.qf32 = vmpy(v0.qf32,v0.qf32)
                v0.qf32 = vmpy(v0.qf32,v0.qf32)
                v0.sf = v0.qf32
                """);

        fourth.checkedBy(verifier -> verifier.withTrials(400)).is(SAME);
    }

    @Test
    void aSumOfHalvesHasTheErrorOfAsManyStepsAsItTook() {
        Pair sum = Pair.assembly("""
                define half @f(<64 x half> %v) #0 {
                  %wide = fpext <64 x half> %v to <64 x float>
                  %sum = call float @llvm.vector.reduce.fadd.v64f32(float 0.0, <64 x float> %wide)
                  %r = fptrunc float %sum to half
                  ret half %r
                }
                declare float @llvm.vector.reduce.fadd.v64f32(float, <64 x float>)
                attributes #0 = { "target-cpu"="hexagonv73" "target-features"="+hvxv73,+hvx-length128b" }
                """, """
                f: r0 = #64
                   loop0(fold,#6)
                fold:
                   v1 = vror(v0,r0)
                   v0.qf16 = vadd(v0.hf,v1.hf)
                   v0.hf = v0.qf16
                   { r0 = lsr(r0,#1); nop }:endloop0
                   r0 = #0
                   r0 = vextract(v0,r0)
                   jumpr r31
                """);

        sum.is(SAME);
        sum.with("f: ", "f: r0 = #2\nq0 = vsetq(r0)\nv0 = vand(!q0,v0)\n").is(DIFFERENT);
    }

    @Test
    void halvesGetTheBoundOfThePrecisionThatTheyHad() {
        String product = """
                %a = fpext half %x to float
                %b = fpext half %y to float
                %p = fmul float %a, %b
                %r = fptrunc float %p to half
                """;
        Pair narrow = lanes("half", "half", product, "v0.qf16 = vmpy(v0.hf,v1.hf)\nv0.hf = v0.qf16\n");

        narrow.is(SAME);
        narrow.with("v1.hf", "v0.hf").is(DIFFERENT);
        lanes("half", "half", product, "v1:0.qf32 = vmpy(v0.hf,v1.hf)\nv0.hf = v1:0.qf32\n")
                .is(SAME);
    }

    @Test
    void aBoundFollowsComparisonsAndConversions() {
        String times = "%p = fmul float %x, 100.0\n";
        String scaled = SCALE.replace("FACTOR", bits(100));
        Pair whole = lanes("float", "i32", times + "%r = fptosi float %p to i32", scaled + "v0.w = v0.sf\n");
        Pair chosen = floats(
                times + "%c = fcmp ogt float %p, %y\n%r = select i1 %c, float %p, float 0.0",
                "v3 = v1\n" + scaled + "q0 = vcmp.gt(v0.sf,v3.sf)\nv0 = vand(q0,v0)\n");

        whole.is(SAME);
        whole.with("v0.w = v0.sf", "v0.w = v0.sf\nr2 = #1\nv1 = vsplat(r2)\nv0.w = vadd(v0.w,v1.w)")
                .is(DIFFERENT);
        chosen.is(SAME);
        chosen.with("vand(q0", "vand(!q0").is(DIFFERENT);
    }

    @Test
    void aSumMayBeTakenInAnyOrderButNeedsEveryTerm() {
        Pair sum = Pair.assembly("""
                define float @f(<32 x float> %v) #0 {
                  %r = call float @llvm.vector.reduce.fadd.v32f32(float 0.0, <32 x float> %v)
                  ret float %r
                }
                declare float @llvm.vector.reduce.fadd.v32f32(float, <32 x float>)
                attributes #0 = { "target-cpu"="hexagonv73" "target-features"="+hvxv73,+hvx-length128b" }
                """, """
                f: r0 = #64
                   loop0(fold,#5)
                fold:
                   v1 = vror(v0,r0)
                   v0.qf32 = vadd(v0.sf,v1.sf)
                   v0.sf = v0.qf32
                   { r0 = lsr(r0,#1); nop }:endloop0
                   r0 = #0
                   r0 = vextract(v0,r0)
                   jumpr r31
                """);

        sum.is(SAME);
        sum.with("#5", "#4").is(DIFFERENT, "the result differs");
    }

    @Test
    void whatDoesNotPassThroughQfloatStaysExact() {
        String mixed = """
                %odd = trunc i32 %i to i1
                %p = fmul float %x, 1.5
                %q = fadd float %y, %y
                %r = select i1 %odd, float %p, float %q
                """;
        Pair pair = floats(mixed, "v3.sf = vadd(v1.sf,v1.sf)\n" + SCALE.replace("FACTOR", bits(1.5f)) + """
                vmem(r29+#-1) = v0
                v0 = vmem(r29+#-1)
                r2 = #4
                v0 = vror(v0,r2)
                v1:0 = vshuff(v0,v3,r2)
                """);

        pair.is(SAME);
        pair.with("v3.sf = vadd(v1.sf,v1.sf)", "v3.sf = vadd(v1.sf,v1.sf)\nr2 = #1\nv4 = vsplat(r2)\nv3 = vor(v3,v4)")
                .is(DIFFERENT);
    }

    @Test
    void aCandidateInIrIsFollowedToo() {
        String start = "define <32 x float> @f(<32 x float> %x) {\n";
        Pair square = Pair.of(start + "%r = fmul <32 x float> %x, %x\nret <32 x float> %r\n}\n", start + """
                  %v = bitcast <32 x float> %x to $V
                  %q = call $V @llvm.hexagon.V6.vmpy.qf32.sf.128B($V %v, $V %v)
                  %s = call $V @llvm.hexagon.V6.vconv.sf.qf32.128B($V %q)
                  %f = bitcast $V %s to <32 x float>
                  %exact = fmul <32 x float> %x, %x
                  %bits = bitcast <32 x float> %exact to $V
                  %off = or $V %bits, zeroinitializer
                  %g = bitcast $V %off to <32 x float>
                  %odd = trunc <32 x i2> bitcast (i64 u0x4444444444444444 to <32 x i2>) to <32 x i1>
                  %r = select <32 x i1> %odd, <32 x float> %f, <32 x float> %g
                  ret <32 x float> %r
                }
                declare $V @llvm.hexagon.V6.vmpy.qf32.sf.128B($V, $V)
                declare $V @llvm.hexagon.V6.vconv.sf.qf32.128B($V)
                """);

        square.is(SAME, "pass through qfloat");
        square.with("%bits, zeroinitializer", "%bits, splat (i32 1)").is(DIFFERENT);
    }

    @Test
    void ourOwnOutputMayUseQfloatOnlyWhereTheInputAllows() {
        for (String flags : new String[] {"", "nnan ninf nsz", "fast"}) {
            floats("%r = fmul " + flags + " float %x, %y", "v0.qf32 = vmpy(v0.sf,v1.sf)\nv0.sf = v0.qf32\n")
                    .checkedBy(verifier -> verifier.withQfloatOnlyWhereAllowed(true))
                    .is(flags.equals("fast") ? SAME : DIFFERENT);
        }
    }

    @Test
    void aMagicConstantMustRoundAsItDoesInIeee() {
        floats("%m = fadd float %x, 12582912.0\n%r = fsub float %m, 12582912.0", """
                        r2 = ##0x4b400000
                        v1 = vsplat(r2)
                        v0.qf32 = vadd(v0.sf,v1.sf)
                        v0.qf32 = vsub(v0.qf32,v1.sf)
                        v0.sf = v0.qf32
                        """)
                .is(DIFFERENT);
    }

    @Test
    void resultsWithoutABoundAreNoPass() {
        String hashed = "%p = fmul float %x, 1.5\n%b = bitcast float %p to i32\n%r = mul i32 %b, 31";

        lanes("float", "i32", hashed, SCALE.replace("FACTOR", bits(1.5f))).is(UNDECIDED, "no error bound");
    }

    @Test
    void flagsAllowWhatTheyName() {
        String fused = "%r = call float @llvm.fmuladd.f32(float %x, float %y, float %z)";
        String apart = "%p = fmul float %x, %y\n%r = fadd float %p, %z";
        String left = "%p = fadd float %x, %y\n%r = fadd float %p, %z";
        String right = "%p = fadd float %y, %z\n%r = fadd float %x, %p";

        scalars(fused, apart).is(SAME, "rounding the input leaves open");
        scalars(fused, apart).with("fadd", "fsub").is(DIFFERENT);
        scalars(fused.replace("fmuladd", "fma"), apart).is(DIFFERENT);
        scalars(apart, fused.replace("fmuladd", "fma")).is(DIFFERENT);
        scalars(apart.replace(" float", " contract float"), fused).is(SAME);
        scalars(left, right).is(DIFFERENT);
        scalars(left.replace("fadd", "fadd reassoc"), right).is(SAME);
        scalars("%r = fdiv arcp float %x, %y", "%i = fdiv float 1.0, %y\n%r = fmul float %x, %i")
                .is(SAME);
    }

    @Test
    void aComputedNanMatchesAnyNan() {
        String quotient = "%z0 = fsub float %x, %x\n%q = fdiv float %z0, %z0\n";

        scalars(quotient + "%r = fneg float %q", quotient + "%r = fadd float %q, %q")
                .is(SAME);
        scalars(quotient + "%r = fneg float %q", "%r = fadd float %x, %x").is(DIFFERENT);
    }

    @Test
    void aToleranceTakesThePlaceOfTheBound() {
        Pair near = scalars("%r = fmul float %x, 1.5", "%r = fmul float %x, " + constant(1.5001f));

        near.is(DIFFERENT);
        near.checkedBy(verifier -> verifier.withTolerance(1e-3)).is(SAME, "the tolerance that was asked for");
        near.checkedBy(verifier -> verifier.withTolerance(1e-5)).is(DIFFERENT);
        floats("%r = fmul float %x, 1.5", SCALE.replace("FACTOR", bits(1.5f)))
                .checkedBy(verifier -> verifier.withTolerance(0))
                .is(DIFFERENT);
    }

    private static Pair scalars(String input, String candidate) {
        String function = """
                define float @f(float %x, float %y, float %z) {
                BODY
                  ret float %r
                }
                declare float @llvm.fmuladd.f32(float, float, float)
                declare float @llvm.fma.f32(float, float, float)
                """;
        return Pair.of(function.replace("BODY", input), function.replace("BODY", candidate));
    }

    private static Pair floats(String scalar, String vector) {
        return lanes("float", "float", scalar, vector);
    }

    /** A scalar loop that makes %r of %x and %y in each lane, and code that makes v0 of v0 and v1. */
    private static Pair lanes(String from, String to, String scalar, String vector) {
        String loop = """
                define <N x TO> @f(<N x FROM> %xs, <N x FROM> %ys) #0 {
                entry:
                  br label %loop
                loop:
                  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
                  %some = phi <N x TO> [ poison, %entry ], [ %more, %loop ]
                  %x = extractelement <N x FROM> %xs, i32 %i
                  %y = extractelement <N x FROM> %ys, i32 %i
                  BODY
                  %more = insertelement <N x TO> %some, TO %r, i32 %i
                  %next = add i32 %i, 1
                  %end = icmp eq i32 %next, N
                  br i1 %end, label %done, label %loop
                done:
                  ret <N x TO> %more
                }
                attributes #0 = { "target-cpu"="hexagonv73" "target-features"="+hvxv73,+hvx-length128b" }
                """;
        return Pair.assembly(
                loop.replace("N", from.equals("half") ? "64" : "32")
                        .replace("FROM", from)
                        .replace("TO", to)
                        .replace("BODY", scalar),
                "f:\n" + vector + "jumpr r31\n");
    }

    private static String constant(float value) {
        return "0x%016X".formatted(Double.doubleToLongBits(value));
    }

    private static String bits(float value) {
        return "0x%08x".formatted(Float.floatToIntBits(value));
    }
}
