#!/usr/bin/env bash
# What service.sh runs inside its throwaway Debian.
set -euo pipefail
[[ $(systemd-detect-virt) == systemd-nspawn ]] || exit 1
trap 'echo "FAILED at line $LINENO"; journalctl --unit boardd --lines 40 --no-pager' ERR

ok() { echo "ok  $*"; }
property() { systemctl show --value --property "$1" boardd; }
eventually() {
    for _ in $(seq 120); do
        "$@" && return
        sleep 0.5
    done
    return 1
}
has() { [[ $(property "$1") == *$2* ]]; }
scores() { boardd play --url mqtt://127.0.0.1 --board "$1" <<< darts | grep -q "$2"; }

/src/systemd/install.sh | tee /tmp/first | grep -v '█'
grep -q 'http://.*:8180/#token=' /tmp/first
eventually has StatusText "on the broker"
ok "installed and running: $(property StatusText)"
boardd play --url mqtt://127.0.0.1 x01 Ann Bo <<< "t20" > /dev/null
boardd doctor
systemd-analyze verify --recursive-errors=no boardd.service
systemd-analyze security boardd | tail -1

echo "# mine" >> /etc/boardd/boardd.toml
echo "# mine" >> /etc/mosquitto/conf.d/boardd.conf
/src/systemd/install.sh > /tmp/second
[[ $(grep -o 'token=.*' /tmp/first) == "$(grep -o 'token=.*' /tmp/second)" ]]
grep -q mine /etc/boardd/boardd.toml
grep -q mine /etc/mosquitto/conf.d/boardd.conf
eventually scores board T20
ok "a second run keeps the game, the links and the settings"

kill -STOP "$(property MainPID)"
eventually has NRestarts 1
eventually scores board T20
ok "the watchdog restarts a hung daemon"
kill -KILL "$(property MainPID)"
eventually has NRestarts 2
eventually scores board T20
ok "so does a crash"

boardd backup /root/copy
systemctl stop boardd
has Result success
boardd restore /root/copy
systemctl start boardd
eventually scores board T20
ok "it stops cleanly, and starts from a restored backup"

cp /etc/boardd/boardd.toml /root/good.toml
echo 'nonsense = 1' >> /etc/boardd/boardd.toml
systemctl restart boardd 2> /dev/null || true
sleep 8
has ActiveState failed
has NRestarts 0
ok "a bad configuration is not tried again"

mkdir -p /home/ann
echo 'k,T20' > /home/ann/map.csv
printf '[boards.den]\ndriver = "lines"\nport = "none"\nmap = "/home/ann/map.csv"\n' \
    | cat /root/good.toml - > /etc/boardd/boardd.toml
[[ $(boardd doctor || true) == *"the service cannot see"* ]]
chmod 600 /home/ann/map.csv
[[ $(boardd doctor || true) == *"cannot read the map"* ]]
ok "the doctor finds a map that the service could not read"

cp /root/good.toml /etc/boardd/boardd.toml
(cd /src && /opt/boardd/bin/python -m tests.outside.service_devices)
ok "serial, input, USB and Bluetooth work inside the unit's sandbox"

/src/systemd/open-broker.sh | tee /tmp/passwords | tail -1
password=$(awk '$1 == "lounge-controller" { print $2 }' /tmp/passwords)
eventually boardd play --url "mqtt://lounge-controller:$password@127.0.0.1:1884" --board lounge x01 Ann < /dev/null > /dev/null
boardd play --url mqtt://127.0.0.1:1884 --board lounge x01 Ann < /dev/null 2> /dev/null && false
[[ $(/src/systemd/open-broker.sh | wc -l) == 1 ]]
ok "the broker opens, with passwords that a second run keeps"
chown root /etc/mosquitto/boardd.{acl,passwords}
/src/systemd/open-broker.sh 2>&1 | grep 'will refuse' && false
[[ $(stat -c '%U:%G %a' /etc/mosquitto/boardd.{acl,passwords} | uniq) == 'mosquitto:mosquitto 600' ]]
ok "its files have the owner that Mosquitto asks for"

printf 'data_dir = "/var/lib/boardd"\n' > /etc/boardd/boardd.toml
systemctl restart boardd
eventually has StatusText "on the broker"
pgrep --uid boardd --exact mosquitto > /dev/null
boardd play <<< darts | grep -q T20
ok "with no url it runs a Mosquitto of its own in the sandbox, beside the machine's"

mkdir -p /run/systemd/system/boardd.service.d
printf '[Service]\nExecStartPre=/opt/boardd/bin/python -c "import os; os.nice(19)"\n' \
    > /run/systemd/system/boardd.service.d/nice.conf
systemctl daemon-reload
systemctl restart boardd
rm -r /run/systemd/system/boardd.service.d
ok "advice may lower its priority"

/src/systemd/uninstall.sh
[[ ! -e /opt/boardd && -e /var/lib/boardd/boardd.sqlite3 && -e /etc/boardd/boardd.toml ]]
cp /root/good.toml /etc/boardd/boardd.toml
/src/systemd/install.sh > /dev/null
eventually scores board T20
ok "the data outlasts an uninstall"
echo "The service passed."
