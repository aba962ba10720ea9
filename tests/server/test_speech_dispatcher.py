import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
import pytest

from ro_tts_engine.audio_file import to_pcm
from ro_tts_engine.server.screen_reading import sound_of
from ro_tts_engine.server.speech_dispatcher import OutputModule

TEXT = "Maine mergem la tara."
LONG = "<speak>" + 'Un text lung. <mark name="__spd_1"/>' * 200 + "</speak>"
RO_TTS = Path(sys.executable).with_name("ro-tts")


def samples_of(sound):
    return np.concatenate([part.samples for part in sound if not isinstance(part, str)])


@pytest.fixture
def module(engine):
    """Send lines to a module, and read its output up to the line that starts with `until`."""
    (its_input, commands), (replies, its_output) = (
        (os.fdopen(out, "rb"), os.fdopen(into, "wb")) for out, into in (os.pipe(), os.pipe())
    )
    thread = threading.Thread(target=OutputModule(its_input, its_output, lambda: engine).run)
    thread.daemon = True
    thread.start()

    def exchange(*lines, until):
        commands.write("".join(f"{line}\n" for line in lines).encode())
        commands.flush()
        read = [replies.readline()]
        while not re.match(until.encode(), read[-1]):
            read.append(replies.readline())
        return read

    exchange("INIT", until="299 ")
    with its_input, commands, replies, its_output:
        yield exchange
        exchange("QUIT", until="210 ")
        thread.join()


@pytest.mark.parametrize(("command", "ending"), [("STOP", b"703 STOP"), ("PAUSE", b"704 PAUSE")])
def test_a_message_can_be_interrupted_and_the_next_is_spoken(module, command, ending):
    module("SPEAK", LONG, ".", until="705 ")
    *before, last = module(command, until="70[234] ")
    assert last.strip() == ending
    assert command == "STOP" or before[-2:] == [b"700-__spd_1\n", b"700 INDEX MARK\n"]
    lines = module("CHAR", "..", ".", until="70[234] ")
    assert (lines[2], lines[-2], lines[-1]) == (b"701 BEGIN\n", b"705 AUDIO\n", b"702 END\n")


def test_marks_come_just_before_their_words(engine, speaker):
    message = '<speak><mark name="a"/>Unu <mark name="b"/>doi. Trei<mark name="c"/></speak>'
    times, elapsed = {}, 0
    for part in sound_of(engine, "SPEAK", message, {}):
        if isinstance(part, str):
            times[part] = elapsed
        else:
            elapsed += part.duration
    one, two, three = speaker.speak(message, style="neutral").words
    expected = {"a": one.start_time, "b": two.start_time, "c": three.end_time + 0.1}
    assert times == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("kind", "message", "settings", "words"),
    [
        ("CHAR", "ș", {}, "șe"),
        ("CHAR", "space", {}, "spațiu"),
        ("CHAR", "?", {}, "semnul întrebării"),
        ("CHAR", "🙂", {}, "caracterul 128578"),
        ("CHAR", "B", {"cap_let_recogn": "spell"}, "be mare"),
        ("KEY", "control_kp-1", {}, "control numeric unu"),
        ("SPEAK", "<speak>bc</speak>", {"spelling_mode": "on"}, "be, ce"),
        ("SPEAK", "<speak>3 ,5</speak>", {}, "3,5"),
        ("SPEAK", "<speak>unu <b>doi</speak>", {}, "unu doi"),
    ],
)
def test_letters_keys_and_broken_markup_are_said(engine, kind, message, settings, words):
    expected = samples_of(sound_of(engine, "SPEAK", f"<speak>{words}</speak>", {}))
    assert np.array_equal(samples_of(sound_of(engine, kind, message, settings)), expected)


def test_settings_change_the_sound(engine):
    def sound(**settings):
        return samples_of(sound_of(engine, "SPEAK", f"<speak>{TEXT}</speak>", settings))

    usual = sound()
    assert len(sound(rate="100")) < 0.4 * len(usual) < 0.25 * len(sound(rate="-100"))
    assert np.allclose(sound(volume="0"), usual / 2)
    for name in "pitch", "pitch_range":
        for value in "-100", "100":
            changed = sound(**{name: value})
            assert len(changed) == pytest.approx(len(usual), rel=0.1)
            assert not np.array_equal(changed, usual)


@pytest.mark.skipif(not shutil.which("spd-say"), reason="needs Speech Dispatcher")
def test_spd_say_speaks_through_the_installed_module(engine, wait_until):
    # A socket's path must be short. The dispatcher plays into a file, through ALSA.
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        played, address = home / "played.raw", home / "socket"
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": name,
            "XDG_RUNTIME_DIR": name,
            "LANG": "C.UTF-8",
            "SPEECHD_ADDRESS": f"unix_socket:{address}",
            "SPEECHD_CMD": shutil.which("false"),  # spd-say must not start a dispatcher itself.
        }
        (home / ".asoundrc").write_text(f'pcm.tape {{ type file slave.pcm null file "{played}" }}')
        (home / "speechd.conf").write_text(
            'AudioOutputMethod "alsa"\nAudioALSADevice "tape"\nDefaultVolume 100\n'
        )

        def run(*command):
            options = {"check": True, "capture_output": True, "text": True, "timeout": 120}
            return subprocess.run(command, env=environment, **options).stdout

        run(RO_TTS, "speech-dispatcher", "--install")
        command = ["speech-dispatcher", "-s", "-t", "0", "-C", name, "-S", address]
        with subprocess.Popen([*command, "-c", "unix_socket"], env=environment) as dispatcher:
            try:
                wait_until(address.exists)
                assert "male" in run("spd-say", "-o", "ro-tts", "-L").split()
                run("spd-say", "-o", "ro-tts", "-l", "ro", "-w", TEXT)
            finally:
                dispatcher.terminate()
        heard = np.fromfile(played, np.int16).astype(float)
    expected = to_pcm(samples_of(sound_of(engine, "SPEAK", f"<speak>{TEXT}</speak>", {})))
    assert np.corrcoef(heard[: len(expected)], expected)[0, 1] > 0.999


def test_a_bad_setting_is_refused_and_silences_nothing(module):
    assert module("SET", "rate=fast", ".", until="303 ")
    assert module("CHAR", "a", ".", until="70[234] ")[-2:] == [b"705 AUDIO\n", b"702 END\n"]


def test_voices_are_listed_only_for_romanian(module):
    assert b"200-male\tro\tnone\n" in module("LIST VOICES ro-RO", until=r"\d+ ")
    assert module("LIST VOICES en", until=r"\d+ ") == [b"304 CANT LIST VOICES\n"]


def test_a_marks_name_stays_on_one_line(module):
    message = '<speak><mark name="a&#10;702 END"/>Da</speak>'
    assert b"700-a 702 END\n" in module("SPEAK", message, ".", until="70[234] ")
