// Keeps the reader's decisions and writes them as SSSOM. The rows come from ballot.py.
//
// A pick is {group, id, name, related}: the option that is chosen in one fieldset.
// A decision is {verdict, picks, refused}, and holds for every card with the same key.

const ballot = JSON.parse(document.getElementById("ballot").textContent);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cards = all(".card");
const twins = new Map(cards.map((card) => [card.dataset.key, []]));
cards.forEach((card) => twins.get(card.dataset.key).push(card));

const isSense = (pick) => pick.group === ballot.groups.senses;
const isTerm = (pick) => !isSense(pick);
const has = (picks, id) => picks.some((pick) => pick.id === id);
const relatedBox = (fieldset) => fieldset.querySelector("[type=checkbox]");
const known = (card, id) => ballot.terms[card.dataset.role][id];

// Keeping decisions over a reload

const STORE = `kakehashi-report-1 ${document.body.dataset.identity}`;
const decisions = restore();
let wouldBeLost = false;

function restore() {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    return new Map();
  }
}

function store() {
  try {
    localStorage.setItem(STORE, JSON.stringify([...decisions]));
  } catch {
    wouldBeLost = decisions.size > 0;
  }
}

// Deciding

function pickOf(radio, state) {
  const fieldset = radio.closest("fieldset");
  return {
    group: fieldset.name,
    id: radio.value,
    name: radio.nextElementSibling.textContent,
    related: relatedBox(fieldset)?.[state] ?? true,
  };
}

const options = (card) => all("[type=radio]", card).filter((radio) => radio.value);
const picksIn = (card, state) =>
  options(card).filter((radio) => radio[state]).map((radio) => pickOf(radio, state));
const proposed = (card) => picksIn(card, "defaultChecked");
const current = (card) => picksIn(card, "checked");

function decide(card, verdict, picks) {
  const { key } = card.dataset;
  if (verdict) decisions.set(key, { verdict, picks, refused: refusedBy(card, verdict, picks) });
  else decisions.delete(key);
  store();
  twins.get(key).forEach(showCard);
  showProgress();
}

function verdictOn(card, picks) {
  const outline = (some) => some.map(({ id, related }) => `${id} ${related}`).sort().join();
  return outline(picks) === outline(proposed(card)) ? "accepted" : "changed";
}

const choose = (card, picks) => decide(card, verdictOn(card, picks), picks);

// What was proposed and is no longer wanted. A rejection says nothing of the sense.
function refusedBy(card, verdict, picks) {
  const before = twins.get(card.dataset.key).flatMap(proposed);
  const refused = before.filter(isTerm);
  if (verdict !== "rejected" && before.some(isSense)) {
    // With no sense chosen, the runner-up must not take the place of the first.
    const offered = options(card).map((radio) => pickOf(radio, "checked"));
    refused.push(...(picks.some(isSense) ? before : offered).filter(isSense));
  }
  const byId = new Map(refused.map((pick) => [pick.id, pick]));
  return [...byId.values()].filter((pick) => !has(picks, pick.id));
}

const implying = (card, picks, id) =>
  picks.find((pick) => !pick.related && known(card, pick.id)?.includes(id));

// Typed terms

function asCurie(iri) {
  const modern = iri.replace("http://schema.org/", ballot.prefixes.schema);
  for (const [prefix, namespace] of Object.entries(ballot.prefixes)) {
    const name = modern.startsWith(namespace) && modern.slice(namespace.length);
    if (name && !/[/#?]/.test(name)) return `${prefix}:${name}`;
  }
  return iri;
}

// An IRI that --mappings would take. One that it refused would void the whole file.
const IRI_CHARACTER = String.raw`(?:[\p{L}\p{M}\p{N}\-._~!$&'()*+,;=:@/?]|%[\da-fA-F]{2})`;
const IRI = new RegExp(
  String.raw`^(?:https?://[\p{L}\p{N}.\-]+(?::\d+)?(?=[/#?])|urn:)` +
    `${IRI_CHARACTER}*(?:#${IRI_CHARACTER}*)?$`,
  "u",
);
// Where it takes only what exists, which is what the list has.
const CHECKED = /^https?:\/\/(schema\.org|purl\.org\/dc\/terms|wordnet-rdf\.princeton\.edu)\//;

// The pick that some text names. Null if it names none.
function typedPick(card, text) {
  const { role } = card.dataset;
  const name = asCurie(text.normalize("NFKC").trim().replace(/^<(.*)>$/, "$1"));
  const terms = Object.keys(ballot.terms[role]);
  const id = terms.includes(name) ? name : terms.find((term) => isSpelt(term, name));
  if (id) return { group: known(card, id)[0], id, name: decodeURIComponent(id), related: false };
  const isOther = /^(foaf|skos|rdfs):\w+$/.test(name) || (IRI.test(name) && !CHECKED.test(name));
  return isOther ? { group: ballot.groups.other, id: name, name, related: false } : null;
}

const isSpelt = (term, text) => decodeURIComponent(term).toLowerCase() === text.toLowerCase();

function useTyped(card) {
  const input = card.querySelector("[type=text]");
  if (!input.value.trim()) return;
  const pick = typedPick(card, input.value);
  if (pick) {
    choose(card, [...current(card).filter((each) => each.group !== pick.group), pick]);
    input.value = "";
  } else {
    const fault = `“${input.value}” is not a known ${card.dataset.role}.`;
    card.querySelector(".problem").textContent = `${fault} Pick one from the list, or type an IRI.`;
  }
}

// The mapping file

const column = (name) => ballot.columns.indexOf(name);

function rowsOf(key, { picks, refused }) {
  const blanks = ballot.blanks[key];
  const filled = (blank, pick) =>
    blank.with(column("object_id"), pick.id).with(column("object_label"), guarded(pick));
  const [card] = twins.get(key);
  const deniable = refused.filter(({ id }) => !implying(card, picks, id));
  return [
    ...picks.map((pick) => filled(pick.related ? blanks.related : blanks.below, pick)),
    // Or the next best term, which the reader did not choose, would be asserted.
    ...(picks.some(isTerm) ? [] : [blanks.below]),
    ...deniable.map((pick) => filled(blanks.not, pick)),
  ];
}

// A name from someone's vocabulary could start like a spreadsheet's formula; an id cannot.
const guarded = (pick) => (/^\p{L}/u.test(pick.name) ? pick.name : pick.id);

// An earlier row stays unless the new decision speaks of the same thing.
function stays({ key, cells }) {
  const decision = decisions.get(key);
  if (!decision) return true;
  const id = cells[column("object_id")];
  if (has([...decision.picks, ...decision.refused], id)) return false;
  const isUntouchedSense = decision.verdict === "rejected" && id.startsWith("pwn30:");
  return isUntouchedSense || cells[column("predicate_modifier")] !== "";
}

function mappingFile() {
  const rows = [
    ballot.columns,
    ...ballot.earlier.filter(stays).map((row) => row.cells),
    ...[...decisions].flatMap(([key, decision]) => rowsOf(key, decision)),
  ];
  const quoted = (cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  const name = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  const lines = rows.map((cells) => `${cells.map(quoted).join("\t")}\n`);
  return [ballot.header.replace("{name}", name), ...lines];
}

function download() {
  const file = new Blob(mappingFile(), { type: "text/tab-separated-values;charset=utf-8" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: "mappings.sssom.tsv" }).click();
  wouldBeLost = false;
}

// Showing

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function showCard(card) {
  const decision = decisions.get(card.dataset.key);
  const picks = decision?.picks ?? proposed(card);
  // What was accepted on one card is a change on a twin that was read otherwise.
  const isChoice = decision && decision.verdict !== "rejected";
  const verdict = isChoice ? verdictOn(card, picks) : (decision?.verdict ?? "");
  const terms = picks.filter(isTerm);
  const senses = (verdict === "rejected" ? proposed(card) : picks).filter(isSense);
  card.dataset.verdict = card.querySelector(".verdict").textContent = verdict;
  for (const button of all("[aria-pressed]", card)) {
    button.setAttribute("aria-pressed", button.value === verdict);
  }
  for (const fieldset of all("fieldset", card)) {
    showPick(fieldset, [...terms, ...senses].find((pick) => pick.group === fieldset.name));
  }
  card.querySelector(".label small").textContent = senses[0]?.name ?? "";
  card.querySelector(".decided").replaceChildren(...(terms.length ? terms : [null]).map(chip));
  card.querySelector(".problem").textContent = caution(card, decision);
  for (const echo of all(`[data-echoes=${card.id}]`, card.parentNode)) {
    echo.textContent = terms.find((pick) => !pick.related)?.name ?? "";
  }
}

function showPick(fieldset, pick) {
  const radios = all("[type=radio]", fieldset);
  const radio = radios.find((each) => each.value === (pick?.id ?? "")) ?? addOption(fieldset, pick);
  radio.checked = true;
  const related = relatedBox(fieldset);
  if (related) Object.assign(related, { checked: pick?.related ?? false, disabled: !pick });
}

function addOption(fieldset, pick) {
  const option = document.getElementById("option").content.firstElementChild.cloneNode(true);
  option.querySelector(".name").textContent = pick.name;
  fieldset.querySelector(".last").before(option);
  fieldset.hidden = false;
  return Object.assign(option.querySelector("input"), { name: fieldset.name, value: pick.id });
}

function chip(pick) {
  const textContent = pick ? (pick.related ? "related to " : "") + pick.name : "no term";
  return element("span", { className: pick && !pick.related ? "term" : "term loose", textContent });
}

function caution(card, decision) {
  const sentences = (decision?.refused ?? []).map((refused) => {
    const cause = implying(card, decision.picks, refused.id);
    return cause ? `${refused.name} will still hold, because ${cause.name} implies it. ` : "";
  });
  return sentences.join("").trim();
}

function showProgress() {
  const decided = cards.filter((card) => decisions.has(card.dataset.key)).length;
  document.getElementById("progress").textContent = `${decided} of ${cards.length} decided`;
  document.getElementById("download").disabled = !decisions.size && !ballot.earlier.length;
}

function filter(standing) {
  for (const card of cards) card.hidden = standing !== "" && card.dataset.standing !== standing;
  for (const part of all(".part, .skipped")) {
    part.hidden = standing !== "" && !part.querySelector(".card:not([hidden])");
  }
}

function reveal(card) {
  if (card.hidden) document.querySelector("[name=filter]").click();
  card.querySelector("details").open = true;
  card.querySelector("summary").focus({ preventScroll: true });
  card.scrollIntoView();
}

// Wiring

for (const card of cards) {
  card.addEventListener("click", ({ target }) => {
    if (!target.matches("button[type=button]")) return;
    // Pressing a pressed button takes the decision back.
    const verdict = target.value === card.dataset.verdict ? "" : target.value;
    decide(card, verdict, verdict === "accepted" ? proposed(card) : []);
  });
  card.addEventListener("change", ({ target }) => {
    if (target.type === "text") return;
    // "Only related" was said of the term before, not of the one that is picked now.
    const related = target.type === "radio" && relatedBox(target.closest("fieldset"));
    if (related) related.checked = target.defaultChecked && related.defaultChecked;
    choose(card, current(card));
  });
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    useTyped(card);
  });
  showCard(card);
}
for (const link of all("a[href^='#label-']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    reveal(document.querySelector(link.hash));
  });
}
for (const [role, terms] of Object.entries(ballot.terms)) {
  const list = document.body.appendChild(element("datalist", { id: `terms-${role}` }));
  for (const id of Object.keys(terms)) list.append(new Option("", decodeURIComponent(id)));
}
document.querySelector(".filters").addEventListener("change", ({ target }) => filter(target.value));
document.getElementById("download").addEventListener("click", download);
addEventListener("beforeunload", (event) => wouldBeLost && event.preventDefault());
showProgress();
document.body.classList.add("ready");
