import pytest

from boardd.config.sound_settings import SoundSettings
from boardd.sound.effects import wav_of
from boardd.sound.voice import Voice


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("Jose\u0301.wav", "Jos\u00e9"),
        ("obrien.wav", "O'Brien"),
        ("O\u2019Brien.WAV", "O'Brien"),
        ("060.wav", "60"),
        ("000.wav", "0"),
        ("100.05.wav", "100.05"),
        ("180.wav.wav", "180"),
        ("(180).wav", "180"),
    ],
)
def test_a_sound_is_found_however_its_name_was_saved(name, phrase, tmp_path):
    (tmp_path / name).write_bytes(wav_of("win"))
    (tmp_path / f"._{name}").write_text("what a Mac leaves on a stick")
    voice = Voice(SoundSettings(folder=tmp_path))
    assert voice.say(phrase) == voice.effect("win")
