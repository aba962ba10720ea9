"""The answers here are made up by rule, to check the pages and the arithmetic."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import soundfile
from selenium.webdriver.support.wait import WebDriverWait

from ro_tts_engine.evaluation.listening import ANCHOR

# The places of each system's radio button, and the steps of its slider.
RANKS = {"natural": 0, "good": 1, "poor": 3, ANCHOR: 4}
HEARD = {"a": "maine b mergem b la tara", "b": "are 2 pere coapte"}


@pytest.fixture
def make(evaluate, systems):
    def run(kind, *options):
        assert evaluate("listen", kind, *systems, "-o", "test", *options).status == 0
        return json.loads(Path("test/key.json").read_text())

    return run


def trials():
    page = Path("test/site/index.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'id="test">(.*?)</script>', page)[1])["trials"]


def save_answers(name, key, values, **changes):
    answers = {clip: values[facts["system"]] for clip, facts in key["clips"].items()}
    stored = {"format": "listening answers", "version": 1, "test": key["test"], "session": name}
    Path("answers").mkdir(exist_ok=True)
    Path(f"answers/{name}.json").write_text(json.dumps(stored | {"answers": answers} | changes))


def answer_page(browser, kind, key):
    def find(selector):
        return browser.find_elements("css selector", selector)

    clips = browser.execute_script(
        "return [...document.querySelectorAll('audio')].map(audio => audio.src.slice(-20, -4))"
    )
    judged = [key["clips"][clip] for clip in clips if clip in key["clips"]]
    ranks = [RANKS[facts["system"]] for facts in judged]
    if kind == "transcription":
        find("textarea")[0].send_keys(HEARD[judged[0]["sentence"]])
    elif kind == "mushra":
        for slider, rank in zip(find("[type=range]"), ranks, strict=True):
            slider.send_keys("\ue010" + "\ue00f" * rank)  # End, then Page Down
    else:
        find("[type=radio]")[ranks[0] if len(ranks) == 1 else int(ranks[0] > ranks[1])].click()
    (onward,) = find("#next")
    browser.execute_script("document.querySelectorAll('audio').forEach(a => a.playbackRate = 8)")
    for button in find(".clip button"):
        assert not onward.is_enabled()
        button.click()
        WebDriverWait(browser, 60, 0.1).until(lambda _, button=button: "Din nou" in button.text)
    onward.click()


@pytest.mark.parametrize(
    ("kind", "sentences", "measure", "expected"),
    [
        ("naturalness", 1, "MOS", {"natural": 5, "good": 4, "poor": 2}),
        ("similarity", 1, "MOS", {"natural": 5, "good": 4, "poor": 2}),
        ("mushra", 1, "rating", {"natural": 100, "good": 90, "poor": 70, ANCHOR: 60}),
        ("abx", 1, "score, %", {"good against poor": 100, "poor against all": 0}),
        ("preference", 1, "score, %", {"natural against all": 100, "good against all": 50}),
        ("transcription", 2, "WER, %", None),
    ],
)
def test_from_the_page_to_the_means(make, evaluate, browser, kind, sentences, measure, expected):
    key = make(kind, "--limit", sentences)
    (downloads := Path("answers").resolve()).mkdir()
    allowed = {"behavior": "allow", "downloadPath": str(downloads)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", allowed)
    browser.get_log("browser")
    browser.get(Path("test/site/index.html").resolve().as_uri())
    browser.find_element("id", "start").click()
    for page in range(len(trials())):
        answer_page(browser, kind, key)
        if page == 0:
            browser.refresh()
    browser.find_element("id", "save").click()
    WebDriverWait(browser, 60).until(lambda _: list(downloads.glob("[!.]*.json")))
    assert not browser.get_log("browser")

    done = evaluate("answers", "test", "answers", "--json")
    means = {row: found[measure]["mean"] for row, found in json.loads(done.out)["rows"].items()}
    assert "one listener gives no confidence interval" in done.err
    if expected:
        assert expected.items() <= means.items()
    else:
        assert sorted(means.values()) == [0, 25]


@pytest.mark.parametrize("kind", ["naturalness", "transcription", "mushra", "abx"])
def test_the_site_gives_nothing_away(make, kind):
    key = make(kind)
    page = Path("test/site/index.html").read_text(encoding="utf-8")
    assert not re.search(r'good|poor|"natural"|anchor|mergem', page)
    names = [clip for trial in trials() for clip in trial["clips"]]
    assert sorted(names) == sorted(key["clips"])
    for name in names:
        samples, rate = soundfile.read(f"test/site/audio/{name}.wav")
        assert (rate, len(samples)) == (48_000, 43_200)
        spectrum = np.abs(np.fft.rfft(samples, rate))
        if key["clips"][name]["system"] == ANCHOR:
            assert spectrum[4000:].max() < spectrum.max() / 100
        else:
            assert 20 * np.log10(samples[9600:-9600].std()) == pytest.approx(-26, abs=0.5)


def test_each_listener_transcribes_other_systems(make):
    key = make("transcription")
    square = [[key["clips"][clip]["system"] for clip in trial["clips"]] for trial in trials()]
    assert all(sorted(row) == ["good", "natural", "poor"] for row in square)
    assert all(first != second for first, second in zip(*square, strict=True))


def test_each_listener_gets_another_order(make, browser):
    make("naturalness")
    browser.get(Path("test/site/index.html").resolve().as_uri())
    order = "begin(''); return session.trials.map(trial => trial.clips).join()"
    assert len({browser.execute_script(order) for _ in range(6)}) > 1


def test_intervals_and_a_file_sent_twice(make, evaluate):
    key = make("naturalness")
    for name, rating in ("ana", 3), ("ion", 4), ("dan", 4), ("eva", 3):
        save_answers(name, key, {"natural": 5, "good": rating, "poor": 1})
    Path("answers/eva (1).json").write_text(Path("answers/eva.json").read_text(), "utf-16")
    done = evaluate("answers", "test", "answers")
    # 3.5 ± 3.182 × 0.577 / √4
    assert re.search(r"listeners: 4.*good +3.50 \[2.58, 4.42\]", done.out, re.DOTALL)
    assert "counted once" in done.err


def test_mushra_leaves_out_whoever_misses_the_reference(make, evaluate):
    key = make("mushra")
    save_answers("keen", key, {"natural": 95, "good": 80, "poor": 40, ANCHOR: 10})
    save_answers("idle", key, dict.fromkeys(RANKS, 50))
    done = evaluate("answers", "test", "answers")
    assert "idle.json is left out" in done.err
    assert re.search("good +80.00", done.out)
    assert re.search("good +65.00", evaluate("answers", "test", "answers", "--keep-all").out)


@pytest.mark.parametrize(
    ("rating", "changes", "message"),
    [
        (6, {}, "cannot have that answer"),
        ("4", {}, "cannot have that answer"),
        (4, {"test": "other"}, "another test"),
        (4, {"version": 2}, "version 2"),
        (4, {"format": None}, "not a listening answers file"),
        (4, {"answers": {}}, "no answers"),
    ],
)
def test_bad_answers_are_refused(make, evaluate, rating, changes, message):
    save_answers("ana", make("naturalness"), dict.fromkeys(RANKS, rating), **changes)
    done = evaluate("answers", "test", "answers")
    assert (done.status, done.out) == (1, "")
    assert re.search(f"ana.json .*{message}", done.err)


def test_a_test_is_never_written_over_or_left_half_made(make, evaluate):
    key = make("naturalness")
    assert "not empty" in evaluate("listen", "abx", "natural", "good", "-o", "test").err
    assert json.loads(Path("test/key.json").read_text()) == key
    soundfile.write("good/wavs/b.wav", np.zeros(8000), 8000)
    assert evaluate("listen", "abx", "natural", "good", "-o", "new/test").status == 1
    assert not any(Path("new").iterdir())


def test_what_a_killed_run_left_is_cleared(make):
    Path("test/.unfinished/site").mkdir(parents=True)
    make("naturalness")
    assert sorted(path.name for path in Path("test").iterdir()) == ["key.json", "site"]


def test_half_an_emoji_in_a_file_named_in_capitals(make, evaluate):
    save_answers("ana", make("transcription"), dict.fromkeys(RANKS, "are 2 \ud83d mere"))
    Path("answers/ana.json").rename("answers/ANA.JSON")
    assert "listeners: 1" in evaluate("answers", "test", "answers").out
