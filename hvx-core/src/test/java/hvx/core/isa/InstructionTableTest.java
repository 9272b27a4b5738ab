package hvx.core.isa;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.MemoryAccess.Mode;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstructionTableTest {
    private static final List<HexagonOp> ALL = List.of(HexagonOp.values());

    @Test
    void everyAccessHasAFormThatSaysWhere() {
        assertThat(ALL)
                .filteredOn(op -> op.has(Property.ACCESS))
                .hasSizeGreaterThan(40)
                .allSatisfy(op -> assertThat(op.form().memory()).isPresent());
    }

    @Test
    void laterRowsOfAnOperationAddNoFact() {
        assertThat(InstructionTable.forms())
                .filteredOn(form -> !form.facts().isEmpty() && !form.facts().equals("0"))
                .allSatisfy(form -> assertThat(TableFile.words(form.op().form().facts()))
                        .as(form.syntax())
                        .containsAll(TableFile.words(form.facts())));
    }

    @Test
    void aKeyFindsItsOwnLoadOrStore() {
        assertThat(InstructionTable.forms())
                .filteredOn(form -> form.has(Property.ACCESS) && !form.unit().isDuplexHalf())
                .filteredOn(form -> !form.is(Variant.SYNCHRONIZING))
                .hasSizeGreaterThan(500)
                .allSatisfy(form -> assertThat(form.key().find()).containsSame(form));
    }

    @Test
    void aKeyFindsVariants() {
        FormKey load = HexagonOp.load.key();
        FormKey store = HexagonOp.store.key();

        assertThat(List.of(
                        load.with(Element.UNSIGNED_HALF).with(Mode.INDEXED),
                        load.with(Element.VECTOR).with(Mode.POST_IMMEDIATE).with(Variant.CURRENT),
                        store.with(Element.WORD).with(Variant.IMMEDIATE).with(Variant.PREDICATED),
                        store.with(Element.VECTOR).with(Variant.MASKED).with(Variant.NEGATED),
                        store.with(Element.BYTE).with(Variant.NEW_VALUE),
                        HexagonOp.jump.key().with(Variant.PREDICATED).with(Variant.TAKEN),
                        HexagonOp.loop1.key().with(Variant.IMMEDIATE)))
                .extracting(key -> key.form().syntax())
                .containsExactly(
                        "Rd = memuh(Rs+Rt<<#u2)",
                        "Vd.cur = vmem(Rx++#s3)",
                        "if (Pv) memw(Rs+#u6:2) = ##S6",
                        "if (!Qv) vmem(Rt+#s4) = Vs",
                        "memb(Rs+##s11:0) = Nt.new",
                        "if (Pu) jump:t ##r15:2",
                        "loop1(##r7:2,#U10)");
        assertThat(store.with(Element.DOUBLE).with(Variant.NEW_VALUE).find()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "V6_vaddh, 8, V6_vaddb",
        "V6_vaddhnq, 32, V6_vaddwnq",
        "V6_vgtuh, 8, V6_vgtub",
        "V6_veqh_or, 32, V6_veqw_or",
        "V6_vmpyihb_acc, 32, V6_vmpyiwb_acc",
        "V6_vmpyuhv, 8, V6_vmpyubv",
        "V6_vshuffeb, 16, V6_vshufeh",
        "V6_vconv_sf_qf32, 16, V6_vconv_hf_qf16",
        "V6_vaslh, 8,",
        "V6_vmpyuhv, 32,"
    })
    void findsTheSameOperationOnOtherLanes(HexagonOp op, int bits, HexagonOp expected) {
        assertThat(op.findForLanes(bits)).isEqualTo(Optional.ofNullable(expected));
    }

    /** LLVM's names are an outside answer. */
    @Test
    void findsTheAccumulatingForm() {
        assertThat(ALL)
                .filteredOn(op -> op.isVector() && op.findForm().isPresent() && !op.accumulates())
                .filteredOn(op -> op.accumulating().isPresent())
                .hasSizeGreaterThan(50)
                .allSatisfy(
                        op -> assertThat(op.accumulating().orElseThrow().name()).matches(op + "_(acc|vxx)"));
    }

    @Test
    void whatSaturatesWithoutSayingSoUsesTheStatusRegister() {
        assertThat(List.of(HexagonOp.S2_vcrotate, HexagonOp.S2_vcnegh, HexagonOp.A5_ACS))
                .allMatch(op -> op.statusUse() == StatusUse.SATURATES);
    }
}
