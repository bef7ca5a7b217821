// Keeps the reader's decisions on an alignment, and writes them as SSSOM from the form's cells.
//
// A decision is {subject, object, relation, verdict}, where the first two are places in the form.
// One with no object says that the subject has no match.

const form = JSON.parse(document.getElementById("form").textContent);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cards = all(".entity");
const keyOf = (subject, object = "") => `${subject} ${object}`;

const STORE = `kakehashi-alignment-1 ${document.body.dataset.identity}`;
let wouldBeLost = false;
const decisions = restore();

function restore() {
  try {
    return new Map(JSON.parse(localStorage.getItem(STORE)));
  } catch {
    return new Map();
  }
}

// Deciding

const about = (subject) => [...decisions.values()].filter((each) => each.subject === subject);

function decide(card, decision) {
  const { subject } = card.dataset;
  const key = keyOf(subject, decision.object);
  if (!decision.verdict) decisions.delete(key);
  else decisions.set(key, { subject, ...decision });
  if (decision.verdict === "accepted") decisions.delete(keyOf(subject));
  if (decision.verdict === "none") {
    for (const each of about(subject)) {
      if (each.verdict === "accepted") decisions.delete(keyOf(subject, each.object));
    }
  }
  try {
    localStorage.setItem(STORE, JSON.stringify([...decisions]));
  } catch {
    wouldBeLost = true;
  }
  show(card, about(subject));
  showProgress();
}

function decideLink(card, link, verdict) {
  const { object, relation: proposed } = link.dataset;
  const relation = verdict === "accepted" ? link.querySelector("select").value : proposed;
  decide(card, { object, relation, verdict });
}

function useTyped(card) {
  const input = card.querySelector("input");
  const text = input.value.trim();
  const isNamed = (name) =>
    name === text || name.endsWith(`<${text}>`) || name.toLowerCase().startsWith(`${text.toLowerCase()} <`);
  const found = form.names.flatMap((name, place) => (isNamed(name) ? [place] : []));
  const fault = found.length ? "names several terms" : "is not a term of the target";
  const problem = card.querySelector(".problem");
  problem.textContent = found.length === 1 ? "" : `“${text}” ${fault}. Pick one from the list.`;
  if (found.length !== 1) return;
  input.value = "";
  decide(card, { object: String(found[0]), relation: "=", verdict: "accepted" });
}

// Showing

function show(card, decided) {
  for (const { object } of decided) {
    if (object && !card.querySelector(`[data-object="${object}"]`)) addLink(card, object);
  }
  const hasNoMatch = decided.some((each) => each.verdict === "none");
  for (const link of all(".link", card)) {
    const decision = decided.find((each) => each.object === link.dataset.object);
    link.dataset.verdict = decision?.verdict ?? (hasNoMatch ? "rejected" : "");
    link.querySelector("select").value = decision?.relation ?? link.dataset.relation;
    for (const button of all("button", link)) {
      button.setAttribute("aria-pressed", button.value === decision?.verdict);
    }
  }
  card.querySelector("[value=none]").setAttribute("aria-pressed", hasNoMatch);
}

function addLink(card, object) {
  const link = document.getElementById("link").content.firstElementChild.cloneNode(true);
  link.dataset.object = object;
  link.querySelector(".term").textContent = form.names[object].replace(/ <[^<]*$/, "");
  card.querySelector(".matches").append(link);
}

function showProgress() {
  const decided = new Set([...decisions.values()].map((each) => each.subject)).size;
  document.getElementById("progress").textContent = `${decided} of ${cards.length} decided`;
  document.getElementById("download").disabled = !decisions.size && !form.earlier.length;
}

// The mapping file

function cellsOf({ subject, object, relation, verdict }) {
  const said = object
    ? { ...form.objects[object], predicate_id: form.predicates[relation] }
    : form.none;
  const predicate_modifier = verdict === "rejected" ? "Not" : "";
  return { ...form.subjects[subject], ...said, ...form.decided, predicate_modifier };
}

function download() {
  const rows = [...decisions.values()].map(cellsOf);
  // A later row overrules an earlier one, so only those about the same two terms must go.
  const pairOf = (row) => `${row.subject_id} ${row.object_id}`;
  const decided = new Set(rows.map(pairOf));
  const earlier = form.earlier.filter((row) => !decided.has(pairOf(row)));
  const table = [...earlier, ...rows].map((row) => form.columns.map((key) => row[key] ?? ""));
  const quoted = (cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [form.columns, ...table].map((cells) => `${cells.map(quoted).join("\t")}\n`);
  const name = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  const file = new Blob([form.header.replace("{name}", name), ...lines], { type: "text/plain" });
  const anchor = { href: URL.createObjectURL(file), download: "alignment.sssom.tsv" };
  Object.assign(document.createElement("a"), anchor).click();
  wouldBeLost = false;
}

// Wiring

const main = document.querySelector("main");
main.addEventListener("click", ({ target }) => {
  if (!target.matches("[aria-pressed]")) return;
  // Pressing a pressed button takes the decision back.
  const verdict = target.getAttribute("aria-pressed") === "true" ? "" : target.value;
  const [card, link] = [target.closest(".entity"), target.closest(".link")];
  if (link) decideLink(card, link, verdict);
  else decide(card, { verdict });
});
main.addEventListener("change", ({ target }) => {
  const link = target.closest(".link");
  if (link) decideLink(target.closest(".entity"), link, "accepted");
});
main.addEventListener("submit", (event) => {
  event.preventDefault();
  useTyped(event.target.closest(".entity"));
});
document.querySelector(".filters").addEventListener("change", ({ target: { value } }) => {
  for (const card of cards) card.hidden = value !== "" && card.dataset.standing !== value;
});
document.getElementById("download").addEventListener("click", download);
addEventListener("beforeunload", (event) => wouldBeLost && event.preventDefault());
for (const name of form.names) document.getElementById("terms").append(new Option("", name));
for (const card of cards) {
  const decided = about(card.dataset.subject);
  if (decided.length) show(card, decided);
}
showProgress();
document.body.classList.add("ready");
