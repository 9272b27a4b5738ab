package hvx.core.timing;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Vd = vmem(Rt+#s4)      | Vd | Vd.w = vadd(Vu.w,Vv.w)   | Vu | 1
            Vd = vmem(Rt+#s4)      | Vd | Vd = valign(Vu,Vv,Rt)    | Vv | 2
            Vd = Vu                | Vd | Vx.w += vmpyi(Vu.w,Rt.b) | Vu | 2
            Vd = Vu                | Vd | Vx.w += vmpyi(Vu.w,Rt.b) | Vx | 1
            Vd = Vu                | Vd | vshuff(Vy,Vx,Rt)         | Vx | 2
            Vd = Vu                | Vd | vmem(Rt+#s4) = Vs        | Vs | 1
            Vd = Vu                | Vd | vmemu(Rt+#s4) = Vs       | Vs | 2
            Qd = vsetq(Rt)         | Qd | if (Qv) vmem(Rt+#s4) = Vs | Qv | 1
            Rd = memw(Rx++#s4:2)   | Rd | Rd = add(Rs,Rt)          | Rs | 1
            Rd = memw(Rx++#s4:2)   | Rd | Vd = vmem(Rt+#s4)        | Rt | 2
            Rd = memw(Rx++#s4:2)   | Rx | Vd = vmem(Rt+#s4)        | Rt | 1
            Rx += mpyi(Rs,Rt)      | Rx | Rx += mpyi(Rs,Rt)        | Rx | 1
            Rx += mpyi(Rs,Rt)      | Rx | Rx += mpyi(Rs,Rt)        | Rs | 2
            Rd = sfadd(Rs,Rt)      | Rd | Rd = add(Rs,Rt)          | Rs | 2
            """)
    void countsPacketsFromProducerToConsumer(String maker, String written, String taker, String read, int packets) {
        Form producer = form(maker);
        Form consumer = form(taker);
        assertThat(Latency.between(producer, operand(producer, written), consumer, operand(consumer, read)))
                .isEqualTo(packets);
    }

    private static Form form(String syntax) {
        return InstructionTable.forms().stream()
                .filter(form -> form.syntax().equals(syntax))
                .findFirst()
                .orElseThrow();
    }

    private static Operand operand(Form form, String name) {
        return form.operands().stream()
                .filter(operand -> operand.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
