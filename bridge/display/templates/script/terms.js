// The terms that a reader may type.

// A CURIE as people write it. sssom.py gives an IRI with Japanese in it a prefix of its own.
function spelling(id) {
  const [prefix, name] = id.split(":");
  const stem = prefix.split(".")[0];
  const own = name === "" && model.prefixes[prefix];
  return own ? `${stem}:${own.split(/[/#]/).at(-1)}` : id;
}

// For each role or scheme, the known terms by their ids.
const catalogue = Object.fromEntries(
  Object.entries(model.terms).map(([role, terms]) => [
    role,
    new Map(terms.map((t) => [t.id, { name: spelling(t.id), also: [], implied: [], ...t }])),
  ]),
);

const isOpen = (card) => model.openRoles.includes(card.role);

// Nothing is linked to itself.
const termsFor = (card) =>
  [...catalogue[card.catalogue].values()].filter(({ id }) => id !== card.subjects[0].cells.subject_id);

const implying = (card, picks, id) =>
  picks.find((p) => !p.relation && !p.via && catalogue[card.catalogue].get(p.id)?.implied.includes(id));

function asCurie(iri) {
  const modern = iri.replace("http://schema.org/", model.prefixes.schema);
  const prefixes = Object.entries(model.prefixes);
  const [own] = prefixes.find(([, namespace]) => namespace === modern) ?? [];
  if (own?.includes(".")) return spelling(`${own}:`);
  for (const [prefix, namespace] of prefixes) {
    const name = modern.startsWith(namespace) && modern.slice(namespace.length);
    if (name && /^[\w.-]+$/.test(name)) return `${prefix}:${name}`;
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
// Where it takes only what exists, which is what the catalogue has.
const CHECKED = /^https?:\/\/(schema\.org|purl\.org\/dc\/terms|wordnet-rdf\.princeton\.edu)\//;

const tidied = (text) =>
  asCurie(
    text
      .normalize("NFKC")
      .trim()
      .replace(/^<(.*)>$/, "$1"),
  );

// The known terms that some text names, in the surest way that names any.
function termsNamed(card, text) {
  const folded = (name) => name.normalize("NFKC").toLowerCase();
  const [exact, typed] = [tidied(text), folded(tidied(text))];
  const ways = [
    ({ id, name }) => name === text || id === exact || spelling(id) === exact,
    ({ name }) => folded(name) === typed,
    ({ also }) => also.some((name) => folded(name) === typed),
  ];
  const terms = termsFor(card);
  return ways.map((way) => terms.filter(way)).find((found) => found.length) ?? [];
}

function termNamed(card, text) {
  const [term, another] = termsNamed(card, text);
  if (term) return another ? null : { group: term.group, id: term.id, name: term.name, relation: "" };
  const id = tidied(text);
  const isOther = /^(foaf|skos|rdfs):\w+$/.test(id) || (IRI.test(id) && !CHECKED.test(id));
  if (!isOther || !isOpen(card)) return null;
  return { group: "Other vocabularies", id, name: id, relation: "" };
}

// The pick that some text names, or null. "schema:author > schema:birthDate" is about the author.
function typedPick(card, text) {
  const path = text.normalize("NFKC").match(/^\s*([^\s<>]+)\s*[>›]\s*([^\s<>]+)\s*$/);
  if (!path || !isOpen(card) || card.role === "class") return termNamed(card, text);
  const [via, term] = path.slice(1).map((step) => termNamed(card, step));
  return via && term && { ...term, via: via.id, name: `${via.name} › ${term.name}` };
}

function editDistance(a, b) {
  let row = Array.from({ length: b.length + 1 }, (_, n) => n);
  for (const [i, x] of [...a].entries()) {
    const next = [i + 1];
    [...b].forEach((y, j) => next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (x !== y))));
    row = next;
  }
  return row.at(-1);
}

// The known term that was most likely meant: by its local name, and then by its prefix.
function nearMiss(card, text) {
  const halves = (name) =>
    name
      .toLowerCase()
      .match(/^(.*?)[:/#.]?([^:/#.]*)$/s)
      .slice(1);
  const [prefix, local] = halves(tidied(text));
  let best = { cost: Math.min(3, Math.floor(local.length / 3) + 1) };
  for (const { name, also } of termsFor(card)) {
    const [itsPrefix, itsLocal] = halves(name.endsWith(">") ? (also[0] ?? name) : name);
    const unlike = itsPrefix.startsWith(prefix) ? 0 : editDistance(prefix, itsPrefix);
    const cost = editDistance(local, itsLocal) + Math.min(unlike, 9) / 10;
    if (cost < best.cost) best = { cost, name };
  }
  return best.name;
}
