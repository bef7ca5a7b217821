// The page's data, and its words in the reader's language. page.py joins this folder's files
// into one script, and translation.py says how a message is written.

// A long report keeps its data, and its later tables and details, compressed.
async function decompressed(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt());
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const packed = document.getElementById("packed");
const { model, pieces } = packed
  ? await decompressed(packed.textContent)
  : { model: JSON.parse(document.getElementById("model").textContent) };

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const language = navigator.languages.map((tag) => tag.slice(0, 2)).find((l) => /en|ja/.test(l));
const messages = new Map(language === "ja" ? Object.entries(model.japanese) : []);

// A message as a list of its text and its fillers, which may be elements.
const filled = (message, fillers) =>
  (messages.get(message) ?? message)
    .split(/\{(\d)\}/)
    .map((x, n) => (n % 2 ? (fillers[x] ?? "…") : x));

const say = (message, ...fillers) => filled(model.words[message] ?? message, fillers).join("");

function translate(within) {
  if (!messages.size) return;
  for (const each of all("[data-say]", within)) {
    const message = each.dataset.say || each.textContent;
    if (messages.has(message)) each.replaceChildren(...filled(message, [...each.children]));
  }
  for (const each of all(".grid, .filters, nav", within)) each.ariaLabel = say(each.ariaLabel);
}
