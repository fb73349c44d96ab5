/* While the file $SLOW_DISK exists, each flush adds a byte to it and takes $SLOW_MS longer.
   If that is negative, the flush waits until the file is gone. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int flush(long call, int file) {
    int tally = open(getenv("SLOW_DISK"), O_WRONLY | O_APPEND);
    if (tally >= 0) {
        int milliseconds = atoi(getenv("SLOW_MS"));
        if (write(tally, ".", 1) == 1 && milliseconds >= 0) poll(NULL, 0, milliseconds);
        while (milliseconds < 0 && access(getenv("SLOW_DISK"), F_OK) == 0) poll(NULL, 0, 10);
        close(tally);
    }
    return syscall(call, file);
}

int fsync(int file) { return flush(SYS_fsync, file); }
int fdatasync(int file) { return flush(SYS_fdatasync, file); }

/* Goes round libfaketime, whose own makes Python's time.sleep fail with EINVAL. */
int clock_nanosleep(clockid_t clock, int flags, const struct timespec *until,
                    struct timespec *left) {
    return syscall(SYS_clock_nanosleep, clock, flags, until, left) ? errno : 0;
}
