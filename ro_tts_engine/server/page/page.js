const byId = (id) => document.getElementById(id);
const audio = byId("audio");

let request = new AbortController();
let tokens = []; // { start, end, button }, in the order of the text
let spoken = []; // { start, end, start_time, end_time }, in the order of time
let marked = [];

async function call(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  if (byId("key").value) headers.Authorization = `Bearer ${byId("key").value.trim()}`;
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { ...options, headers, signal }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("the server cannot be reached");
  });
  if (response.status === 401) {
    byId("key-field").hidden = false;
    byId("key").focus();
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Error(answer?.error?.message ?? `the server answered ${response.status}`);
}

function report(status, error = "") {
  byId("status").textContent = status;
  byId("error").textContent = error && `${error[0].toUpperCase()}${error.slice(1)}.`;
}

async function loadChoices() {
  if (byId("voice").length) return;
  const { voices, styles } = await (await call("v1/voices")).json();
  if (byId("voice").length) return;
  byId("voice").append(...voices.map((voice) => new Option(voice.name, voice.id)));
  byId("style").append(...styles.map((style) => new Option(style)));
  report("");
}

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function showToken(token) {
  if (token.pos === "PUNCT" && !token.phonemes.length) return element("span", "sign", token.text);
  const button = element("button", "word");
  button.tabIndex = tokens.length ? -1 : 0;
  button.title = [token.pos, token.morph].join(" ").trim();
  button.dataset.index = tokens.length;
  button.append(
    element("span", "stressed", token.stressed || token.text),
    element("span", "lemma", token.lemma),
    element("span", "tag", token.tag),
  );
  tokens.push({ start: token.start, end: token.end, button });
  return button;
}

function showAnnotation({ text, sentences }) {
  tokens = [];
  const rows = document.createDocumentFragment();
  for (const sentence of sentences) {
    const row = rows.appendChild(element("div", "sentence"));
    for (const token of sentence.tokens) row.append(showToken(token));
  }
  byId("restored").textContent = text;
  byId("words").replaceChildren(rows);
  byId("result").hidden = false;
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const blocks = (pending + read.value).split("\n\n");
    pending = blocks.pop();
    for (const block of blocks) yield JSON.parse(block.slice("data: ".length));
  }
}

// Returns a remark on what could not be spoken, or "".
async function speak(text, signal) {
  const body = {
    input: text,
    voice: byId("voice").value,
    style: byId("style").value || null,
    speed: Number(byId("speed").value),
    ssml: false,
    stream_format: "sse",
  };
  const [chunks, words] = [[], []];
  let tenths = 0;
  const response = await call("v1/audio/speech", body, signal);
  for await (const event of events(response)) {
    if (!event.audio) continue;
    chunks.push(Uint8Array.from(atob(event.audio), (byte) => byte.charCodeAt(0)));
    words.push(...event.words);
    // In tenths, since a screen reader says each change.
    const done = Math.floor((10 * (words.at(-1)?.end ?? 0)) / text.length);
    if (done > tenths) report(`Making the speech: ${10 * (tenths = done)}%`);
  }
  spoken = words;
  URL.revokeObjectURL(audio.src);
  audio.src = byId("download").href = URL.createObjectURL(new Blob(chunks, { type: "audio/mpeg" }));
  byId("player").hidden = false;
  // A phone may refuse to start by itself; the player's own button then does.
  audio.play().catch(() => {});
  return decodeURIComponent(response.headers.get("X-Unspoken") ?? "");
}

function stop() {
  request.abort();
  audio.pause();
  report("");
}

async function submit(event) {
  event.preventDefault();
  stop();
  const { signal } = (request = new AbortController());
  // Composed, so that offsets in the text as given and as restored are the same.
  const text = byId("text").value.normalize("NFC");
  spoken = [];
  byId("player").hidden = byId("result").hidden = true;
  try {
    report("Analysing…");
    await loadChoices();
    showAnnotation(await (await call("v1/annotate", { text }, signal)).json());
    const remark = event.submitter === byId("analyse") ? "" : await speak(text, signal);
    report(remark ? `Ready, but the voice ${remark}.` : "Ready.");
  } catch (error) {
    if (!signal.aborted) report("", error.message);
  }
}

// The index of the first item for which `isAfter` holds.
function search(items, isAfter) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isAfter(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

function markCurrentWord() {
  const word = spoken[search(spoken, (each) => each.start_time > audio.currentTime) - 1];
  const first = word && search(tokens, (token) => token.end > word.start);
  const last = word && search(tokens, (token) => token.start >= word.end);
  const current = word && !audio.ended ? tokens.slice(first, last).map((each) => each.button) : [];
  if (current[0] === marked[0]) return;
  const wasInView = !marked.length || isInView(marked[0]);
  for (const button of marked) button.removeAttribute("aria-current");
  for (const button of current) button.setAttribute("aria-current", "true");
  marked = current;
  // Follow the speech, unless the listener has scrolled away or is typing.
  if (wasInView && document.activeElement !== byId("text")) {
    current[0]?.scrollIntoView({ block: "nearest" });
  }
}

function isInView(button) {
  const { top, bottom } = button.getBoundingClientRect();
  return bottom >= 0 && top <= innerHeight;
}

function follow() {
  markCurrentWord();
  if (!audio.paused) requestAnimationFrame(follow);
}

function playFrom(event) {
  const token = tokens[event.target.closest(".word")?.dataset.index];
  if (!token) return;
  if (!spoken.length) return report("Press Listen first.");
  const word = spoken[search(spoken, (each) => each.end > token.start)];
  if (!word) return;
  audio.currentTime = word.start_time + 0.001;
  audio.play().catch(() => {});
}

function moveFocus(event) {
  const index = Number(event.target.dataset.index);
  const places = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: tokens.length - 1 };
  const next = tokens[places[event.key]];
  if (!next) return;
  event.preventDefault();
  next.button.focus();
}

// Only one word is a stop for the Tab key: the last that had the focus.
function keepTabStop(event) {
  byId("words").querySelector('[tabindex="0"]').tabIndex = -1;
  event.target.tabIndex = 0;
}

function showSpeed() {
  byId("speed-shown").textContent = `${byId("speed").value}×`;
}

function offerChoices() {
  loadChoices().catch((error) => report("", error.message));
}

byId("form").addEventListener("submit", submit);
byId("stop").addEventListener("click", stop);
byId("speed").addEventListener("input", showSpeed);
byId("key").addEventListener("change", offerChoices);
byId("words").addEventListener("click", playFrom);
byId("words").addEventListener("keydown", moveFocus);
byId("words").addEventListener("focusin", keepTabStop);
audio.addEventListener("play", follow);
for (const name of ["seeked", "ended"]) audio.addEventListener(name, markCurrentWord);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") stop();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    byId("form").requestSubmit(byId("listen"));
  }
});
showSpeed();
offerChoices();
