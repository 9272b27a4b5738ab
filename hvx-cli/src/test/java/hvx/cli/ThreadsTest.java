package hvx.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hvx.sim.api.Buffer;
import hvx.sim.api.Check;
import hvx.sim.api.Lanes;
import hvx.sim.api.Simulator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThreadsTest {
    private static final String WORKERS = """
            typedef struct { int opaque[12]; } Object;
            int pthread_create(long *, void *, void *(*)(void *), void *), pthread_join(long, void **);
            int pthread_mutex_lock(Object *), pthread_mutex_unlock(Object *), pthread_once(int *, void (*)(void));
            int pthread_barrier_init(Object *, void *, int), pthread_barrier_wait(Object *);
            int pthread_cond_wait(Object *, Object *), pthread_cond_broadcast(Object *), sem_post(Object *), sem_wait(Object *);
            Object first, second, barrier, changed, ready;
            volatile int total, turn, log;
            int once, spins;
            __thread int own = 7;

            static int split(void *(*work)(void *), int count) {
              long threads[4]; int sum = 0;
              for (int i = 0; i < count; i++) pthread_create(threads + i, 0, work, (void *)i);
              for (int i = 0; i < count; i++) { void *result; pthread_join(threads[i], &result); sum += (int)result; }
              return sum;
            }
            static void *race(void *id) { for (int i = 0; i < 4000; i++) total = (total + 1) & 0xfffff; return 0; }
            int racy(void) { split(race, 4); return total; }

            static void begin(void) { total += 1000000; }
            static void *cooperate(void *id) {
              pthread_once(&once, begin);
              for (int i = 0; i < 200; i++) { pthread_mutex_lock(&first); total++; own++; pthread_mutex_unlock(&first); }
              int isLast = pthread_barrier_wait(&barrier) == -1, seen = total;
              while (__atomic_load_n(&spins, __ATOMIC_ACQUIRE) != (int)id) {}
              __atomic_fetch_add(&spins, 1, __ATOMIC_SEQ_CST);
              pthread_mutex_lock(&second);
              while (turn != 3 - (int)id) pthread_cond_wait(&changed, &second);
              log = log * 10 + (int)id; turn++;
              pthread_cond_broadcast(&changed);
              pthread_mutex_unlock(&second);
              if (id) sem_post(&ready); else for (int i = 0; i < 3; i++) sem_wait(&ready);
              return (void *)((seen == 1000800 && own == 207) + 10 * isLast);
            }
            int orderly(void) { pthread_barrier_init(&barrier, 0, 4); int sum = split(cooperate, 4); return log * 1000 + sum * 10 + own; }

            static void *cross(void *id) {
              pthread_mutex_lock(id ? &first : &second);
              pthread_barrier_wait(&barrier);
              return (void *)pthread_mutex_lock(id ? &second : &first);
            }
            int stuck(void) { pthread_barrier_init(&barrier, 0, 2); return split(cross, 2); }

            static void *uneven(void *id) { for (int i = 0; i < 1000 * ((int)id + 1); i++) log = i; return 0; }
            int lopsided(void) { return split(uneven, 3); }

            typedef struct { int *out; int from, to; } Part;
            static void *fill(void *data) { Part *p = data; for (int i = p->from; i < p->to; i++) p->out[i] = i; return 0; }
            void iota(int *out, int n) {
              Part low = {out, 0, n / 2}, high = {out, n / 2, n}; long worker;
              pthread_create(&worker, 0, fill, &high); fill(&low); pthread_join(worker, 0);
            }
            """;

    @TempDir
    static Path folder;

    private static Workspace work;

    @BeforeAll
    static void build() throws IOException {
        work = new Workspace(folder);
        work.compile("workers", "-fPIC", WORKERS);
        work.tool("ld.lld-22", "-shared workers.o -o workers.so");
    }

    private static Simulator load(long seed) {
        return Simulator.load(folder.resolve(seed % 2 == 0 ? "workers.o" : "workers.so"))
                .seedThreads(seed)
                .limitPackets(1_000_000);
    }

    @Test
    void lockedWorkIsRightInEveryOrder() {
        for (int seed = 0; seed < 6; seed++) {
            assertThat(load(seed).check(Check.BOUNDS).call("orderly").asInt()).isEqualTo(3210_14_7);
        }
    }

    @Test
    void aRaceLosesUpdatesAndTheSeedAloneSaysHowMany() {
        Set<Integer> totals = new HashSet<>();
        for (int seed = 0; seed < 3; seed++) {
            int total = load(seed).call("racy").asInt();
            assertThat(load(seed).interpretOnly().call("racy").asInt()).isEqualTo(total);
            totals.add(total);
        }
        assertThat(totals).hasSize(3).allMatch(total -> total < 16000);
    }

    @Test
    void aDeadlockSaysWhoWaitsForWhat() {
        Invocation run = work.hvx("run workers.o -f stuck");

        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err())
                .contains(
                        "deadlock",
                        "thread 0 waits for the end of thread 1",
                        "thread 1 waits for mutex 'first', which thread 2 holds",
                        "thread 2 waits for mutex 'second', which thread 1 holds");
    }

    @Test
    void aFaultNamesItsThreadAndTheSimulatorGoesOn() {
        Simulator simulator = load(0).check(Check.BOUNDS);
        Buffer out = simulator.buffer("out", new byte[16], 0);

        assertThatThrownBy(() -> simulator.call("iota", out, 5)).hasMessageContaining("in thread 1");
        simulator.call("iota", out, 4);
        assertThat(Lanes.W.decode(out.bytes())).containsExactly(0, 1, 2, 3);
    }

    @Test
    void theCyclesOfTheThreadsAddUpToTheTotal() throws IOException {
        Invocation run = work.hvx("profile workers.o -f lopsided --json profile.json");
        JsonNode profile = work.json("profile.json");
        List<Long> cycles = profile.get("threads").findValues("cycles").stream()
                .map(JsonNode::asLong)
                .toList();

        assertThat(run.out()).contains("Threads");
        assertThat(cycles).hasSize(4).isSorted();
        assertThat((double) cycles.get(3) / cycles.get(1)).isBetween(2.8, 3.1);
        assertThat(cycles.stream().mapToLong(each -> each).sum())
                .isEqualTo(profile.get("cycles").asLong());
    }

    @Test
    void aThreadedKernelRunsFromSourceAndIsVerified() throws IOException {
        work.write("reference.c", "void iota(int *out, int n) { for (int i = 0; i < n; i++) out[i] = i; }");

        assertThat(work.hvx("run workers.c -f iota out.w:4 4")).isEqualTo(new Invocation(0, "out.w = 0 1 2 3\n", ""));
        assertThat(work.hvx("verify reference.c workers.so --trials 10 --argument n=0..99")
                        .out())
                .startsWith("@iota: same");
    }
}
