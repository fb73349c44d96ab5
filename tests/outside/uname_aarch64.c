/* Preloaded, this makes a 32-bit system report the machine that a 64-bit kernel would. */
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

int uname(struct utsname *names) {
    int result = syscall(SYS_uname, names);
    if (result == 0) strcpy(names->machine, "aarch64");
    return result;
}
