#!/usr/bin/env bash
# Opens the Mosquitto that install.sh set up to the network, on port 1884, with passwords and an ACL.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
acl=/etc/mosquitto/boardd.acl
passwords=/etc/mosquitto/boardd.passwords

fail() {
    echo "open-broker.sh: $*" >&2
    exit 1
}

[[ $EUID -eq 0 ]] || fail "run it with sudo"
[[ -e /etc/mosquitto/conf.d/boardd.conf ]] || fail "this broker is not one that install.sh set up; see $here/mosquitto for what to add to yours"

# Mosquitto wants these files to belong to whoever reads them, and warns that it will refuse others.
# That is root for mosquitto_passwd, which so works on a copy, and the user mosquitto for the broker.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
draft=$scratch/passwords
install -m 600 /dev/null "$draft"
[[ ! -e $passwords ]] || cat "$passwords" > "$draft"

[[ -e $acl ]] || install -m 600 "$here/mosquitto/boardd.acl" "$acl"
mapfile -t users < <(awk '{ sub(/\r$/, "") } $1 == "user" { print $2 }' "$acl")
mapfile -t known < <(cut -d: -f1 "$draft")

for user in "${known[@]}"; do
    [[ " ${users[*]} " == *" $user "* ]] || mosquitto_passwd -D "$draft" "$user"
done
for user in "${users[@]}"; do
    if [[ " ${known[*]} " != *" $user "* ]]; then
        password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')
        # Not as an argument, which every user of the machine could see.
        printf '%s\n' "$password" "$password" | setsid --wait mosquitto_passwd "$draft" "$user" > /dev/null
        printf '%-20s %s\n' "$user" "$password"
    fi
done

install -m 600 "$draft" "$passwords"
chown mosquitto:mosquitto "$acl" "$passwords"
chmod 600 "$acl"
install -m 644 "$here/mosquitto/boardd_network.conf" /etc/mosquitto/conf.d/
systemctl restart mosquitto
echo "The broker is open on port 1884. Passwords are shown only once. $acl says who may do what."
