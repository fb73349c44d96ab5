"""The speaker, through the real espeak-ng, sox and aplay."""

import asyncio
import os
import subprocess
import sys
import threading

import pytest

from boardd.board.board import Board
from boardd.board.speaker_control import LATEST_CALL_SECONDS
from boardd.config.board_setup import set_up_board, set_up_boards
from boardd.config.config import Config
from boardd.config.sound_settings import SPEAKER_VARIABLE, SoundSettings
from boardd.journal.journal import open_journal
from boardd.protocol.errors import ConfigError
from boardd.records.schema import create_tables
from boardd.sound.diagnosis import check_sound
from boardd.sound.effects import wav_of
from boardd.sound.programs import SoundError
from boardd.sound.speaker import Speaker
from boardd.sound.voice import Voice, parts_of
from tests.faults.slow_disk import UNTIL_RELEASED, SlowDisk
from tests.rigs.daemon import NO_FILTERS, boardd
from tests.rigs.sound import CARD, Recording, loudest, plug_card, samples_of, spoken
from tests.rigs.waiting import until

# At full volume, the samples reach the card just as they were made.
ON = {"sound.speaker": "on", "sound.device": CARD, "sound.volume": 100}
# This daemon knows the call of a hit that has sounded, however late a busy machine makes it.
PATIENT = (
    *(sys.executable, "-P", "-c"),
    "from boardd.board import speaker_control; speaker_control.LATEST_CALL_SECONDS += 60\n"
    "from boardd.cli import main; main()",
)


def effect(name):
    return samples_of(wav_of(name))


def voice(**settings):
    return Voice(SoundSettings(**{"volume": 100, **settings}))


def fault_of(board, text):
    return board.latest("status", lambda status: text in status["health"].get("sound", ""))


@pytest.fixture
def heard(home):
    return Recording(home / "heard.raw")


@pytest.fixture
def speaker(home, heard, monkeypatch, cleanup):
    monkeypatch.setenv("HOME", str(home))
    plug_card(home, heard.file)
    speaker = Speaker(SoundSettings(device=CARD, volume=100), print)
    cleanup.callback(speaker.close)
    return speaker


def test_a_missing_card_is_reported_and_a_game_is_heard_once_it_is_there(wired, cable, home, heard):
    den = wired(**ON)
    fault_of(den, f"cannot play on the device {CARD}")
    doctor = boardd(home, "doctor", "-c", den.daemon.config)
    assert f"FAIL  sound den: cannot play on the device {CARD}" in doctor.stdout
    plug_card(home, heard.file)
    den.start(players=["Al"], start=60)
    heard.hears(spoken("Game on. Al, you require 60."))
    den.latest("status", lambda status: "sound" not in status["health"])
    cable.say("T20")
    heard.hears(effect("treble"))
    heard.hears(effect("win"))
    den.latest("call", lambda call: call["effects"])
    assert [call["effects"] for call in den.all("call")] == [[], ["treble", "win"]]
    assert den.daemon.stop() == 0
    assert den.daemon.log.count("cannot play") == den.daemon.log.count("working again") == 1


def test_a_hit_is_heard_once_and_without_waiting_for_the_disk(launch, client, cable, home, heard):
    plug_card(home, heard.file)
    disk, den = SlowDisk(home, UNTIL_RELEASED), client.board("den")
    table = {"driver": "lines", "port": cable.plug().path, **NO_FILTERS, **ON}
    launch({"den": table}, program=PATIENT, LD_PRELOAD=str(disk.library), **disk.environment)
    den.connected()
    den.start()
    heard.hears(spoken("Game on. Ann, score all you can from 501.")[:9000])
    with disk.slow():
        cable.say("D5")
        heard.hears(effect("double"))
        den.scores(501, 501)
    assert effect("double").strip(b"\0") not in heard.hears(spoken("Double 5."))
    assert LATEST_CALL_SECONDS > 1.5, "a slow card's write can take this long"


def test_a_new_dart_drops_what_was_being_said_and_what_waited(speaker, heard):
    long = "Ann, close 20, 19, 18, 17, 16, 15 or the bull."
    speaker.play([], long)
    speaker.play(["bust"])
    heard.hears(spoken(long)[:9000])
    speaker.play(["bull"], interrupts=True)
    speaker.play(["miss"])
    assert len(heard.hears(effect("bull"))) < len(spoken(long)) / 2
    assert not heard.hears(effect("miss")).strip(b"\0")


def test_only_the_latest_calls_wait(speaker, heard):
    for name in ("leg", "bust", "award", "double", "miss"):
        speaker.play([name])
    heard.hears(effect("leg"))
    assert not heard.hears(effect("double")).strip(b"\0")
    heard.hears(effect("miss"))


def test_a_name_is_only_ever_words(home, monkeypatch):
    monkeypatch.chdir(home)
    for name in ("-w out.wav", "$(touch out)", "; touch out", "--help"):
        assert voice().say(name) == spoken(name, "--")
    assert not list(home.iterdir())
    assert voice().say("[[h@'loU]]") == spoken("  h@'loU  ") != spoken("[[h@'loU]]")
    assert voice().say('<break time="9s"/>\x0150A') == spoken(' break time="9s"/  50A')


def test_the_volume_the_voice_and_its_speed_are_as_set():
    assert loudest(voice(volume=50).effect("win")) == pytest.approx(
        loudest(effect("win")) / 2, 0.01
    )
    said = voice(voice="en-us+f3", words_a_minute=300).say("Bust.")
    assert said == spoken("Bust.", "-v", "en-us+f3", "-s", "300")


def test_the_owners_command_is_given_the_text_on_its_input(home):
    command = ["sh", "-c", f"tee {home}/text | espeak-ng --stdout -v de"]
    assert voice(command=command).say("Bo's <b>") == spoken("Bo's  b ", "-v", "de")
    assert (home / "text").read_text() == "Bo's  b \n"


def test_the_owners_files_replace_effects_and_whole_phrases(home):
    (home / "Effect-Bust.wav").write_bytes(wav_of("win"))
    (home / "you require.wav").write_bytes(wav_of("leg"))
    own = voice(folder=home)
    assert (own.effect("bust"), own.effect("miss")) == (effect("win"), effect("miss"))
    assert own.say("Al, you require 40.") == spoken("Al, you require 40.")
    (home / "40.wav").write_bytes(wav_of("bull"))
    assert own.say("Al, you require 40.") == spoken("Al,") + effect("leg") + effect("bull")
    for kind in ("mp3", "ogg", "flac"):
        file = home / f"{kind}.{kind}"
        subprocess.run(["sox", home / "40.wav", "-r", "44100", "-c", "2", file], check=True)
        assert len(own.say(kind)) == pytest.approx(len(effect("bull")), abs=4000)


def test_the_fewest_files_are_used_and_a_figure_is_never_split(home):
    names = ("game", "shot", "game shot", "7", "5", "total")
    files = {tuple(name.split()): home / name for name in names}
    parts = parts_of("Game shot, Al. Total, 7.5. 7 marks.", files)
    assert list(parts) == [home / "game shot", "Al.", home / "total", "7.5. 7 marks."]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"voice": "klingon-x"}, "espeak-ng failed .*voice does not exist"),
        ({"command": ["/no/such"]}, "cannot run /no/such"),
        ({"command": ["echo"]}, "echo wrote no WAV file"),
        ({"folder": "/no/such"}, "cannot read the folder /no/such"),
        ({"folder": "."}, "cannot play effect-single.wav"),
        ({"device": "plughw:CARD=Absent"}, "cannot play on the device plughw:CARD=Absent"),
    ],
)
def test_each_fault_names_its_cause(settings, cause, home, monkeypatch):
    monkeypatch.chdir(home)
    (home / "effect-single.wav").write_text("not a sound")
    with pytest.raises(SoundError, match=cause):
        check_sound(SoundSettings(**settings))


def test_a_missing_program_names_its_package_and_is_used_once_it_is_there(home, heard):
    plug_card(home, heard.file)
    faults, path = [], os.environ["PATH"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        patch.setenv("PATH", str(home))
        late = Speaker(SoundSettings(device=CARD, volume=100), faults.append)
        until(lambda: faults and faults[-1].count("is missing") == 3, lambda: str(faults))
        assert "sudo apt install alsa-utils" in faults[-1]
        patch.setenv("PATH", path)
        late.play([], "Bust.")
        until(lambda: faults[-1] is None, lambda: str(faults))
        late.play(["bust"])
        heard.hears(effect("bust"))
        late.close()


def speakers_of(**boards):
    tables = {name: {"driver": "manual", "sound": sound} for name, sound in boards.items()}
    return [setup.sound.speaker != "off" for setup in set_up_boards(Config(boards=tables))]


def test_only_the_service_is_heard_unasked_and_never_two_boards_on_one_card(monkeypatch):
    monkeypatch.delenv(SPEAKER_VARIABLE, raising=False)
    assert speakers_of() == speakers_of(den={}) == [False]
    assert speakers_of(den={"speaker": True}) == [True]
    monkeypatch.setenv(SPEAKER_VARIABLE, "1")
    assert speakers_of() == speakers_of(den={}) == [True]
    assert speakers_of(den={"speaker": "Off"}) == [False]
    assert speakers_of(a={}, b={"device": "hw:1"}, c={"speaker": "on"}) == [False, True, True]


@pytest.mark.parametrize(
    "sound",
    [
        *({"device": name} for name in ("file:out", "tee:default,out", "plug:file:out", "-v", "")),
        *({"voice": name} for name in ("../voice", "-w", "en\nus")),
        {"volume": 101},
        {"command": []},
        {"command": "espeak-ng"},
    ],
    ids=str,
)
def test_a_setting_that_could_name_a_file_or_makes_no_sense_is_refused(sound):
    with pytest.raises(ConfigError, match=f"boards.den.sound.{next(iter(sound))}"):
        speakers_of(den=sound)


def test_both_rooms_of_a_match_get_its_calls(launch, client):
    launch({"den": {"driver": "manual"}, "shed": {"driver": "manual"}})
    den, shed = client.board("den"), client.board("shed")
    den.connected()
    shed.connected()
    den.start(players=["Ann", {"name": "Bo", "board": "shed"}], start=101)
    shed.latest("status", lambda status: status["plays_in"])
    den.throw("S1 S1 S1")
    shed.throw("T17 DB")
    for room in (den, shed):
        room.latest("call", lambda call: "Game shot, Bo." in call["text"])
        said = " ".join(call["text"] for call in room.all("call"))
        assert said.count("Ann, you require 101.") == said.count("Bo, you require 101.") == 1
        assert said.count("Treble 17. You require 50.") == 1


def test_new_settings_apply_at_once_and_play_a_sample(home, heard, monkeypatch):
    monkeypatch.setenv("HOME", str(home))
    plug_card(home, heard.file)

    def setup(**sound):
        sound = {"speaker": "on", "volume": 100, "device": CARD} | sound
        return set_up_board(Config(data_dir=home), "den", {"driver": "manual", "sound": sound})

    async def change_them():
        async with open_journal(home) as journal:
            await journal.call(create_tables)
            board = await Board.restore(setup(speaker="off"), journal, "daemon")
            await board.use(setup(device="absent"))
            await asyncio.to_thread(until, lambda: board.status.health.sound)
            await board.use(setup(voice="en-us", effects=False))
            assert (board.status.speaker, board.status.health.sound) == (True, None)
            sample = spoken("Treble 20.", "-v", "en-us")
            assert not (await asyncio.to_thread(heard.hears, sample)).strip(b"\0")
            await board.use(setup(speaker="off"))
            assert not board.status.speaker
            assert "speaker" not in [thread.name for thread in threading.enumerate()]
            await board.stop_hardware()

    asyncio.run(change_them())
