#!/usr/bin/env bash
# `make test-service`: the installer and the unit, under a real systemd that is PID 1 of a throwaway
# Debian in namespaces of its own. It needs root, debootstrap and systemd-container.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
root=$(mktemp -d /var/tmp/boardd-root.XXXXXX)
chmod 755 "$root"
container=

finish() {
    [[ -z $container ]] || { kill "$container" && wait "$container"; } || true
    rm -rf --one-file-system "$root"
}
trap finish EXIT

debootstrap --variant=minbase --include=systemd,systemd-sysv,dbus,ca-certificates,procps \
    "${1:-bookworm}" "$root" > /dev/null
mkdir "$root/src"
git -C "$checkout" ls-files -z --cached --others --exclude-standard \
    | tar -C "$checkout" --null --no-recursion --files-from - -c | tar -C "$root/src" -x
# It reaches the package archives as this machine does, and so shares its ports.
cp /etc/hosts /etc/resolv.conf "$root/etc/"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-authorities.crt"
cat > "$root/etc/systemd/system/trial.service" << 'UNIT'
[Unit]
After=multi-user.target
SuccessAction=poweroff
FailureAction=poweroff
[Service]
Type=oneshot
Environment=PIP_CERT=/etc/host-authorities.crt
ExecStart=/src/tests/outside/service-trial.sh
StandardOutput=file:/trial.log
[Install]
WantedBy=graphical.target
UNIT
systemctl --quiet --root "$root" enable trial

systemd-nspawn --quiet --boot --register=no --keep-unit --console=passive --directory "$root" &
container=$!
wait "$container" || true
container=
cat "$root/trial.log"
grep -q '^The service passed' "$root/trial.log"
