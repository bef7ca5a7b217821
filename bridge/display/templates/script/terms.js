// The terms that a reader may type.

// A CURIE as people write it. sssom.py gives an IRI with Japanese in it a prefix of its own.
function spelling(id) {
  const [prefix, name] = id.split(":");
  const stem = prefix.split(".")[0];
  const own = name === "" && model.prefixes[prefix];
  return own ? `${stem}:${own.split(/[/#]/).at(-1)}` : id;
}

// For each role, the known terms by their ids.
const catalogue = Object.fromEntries(
  Object.entries(model.terms).map(([role, groups]) => {
    const terms = Object.entries(groups).flatMap(([group, members]) =>
      Object.entries(members).map(([id, implied]) => ({ group, id, name: spelling(id), implied })),
    );
    return [role, new Map(terms.map((term) => [term.id, term]))];
  }),
);

const implying = (card, picks, id) =>
  picks.find((p) => !p.related && !p.via && catalogue[card.role].get(p.id)?.implied.includes(id));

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

function termNamed(role, text) {
  const name = tidied(text);
  const terms = [...catalogue[role].values()];
  const term =
    catalogue[role].get(name) ?? terms.find((t) => t.name.toLowerCase() === name.toLowerCase());
  if (term) return { group: term.group, id: term.id, name: term.name, related: false };
  const isOther = /^(foaf|skos|rdfs):\w+$/.test(name) || (IRI.test(name) && !CHECKED.test(name));
  return isOther ? { group: model.groups.other, id: name, name, related: false } : null;
}

// The pick that some text names, or null. "schema:author > schema:birthDate" is about the author.
function typedPick(card, text) {
  const path = text.normalize("NFKC").match(/^\s*([^\s<>]+)\s*[>›]\s*([^\s<>]+)\s*$/);
  if (!path || card.role === "class") return termNamed(card.role, text);
  const [via, term] = path.slice(1).map((step) => termNamed(card.role, step));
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
  for (const { name } of catalogue[card.role].values()) {
    const [itsPrefix, itsLocal] = halves(name);
    const unlike = itsPrefix.startsWith(prefix) ? 0 : editDistance(prefix, itsPrefix);
    const cost = editDistance(local, itsLocal) + Math.min(unlike, 9) / 10;
    if (cost < best.cost) best = { cost, name };
  }
  return best.name;
}
