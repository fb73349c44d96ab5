"""The dependencies. All else about the package is in pyproject.toml.

A marker cannot tell a 32-bit system from a 64-bit one, because `platform_machine` is the
kernel's: on a Pi 4 or 5 it is aarch64 under both. The Python that builds the package can.
"""

import sys

from setuptools import setup

EVERYWHERE = [
    "aiohttp>=3.14.5,<4",
    # Exact, as drivers/transports/mqtt_client.py uses two of its private names.
    "aiomqtt==2.5.1",
    "bleak>=3.1,<4",
    "click>=8.2",
    "dbus-fast>=2; sys_platform == 'linux'",
    "ifaddr>=0.2",
    "iotcore>=0.4,<0.5",
    "platformdirs>=4",
    "prometheus-client>=0.21",
    "pydantic>=2.12,<3",
    "pyserial>=3.5,<4",
    "pyusb>=1.3.1,<2",
    "rich>=13",
    "segno>=1.6",
]
# These have no wheels for 32-bit systems, which do without advice and use asyncio's own loop.
ON_64_BITS = [
    "numpy>=1.26; platform_machine in 'x86_64 aarch64 arm64'",
    "uvloop>=0.21; platform_machine == 'x86_64' or platform_machine == 'aarch64'",
]

setup(install_requires=EVERYWHERE + ON_64_BITS if sys.maxsize > 2**32 else EVERYWHERE)
