"""An output module for Speech Dispatcher, which starts it once and plays the audio it sends."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import BinaryIO

from ro_tts_engine.audio_file import to_pcm
from ro_tts_engine.server.engine import Engine
from ro_tts_engine.server.screen_reading import Settings, sound_of
from ro_tts_engine.server.workers import log_failure
from ro_tts_engine.speech import Speech

_MESSAGES = "SPEAK", "CHAR", "KEY", "SOUND_ICON"
_NUMERIC_SETTINGS = "rate", "pitch", "pitch_range", "volume"
_INTEGER = re.compile(r"[-+]?\d{1,9}")
_BLOCK_SAMPLES = 2400  # A stop is heeded between two blocks.
_OWN_MARK = "__spd_"  # The dispatcher resumes a paused message from one of these.


class OutputModule:
    """Follows `commands` until they end. A thread speaks meanwhile, so that it can be stopped."""

    def __init__(self, commands: BinaryIO, replies: BinaryIO, load: Callable[[], Engine]) -> None:
        self._lines = (line.decode(errors="replace").removesuffix("\n") for line in commands)
        self._replies, self._load = replies, load
        self._writing = threading.Lock()
        self._settings: dict[str, str] = {}
        self._speaking: threading.Thread | None = None
        self._interruption = ""

    def run(self) -> None:
        if next(self._lines, None) != "INIT":
            return
        try:
            engine = self._load()
        except Exception as error:
            self._send(f"399-{' '.join(str(error).split())}\n399 ERR CANT INIT MODULE")
            raise
        self._send("299-ro-tts is loaded\n299 OK LOADED SUCCESSFULLY")
        try:
            for command in self._lines:
                if command == "QUIT":
                    self._stop()
                    self._send("210 OK QUIT")
                    break
                self._follow(command, engine)
        finally:
            self._stop()

    def _follow(self, command: str, engine: Engine) -> None:
        if command in _MESSAGES:
            self._stop()
            self._send("202 OK RECEIVING MESSAGE")
            message = "\n".join(self._block())
            self._send("200 OK SPEAKING")
            self._interruption = ""
            arguments = engine, command, message, dict(self._settings)
            self._speaking = threading.Thread(target=self._speak, args=arguments)
            self._speaking.start()
        elif command in ("STOP", "PAUSE"):
            self._interruption = max(self._interruption, command)  # A stop outranks a pause.
        elif command == "SET":
            self._send("203 OK RECEIVING SETTINGS")
            self._send(self._set(self._read_settings()))
        elif command == "AUDIO":
            self._send("207 OK RECEIVING AUDIO SETTINGS")
            if self._read_settings().get("audio_output_method") == "server":
                self._send("203 OK AUDIO INITIALIZED")
            else:
                self._send("300-ro-tts needs Speech Dispatcher 0.11 or later\n300 MODULE ERROR")
        elif command == "LOGLEVEL":
            self._send("207 OK RECEIVING LOGLEVEL SETTINGS")
            self._read_settings()
            self._send("203 OK LOGLEVEL SET")
        elif command.startswith("LIST VOICES"):
            self._send(_list_voices(engine, *command.split()[2:3]))
        elif command.startswith("DEBUG"):
            self._send("200 OK DEBUGGING")
        else:
            self._send("300 ERR UNKNOWN COMMAND")

    def _block(self) -> Iterator[str]:
        for line in self._lines:
            if line == ".":
                return
            yield line.removeprefix(".")

    def _read_settings(self) -> dict[str, str]:
        return {name: value for name, _, value in (line.partition("=") for line in self._block())}

    def _set(self, settings: dict[str, str]) -> str:
        """A bad value is not kept, since it would silence every later message."""
        if not all(_INTEGER.fullmatch(settings.get(name, "0")) for name in _NUMERIC_SETTINGS):
            return "303 ERROR INVALID PARAMETER OR VALUE"
        self._settings |= settings
        return "203 OK SETTINGS RECEIVED"

    def _stop(self) -> None:
        self._interruption = "STOP"
        if self._speaking is not None:
            self._speaking.join()

    def _speak(self, engine: Engine, kind: str, message: str, settings: Settings) -> None:
        ending = "703 STOP"  # Without an ending, the dispatcher would never speak again.
        try:
            self._send("701 BEGIN")
            ending = self._play(sound_of(engine, kind, message, settings))
        except BrokenPipeError:
            return
        except Exception as error:
            log_failure(error)
        with suppress(BrokenPipeError):
            self._send(ending)

    def _play(self, sound: Iterator[Speech | str]) -> str:
        for part in sound:
            if isinstance(part, str):
                name = part.replace("\n", " ")  # Its second line would be read as a reply.
                self._send(f"700-{name}\n700 INDEX MARK")
                if self._interruption == "PAUSE" and part.startswith(_OWN_MARK):
                    return "704 PAUSE"
                continue
            for first in range(0, len(part.samples), _BLOCK_SAMPLES):
                if self._interruption == "STOP":
                    return "703 STOP"
                block = part.samples[first : first + _BLOCK_SAMPLES]
                self._write(_audio_event(Speech(block, part.sample_rate)))
        return "702 END"

    def _send(self, reply: str) -> None:
        self._write(f"{reply}\n".encode())

    def _write(self, data: bytes) -> None:
        with self._writing:
            self._replies.write(data)
            self._replies.flush()


def _list_voices(engine: Engine, language: str = "ro") -> str:
    """Since 0.12, the dispatcher may ask for those of one language."""
    if language.lower().partition("-")[0] != "ro":
        return "304 CANT LIST VOICES"
    voices = "".join(f"200-{name}\tro\tnone\n" for name in engine.speakers)
    return f"{voices}200 OK VOICE LIST SENT"


def _audio_event(speech: Speech) -> bytes:
    facts = {
        "bits": 16,
        "num_channels": 1,
        "sample_rate": speech.sample_rate,
        "num_samples": len(speech.samples),
        "big_endian": 0,
    }
    header = "".join(f"705-{name}={value}\n" for name, value in facts.items())
    # The samples travel as one line: its escape, 0x7d, comes before a byte with bit 5 flipped.
    audio = to_pcm(speech.samples).astype("<i2").tobytes()
    escaped = audio.replace(b"\x7d", b"\x7d\x5d").replace(b"\n", b"\x7d\x2a")
    return header.encode() + b"705-AUDIO\0" + escaped + b"\n705 AUDIO\n"
