#!/usr/bin/env bash
# Installs boardd as a service on Debian or Raspberry Pi OS. Run again, it upgrades.
# With --kiosk, it also puts the scoreboard on this machine's own screen.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
prefix=/opt/boardd
config=/etc/boardd/boardd.toml
kiosk_unit=/etc/systemd/system/boardd-kiosk.service

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

step() { printf '\n== %s\n' "$*"; }

install_packages() {
    local missing=() package
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
}

install_program() {
    # An upgrade of the system's Python leaves an environment without its packages.
    "$prefix/bin/python" -m pip --version > /dev/null 2>&1 || /usr/bin/python3 -m venv --clear "$prefix"
    # From a copy, so that root leaves nothing in the checkout.
    local source=$scratch/source pip=("$prefix/bin/python" -m pip --quiet --disable-pip-version-check)
    mkdir "$source"
    cp -a "$here"/../{pyproject.toml,setup.py,README.md,LICENSE,boardd,drivers,engine,protocol} "$source"
    "${pip[@]}" install --no-cache-dir --constraint "$here/../tests/requirements.lock" "$source"
    ln -sfn "$prefix/bin/boardd" /usr/local/bin/boardd
}

install_user() {
    id boardd > /dev/null 2>&1 || useradd --system --user-group --home-dir /var/lib/boardd --shell /usr/sbin/nologin boardd
    for group in audio dialout input bluetooth; do
        groupadd --system --force "$group"
        usermod --append --groups "$group" boardd
    done
    install -D -m 644 "$here/70-boardd.rules" /etc/udev/rules.d/70-boardd.rules
    if udevadm control --reload 2> /dev/null; then
        udevadm trigger --subsystem-match=usb
    fi
}

install_broker() {
    if [[ -e /etc/mosquitto/mosquitto.conf ]] || (: > /dev/tcp/127.0.0.1/1883) 2> /dev/null; then
        echo "This machine has a broker, whose settings are left as they are."
    elif [[ -e $config ]]; then
        echo "The broker is as $config names it."
    else
        install_packages mosquitto
        install -m 644 "$here/mosquitto/boardd.conf" /etc/mosquitto/conf.d/
        systemctl --quiet enable mosquitto
        systemctl restart mosquitto
    fi
}

install_service() {
    install -d -m 755 -g boardd /etc/boardd
    # It may come to hold a password.
    [[ -e $config ]] || install -m 640 -g boardd "$here/boardd.toml" "$config"
    install -m 644 "$here/boardd.service" /etc/systemd/system/
    systemctl daemon-reload
    systemctl --quiet enable boardd
    if ! systemctl restart boardd; then
        journalctl --unit boardd --lines 10 --no-pager >&2
        fail "the service did not start; put that right, and run this again"
    fi
}

check_for_kiosk() {
    [[ $(systemctl is-active display-manager) != active ]] \
        || fail "a desktop has the screen; boot to the console (systemctl set-default multi-user.target) for --kiosk"
    apt-get update -qq
    # Debian 12's cage leaves Chromium a small window in a corner.
    dpkg --compare-versions "$(apt-cache show --no-all-versions cage | sed -n 's/^Version: //p')" ge 0.2 \
        || fail "--kiosk needs cage 0.2 or later, as in Debian 13"
}

choose_kiosk() {
    id boardd-kiosk > /dev/null 2>&1 \
        || useradd --system --user-group --home-dir /run/boardd-kiosk --shell /usr/sbin/nologin boardd-kiosk
    local link page
    link=$("$prefix/bin/boardd" pair --config "$config" --screen "This machine's screen")
    page=$(< "$here/kiosk.html")
    echo "${page/@LINK@/"$link"}" > "$scratch/kiosk.html"
    install -m 640 -g boardd-kiosk "$scratch/kiosk.html" /etc/boardd/
}

install_kiosk() {
    install_packages cage xwayland chromium libgl1-mesa-dri libpam-systemd kbd fonts-roboto-unhinted fonts-dejavu-core
    install -m 644 "$here/boardd-kiosk.pam" /etc/pam.d/boardd-kiosk
    install -m 644 "$here/boardd-kiosk.service" "$kiosk_unit"
    systemctl daemon-reload
    [[ -z $wants_kiosk ]] || systemctl --quiet enable boardd-kiosk
    # An upgrade reloads the page. A new kiosk must not cover the links that are printed next.
    if [[ -z $wants_kiosk ]]; then
        systemctl try-restart boardd-kiosk
    elif [[ $(loginctl list-sessions --no-legend) =~ \ tty[1-6]([[:space:]]|$) ]]; then
        echo "Somebody is logged in on the screen, so the scoreboard appears at the next boot."
    else
        systemctl restart boardd-kiosk
        echo "The scoreboard is starting. Ctrl+Alt+F1 leads to a login, and Ctrl+Alt+F7 back."
    fi
}

wants_kiosk=$*
[[ -z $wants_kiosk || $wants_kiosk == --kiosk ]] || fail "its only option is --kiosk"
[[ $EUID -eq 0 ]] || fail "run it with sudo"
[[ -d /run/systemd/system ]] || fail "this machine does not run systemd"
command -v apt-get > /dev/null || fail "this is for Debian and Raspberry Pi OS"
[[ -z $wants_kiosk ]] || check_for_kiosk
umask 022
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

step "Packages"
install_packages python3-venv libusb-1.0-0 bluez dbus rfkill udev alsa-utils espeak-ng sox libsox-fmt-mp3
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "it needs Python 3.11, as in Debian 12"
step "boardd, in $prefix"
install_program
install_user
# Raspberry Pi OS 13 can start with the radio blocked. systemd remembers this through a reboot.
rfkill unblock bluetooth 2> /dev/null || true
step "Broker"
install_broker
step "Service"
install_service
echo "It is running. Its settings are in $config, and \`sudo boardd doctor\` checks them."
if [[ -n $wants_kiosk || -e $kiosk_unit ]]; then
    step "Kiosk"
    # An upgrade keeps what the owner has decided about that screen.
    [[ -z $wants_kiosk ]] || choose_kiosk
    install_kiosk
fi
step "Scan this with your phone, on the same network. Boards and TVs are under Set-up in its menu"
"$prefix/bin/boardd" pair --config "$config" || true
