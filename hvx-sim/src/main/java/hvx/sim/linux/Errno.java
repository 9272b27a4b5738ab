package hvx.sim.linux;

/** Linux's error numbers. */
enum Errno {
    ENOENT(2),
    EIO(5),
    EBADF(9),
    ENOMEM(12),
    EACCES(13),
    EFAULT(14),
    EEXIST(17),
    ENODEV(19),
    ENOTDIR(20),
    EISDIR(21),
    EINVAL(22),
    EMFILE(24),
    ENOTTY(25),
    ESPIPE(29),
    ERANGE(34),
    ENOSYS(38),
    ENOTEMPTY(39);

    private final int number;

    Errno(int number) {
        this.number = number;
    }

    /** What a system call returns for it. */
    int result() {
        return -number;
    }

    Refusal refusal() {
        return new Refusal(this);
    }

    /** Ends a system call with an error. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Errno errno;

        private Refusal(Errno errno) {
            super(errno.name(), null, false, false);
            this.errno = errno;
        }

        Errno errno() {
            return errno;
        }
    }
}
