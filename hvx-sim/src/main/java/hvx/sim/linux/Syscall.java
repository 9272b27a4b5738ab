package hvx.sim.linux;

import java.util.Optional;

/** The system calls that are simulated, with Linux's generic numbers. */
enum Syscall {
    GETCWD(17),
    DUP(23),
    DUP3(24),
    FCNTL(25),
    IOCTL(29),
    MKDIRAT(34),
    UNLINKAT(35),
    FTRUNCATE(46),
    FACCESSAT(48),
    OPENAT(56),
    CLOSE(57),
    LLSEEK(62),
    READ(63),
    WRITE(64),
    READV(65),
    WRITEV(66),
    PREAD(67),
    PWRITE(68),
    FSTATAT(79),
    FSTAT(80),
    FSYNC(82),
    EXIT(93),
    EXIT_GROUP(94),
    SET_TID_ADDRESS(96),
    FUTEX(98),
    SET_ROBUST_LIST(99),
    NANOSLEEP(101),
    CLOCK_GETTIME(113),
    CLOCK_NANOSLEEP(115),
    SCHED_YIELD(124),
    KILL(129),
    TKILL(130),
    TGKILL(131),
    SIGALTSTACK(132),
    RT_SIGACTION(134),
    RT_SIGPROCMASK(135),
    UNAME(160),
    GETTIMEOFDAY(169),
    GETPID(172),
    GETPPID(173),
    GETUID(174),
    GETEUID(175),
    GETGID(176),
    GETEGID(177),
    GETTID(178),
    BRK(214),
    MUNMAP(215),
    MREMAP(216),
    MMAP(222),
    MPROTECT(226),
    MADVISE(233),
    GETRANDOM(278),
    STATX(291),
    CLOCK_GETTIME64(403);

    private final int number;

    Syscall(int number) {
        this.number = number;
    }

    static Optional<Syscall> numbered(int number) {
        for (Syscall call : values()) {
            if (call.number == number) {
                return Optional.of(call);
            }
        }
        return Optional.empty();
    }
}
