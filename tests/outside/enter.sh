#!/usr/bin/env bash
# Usage: enter.sh ROOT COMMAND...
# Becomes the command, inside ROOT. The mounts are the command's own, and go when it ends.
set -euo pipefail

# shellcheck disable=SC2016
exec /usr/bin/unshare --mount /bin/sh -ec '
    for folder in /dev /proc /tmp; do /bin/mount --rbind $folder "$0$folder"; done
    exec /usr/sbin/chroot "$0" "$@"' "$@"
