package hvx.sim.machine;

import hvx.sim.link.Image;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Fault;
import hvx.sim.memory.LittleEndian;
import hvx.sim.memory.Memory;
import hvx.sim.runtime.Library;
import hvx.sim.runtime.Routine;
import hvx.sim.runtime.RoutineFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * POSIX threads and semaphores. A lock's state is kept here under its address, so the layout of its type does not
 * matter, and one that was only zeroed is ready.
 */
final class ThreadRoutines {
    private static final int EPERM = 1;
    private static final int ESRCH = 3;
    private static final int EAGAIN = 11;
    private static final int EBUSY = 16;
    private static final int EINVAL = 22;
    private static final int EDEADLK = 35;
    private static final int RECURSIVE = 1;
    private static final int ERROR_CHECKING = 2;
    private static final int SERIAL_THREAD = -1;

    private static final Pattern WITHOUT_EFFECT = Pattern.compile(
            "pthread_attr_(init|destroy|set(stacksize|detachstate))"
                    + "|pthread_(detach|setname_np|(mutex|mutexattr|cond|barrier|spin)_destroy|condattr_(init|destroy))|sem_destroy");

    private static final class Mutex {
        final int type;
        int owner;
        int depth;

        Mutex(int type) {
            this.type = type;
        }

        boolean take(int thread) {
            boolean isFree = depth == 0 || (type == RECURSIVE && owner == thread);
            if (isFree) {
                owner = thread;
                depth++;
            }
            return isFree;
        }
    }

    private static final class Barrier {
        final int count;
        long arrivals;

        Barrier(int count) {
            this.count = count;
        }
    }

    private final Threads threads;
    private final Memory memory;
    private final Image image;
    private final Map<Integer, GuestThread> joinable = new HashMap<>();
    private final Map<Integer, Mutex> mutexes = new HashMap<>();
    private final Map<Integer, Barrier> barriers = new HashMap<>();
    private final Map<Integer, Deque<Integer>> sleepers = new HashMap<>();
    private final Map<Integer, Integer> semaphores = new HashMap<>();

    ThreadRoutines(Threads threads, Memory memory, Image image) {
        this.threads = threads;
        this.memory = memory;
        this.image = image;
    }

    void reset() {
        Stream.of(joinable, mutexes, barriers, sleepers, semaphores).forEach(Map::clear);
    }

    @Nullable
    Routine find(String name) {
        return switch (name) {
            case Library.START_THREAD -> frame -> create(frame.word(), frame.word(), frame.word(), frame.word());
            case "pthread_exit", Library.END_THREAD -> frame -> succeed(() -> threads.finish(frame.word()));
            case Library.FIND_THREAD_LOCAL -> frame -> threads.findVariable(frame.word());
            case "pthread_join" -> frame -> join(frame.word(), frame.word());
            case "pthread_self" -> frame -> self() + 1;
            case "pthread_equal" -> frame -> areEqual(frame.word(), frame.word());
            case "sched_yield", "pthread_yield", "sleep", "usleep", "nanosleep" -> frame -> succeed(threads::endTurn);
            case "pthread_mutexattr_init" -> frame -> store(frame.word(), 0);
            case "pthread_mutexattr_settype" -> frame -> store(frame.word(), frame.word());
            case "pthread_mutex_init" -> frame -> newMutex(object(frame), frame.word());
            case "pthread_spin_init" -> frame -> newMutex(object(frame), 0);
            case "pthread_mutex_lock", "pthread_spin_lock" -> frame -> lock(object(frame));
            case "pthread_mutex_trylock", "pthread_spin_trylock" ->
                frame -> mutex(object(frame)).take(self()) ? 0 : EBUSY;
            case "pthread_mutex_unlock", "pthread_spin_unlock" -> frame -> unlock(object(frame));
            case "pthread_barrier_init" -> frame -> newBarrier(object(frame), frame.word(), frame.word());
            case "pthread_barrier_wait" -> frame -> meet(object(frame));
            case "pthread_cond_init", "pthread_cond_broadcast" -> frame -> succeed(sleepersOn(object(frame))::clear);
            case "pthread_cond_signal" -> frame -> succeed(sleepersOn(object(frame))::poll);
            case "pthread_cond_wait" -> frame -> sleep(object(frame), object(frame));
            case "sem_init" -> frame -> newSemaphore(object(frame), frame.word(), frame.word());
            case "sem_post" -> frame -> succeed(() -> semaphores.merge(object(frame), 1, Integer::sum));
            case "sem_wait" -> frame -> awaitSemaphore(object(frame));
            case "sem_trywait" -> frame -> decrement(object(frame)) ? 0 : -1;
            case "sem_getvalue" -> frame -> storeAt(semaphores.getOrDefault(object(frame), 0), frame.word());
            case "__cxa_guard_acquire" -> frame -> enterOnce(frame.word());
            case "__cxa_guard_release" -> frame -> leaveOnce(frame.word());
            default -> WITHOUT_EFFECT.matcher(name).matches() ? frame -> 0 : null;
        };
    }

    private static int areEqual(int one, int other) {
        return one == other ? 1 : 0;
    }

    private int create(int handle, int unusedAttributes, int function, int argument) {
        store(handle, 0);
        Optional<GuestThread> started = threads.start(function, argument);
        started.ifPresent(thread -> joinable.put(thread.number + 1, thread));
        return started.map(thread -> store(handle, thread.number + 1)).orElse(EAGAIN);
    }

    private int join(int handle, int place) {
        GuestThread thread = joinable.remove(handle);
        if (thread == null) {
            return ESRCH;
        } else if (place != 0) {
            store(place, 0);
        }
        threads.await(() -> "the end of " + thread, () -> {
            if (place != 0 && thread.result.isPresent()) {
                byte[] result = new byte[Integer.BYTES];
                LittleEndian.put(result, 0, Integer.BYTES, thread.result.getAsInt());
                memory.poke(place, result);
            }
            return thread.result.isPresent();
        });
        return 0;
    }

    private int newMutex(int address, int attributes) {
        mutexes.put(address, new Mutex(attributes == 0 ? 0 : (int) memory.load(attributes, Integer.BYTES)));
        return 0;
    }

    private Mutex mutex(int address) {
        return mutexes.computeIfAbsent(address, absent -> new Mutex(0));
    }

    private int lock(int address) {
        Mutex mutex = mutex(address);
        int self = self();
        if (mutex.type == ERROR_CHECKING && isHeld(mutex)) {
            return EDEADLK;
        }
        threads.await(() -> describeMutex(address), () -> mutex.take(self));
        return 0;
    }

    private int unlock(int address) {
        Mutex mutex = mutex(address);
        if (isHeld(mutex)) {
            mutex.depth--;
            return 0;
        } else if (mutex.type != 0) {
            return EPERM;
        }
        throw new Fault(Fault.Kind.ABORT, threads.current() + " releases a mutex that it does not hold", address);
    }

    private boolean isHeld(Mutex mutex) {
        return mutex.depth > 0 && mutex.owner == self();
    }

    private int newBarrier(int address, int unusedAttributes, int count) {
        if (count <= 0) {
            return EINVAL;
        }
        barriers.put(address, new Barrier(count));
        return 0;
    }

    private int meet(int address) {
        Barrier barrier = barriers.get(address);
        if (barrier == null) {
            throw new Fault(Fault.Kind.ABORT, "the barrier was never initialized", address);
        }
        long release = (barrier.arrivals++ / barrier.count + 1) * barrier.count;
        threads.await(
                () -> "%s, which %d of %d have reached"
                        .formatted(name("barrier", address), barrier.arrivals % barrier.count, barrier.count),
                () -> barrier.arrivals >= release);
        return barrier.arrivals == release ? SERIAL_THREAD : 0;
    }

    private Deque<Integer> sleepersOn(int condition) {
        return sleepers.computeIfAbsent(condition, absent -> new ArrayDeque<>());
    }

    private int sleep(int condition, int address) {
        int self = self();
        int refusal = unlock(address);
        if (refusal == 0) {
            Deque<Integer> asleep = sleepersOn(condition);
            asleep.add(self);
            threads.await(
                    () -> asleep.contains(self) ? name("condition", condition) : describeMutex(address),
                    () -> !asleep.contains(self) && mutex(address).take(self));
        }
        return refusal;
    }

    private int newSemaphore(int address, int unusedSharing, int value) {
        semaphores.put(address, value);
        return 0;
    }

    private int awaitSemaphore(int address) {
        threads.await(() -> name("semaphore", address), () -> decrement(address));
        return 0;
    }

    private boolean decrement(int address) {
        int value = semaphores.getOrDefault(address, 0);
        semaphores.put(address, Math.max(0, value - 1));
        return value > 0;
    }

    /** Says whether the caller is to initialize. If another is doing so, it waits. The first byte is set once that is done. */
    private int enterOnce(int guard) {
        if (memory.load(guard, 1) == 0 && mutex(guard).take(self())) {
            return 1;
        }
        threads.await(() -> name("initialization", guard), () -> memory.peek(guard, 1)[0] != 0);
        return 0;
    }

    private int leaveOnce(int guard) {
        memory.store(guard, 1, 1);
        return unlock(guard);
    }

    /** The next argument, which must point at memory. */
    private int object(RoutineFrame frame) {
        int address = frame.word();
        memory.require(AccessType.STORE, address, 1);
        return address;
    }

    private String describeMutex(int address) {
        return name("mutex", address) + ", which thread " + mutex(address).owner + " holds";
    }

    private String name(String kind, int address) {
        return image.symbols().stream()
                .filter(symbol -> symbol.address() == address && symbol.size() > 0)
                .findFirst()
                .map(symbol -> kind + " '" + symbol.name() + "'")
                .orElse("the %s at 0x%08x".formatted(kind, address));
    }

    private int self() {
        return threads.current().number;
    }

    private int store(int address, int value) {
        memory.store(address, Integer.BYTES, value);
        return 0;
    }

    private int storeAt(int value, int address) {
        return store(address, value);
    }

    private static int succeed(Runnable action) {
        action.run();
        return 0;
    }
}
