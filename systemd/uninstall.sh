#!/usr/bin/env bash
# Removes the service, the kiosk and the program. The data, the settings and the broker stay.
set -euo pipefail

if [[ $EUID -ne 0 ]]; then
    echo "uninstall.sh: run it with sudo" >&2
    exit 1
fi

if [[ -e /etc/systemd/system/boardd-kiosk.service ]]; then
    if systemctl --quiet is-active boardd-kiosk; then
        chvt 1
    fi
    systemctl --quiet disable --now boardd-kiosk
fi
rm -f /etc/systemd/system/boardd-kiosk.service /etc/pam.d/boardd-kiosk /etc/boardd/kiosk.html
if id boardd-kiosk > /dev/null 2>&1; then
    # The browser is in the user's session, which outlasts the unit.
    loginctl terminate-user boardd-kiosk 2> /dev/null || true
    userdel --force boardd-kiosk 2> /dev/null
fi
if [[ -e /etc/systemd/system/boardd.service ]]; then
    systemctl --quiet disable --now boardd
fi
rm -f /etc/systemd/system/boardd.service /etc/udev/rules.d/70-boardd.rules /usr/local/bin/boardd
rm -rf /opt/boardd /var/cache/boardd
systemctl daemon-reload
echo "boardd is removed. Its games are still in /var/lib/boardd and its settings in /etc/boardd,"
echo "with the user boardd that owns them. Mosquitto is still installed."
