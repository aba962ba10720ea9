import unicodedata

import pytest
import soundfile
from selenium.webdriver import ActionChains, Keys

TEXT = "Maine mergem la tara cu 2 prieteni."


@pytest.fixture
def page(browser, client, wait_until):
    browser.get_log("browser")
    browser.get(str(client.base_url))
    wait_until(lambda: browser.find_elements("css selector", "#voice option"))
    yield browser
    browser.get("about:blank")


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return page.execute_script(script, selector)


def paste(page, text):
    page.execute_script("document.getElementById('text').value = arguments[0]", text)


def run(page, button, wait_until):
    page.find_element("id", button).click()
    wait_until(lambda: "Ready" in texts(page, "#status")[0] or texts(page, "#error") != [""])


def test_it_works_by_keyboard_alone(page, client, speaker, wait_until, tmp_path):
    # The text, the voice, the style, the speed, and then Listen.
    press(page, TEXT, Keys.TAB, Keys.TAB, "story", Keys.TAB, Keys.LEFT, Keys.TAB, Keys.ENTER)
    wait_until(lambda: texts(page, "#status") == ["Ready."])
    assert texts(page, "#restored") == ["Mâine mergem la țară cu 2 prieteni."]
    stressed, lemma, tag = texts(page, ".word[data-index='1'] span")
    assert (unicodedata.normalize("NFC", stressed), lemma, tag[0]) == ("mérgem", "merge", "V")
    wait_until(lambda: page.execute_script("return audio.played.length"))

    press(page, Keys.ESCAPE)
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    for _ in range(15):
        press(page, Keys.TAB)
        if page.switch_to.active_element.get_attribute("id") == "download":
            break
    press(page, Keys.ENTER)
    wait_until((tmp_path / "speech.mp3").exists)
    expected = speaker.speak(TEXT, style="story", speed=0.9)
    assert soundfile.info(tmp_path / "speech.mp3").duration == pytest.approx(
        expected.duration, abs=0.1
    )

    page.execute_script("audio.play = async () => {}")  # The mark then stays where it lands.
    press(page, Keys.TAB, Keys.TAB, Keys.END, Keys.LEFT, Keys.ENTER)
    wait_until(lambda: texts(page, "[aria-current] .lemma") == ["2"])

    assert page.get_log("browser") == []
    loaded = page.execute_script("return performance.getEntriesByType('resource').map(r => r.name)")
    assert all(address.startswith(str(client.base_url)) for address in loaded)


def test_the_mark_follows_the_speech(page, wait_until):
    paste(page, unicodedata.normalize("NFD", "🙂 Mâine plouă tare."))
    page.execute_script("""
        window.seen = [];
        new MutationObserver(() => seen.push(words.querySelector("[aria-current]")?.dataset.index))
            .observe(words, { subtree: true, attributeFilter: ["aria-current"] });
    """)
    run(page, "listen", wait_until)
    assert "cannot speak 🙂" in texts(page, "#status")[0]
    wait_until(lambda: page.execute_script("return audio.ended && seen.at(-1) === undefined"))
    seen = [int(index) for index in page.execute_script("return seen.slice(0, -1)")]
    assert seen and seen == sorted(seen)
    page.execute_script("audio.play = async () => {}")
    page.find_elements("css selector", ".word")[-1].click()
    wait_until(lambda: texts(page, "[aria-current] .lemma") == ["tare"])


def test_markup_stays_text_and_fits_a_phone(page, wait_until):
    phone = {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": True}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        paste(page, f"<speak><img src=x> {'la' * 40}")
        run(page, "listen", wait_until)
        assert texts(page, "#restored")[0].startswith("<speak><img src=x>")
        assert texts(page, "img, #error") == [""]
        assert page.execute_script("return document.documentElement.scrollWidth") == 320
    finally:
        page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_it_asks_for_the_key_and_shows_refusals(page, serve, wait_until):
    page.get(str(serve(api_key="parola", max_characters=10).base_url))
    wait_until(page.find_element("id", "key").is_displayed)
    press(page, "parola", Keys.TAB)
    paste(page, TEXT)
    wait_until(lambda: texts(page, "#voice option"))
    run(page, "analyse", wait_until)
    assert texts(page, "#error") == ["The text is over the limit of 10 characters."]
