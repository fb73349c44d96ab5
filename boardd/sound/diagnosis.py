"""The doctor's check of a board's speaker."""

from boardd.config.sound_settings import SoundSettings
from boardd.protocol.status import Status
from boardd.sound.device import BLOCK_BYTES, PROOF_BYTES, Device, sound_cards
from boardd.sound.programs import SoundError
from boardd.sound.voice import Voice


def describe_sound(settings: SoundSettings, running: Status | None) -> str:
    """Raise `SoundError` only if the owner has asked for the speaker, as many a Pi has none."""
    is_asked_for = settings.speaker == "on"
    if running and (fault := running.health.sound):
        if is_asked_for:
            raise SoundError(fault)
        return f"not in use: {fault}"
    if not running and is_asked_for:
        check_sound(settings)
    is_on = running.speaker if running else is_asked_for
    state = f"it plays on the device {settings.device}" if is_on else "the speaker is not in use"
    return f"{state}; this machine's cards: {', '.join(sound_cards()) or 'none'}"


def check_sound(settings: SoundSettings) -> None:
    """Raise `SoundError` unless a call could be heard. Nothing but silence is played."""
    voice = Voice(settings)
    if settings.effects:
        voice.effect("single")
    if settings.speech:
        voice.say("Game on.")
    device = Device(settings.device)
    try:
        for _ in range(0, PROOF_BYTES, BLOCK_BYTES):
            device.write(bytes(BLOCK_BYTES))
    finally:
        device.close()
