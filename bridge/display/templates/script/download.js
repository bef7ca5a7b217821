// The decisions as a mapping file. A row is an object with a cell for each column.

// What a decision says of one of a card's labels: the heading, or a class name of its column.
function ruling(card, label, { verdict, picks = [] }) {
  const terms = picks.filter(isTerm);
  if (verdict !== "rejected" && label !== card.labels[0]) {
    const isAsProposed = areAlike(terms, proposed(card).filter(isTerm));
    picks = isAsProposed ? label.proposed : [...terms, ...label.proposed.filter(isSense)];
  }
  const dropped = label.proposed.filter((pick) => verdict !== "rejected" || isTerm(pick));
  if (verdict !== "rejected" && dropped.some(isSense) && !picks.some(isSense)) {
    // With no sense chosen, the runner-up must not take the place of the first.
    dropped.push(...label.senses.map((id) => ({ id, name: id })));
  }
  const refused = dropped.filter(({ id }, n) => !has(picks, id) && !has(dropped.slice(0, n), id));
  return { picks, refused };
}

// A name from someone's vocabulary could start like a spreadsheet's formula; an id cannot.
const guarded = (name, id) => (/^\p{L}/u.test(name) ? name : id);

// A scope that names the kind of row no longer fits a table whose class has been changed.
function scopeOf(card, label) {
  const scope = label.cells.subject_category;
  const changed = card.rowCards
    .map((id) => model.cards[id])
    .filter((rows) => !areAlike(picksOn(rows).filter(isTerm), proposed(rows).filter(isTerm)));
  const tables = changed.map((rows) => rows.labels[0].cells.subject_label.replaceAll("|", "/"));
  return scope && [...new Set([scope, ...tables])].join("|");
}

function rowsOf(card, label, { picks, refused }) {
  const seals = areAlike(picks, label.proposed) ? label.seals : {};
  function row(pick, modifier = "") {
    const object = pick
      ? { object_id: pick.id, object_label: guarded(pick.name.split(" › ").at(-1), pick.id) }
      : model.noTerm;
    // An earlier row for the same object lends its comment and its extra columns.
    const earlier = label.own
      .map((n) => model.earlier[n])
      .find(({ id }) => id === object.object_id);
    const notes = (earlier?.cells.other ?? "").split("|").filter((note) => !/^guess=/.test(note));
    return {
      ...earlier?.cells,
      ...label.cells,
      ...model.decided,
      ...object,
      subject_category: scopeOf(card, label),
      predicate_id: model.predicates[pick?.related && !modifier ? "related" : card.role],
      predicate_modifier: modifier,
      via: pick?.via ?? "",
      other: [...notes, seals[object.object_id]].filter(Boolean).join("|"),
    };
  }
  return [
    ...picks.map((pick) => row(pick)),
    // Or the next best term, which the reader did not choose, would be asserted.
    ...(picks.some(isTerm) ? [] : [row(null)]),
    ...refused.filter(({ id }) => !implying(card, picks, id)).map((pick) => row(pick, "Not")),
  ];
}

// The places of the earlier rows that a ruling replaces. An earlier "Not" stays unless it is named.
function overruledBy(label, { picks, refused }, verdict) {
  return label.own.filter((n) => {
    const { id, cells } = model.earlier[n];
    const isUntouchedSense = verdict === "rejected" && id.startsWith("pwn30:");
    return has([...picks, ...refused], id) || !(cells.predicate_modifier || isUntouchedSense);
  });
}

function mappingRows() {
  const [gone, added] = [new Set(), []];
  for (const card of cards) {
    const decision = decisionOn(card);
    for (const label of decision ? card.labels : []) {
      const said = decision.verdict !== "withdrawn" && ruling(card, label, decision);
      const replaced = said ? overruledBy(label, said, decision.verdict) : label.earlier;
      replaced.forEach((n) => gone.add(n));
      if (said) added.push(...rowsOf(card, label, said));
    }
  }
  return [...model.earlier.filter((_, n) => !gone.has(n)).map((row) => row.cells), ...added];
}

function download() {
  const quoted = (cell) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const line = (row) => `${model.columns.map(([key]) => quoted(row[key] ?? "")).join("\t")}\n`;
  const name = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  const lines = [Object.fromEntries(model.columns), ...mappingRows()].map(line);
  const type = "text/tab-separated-values;charset=utf-8";
  const file = new Blob([model.header.replace("{name}", name), ...lines], { type });
  element("a", { href: URL.createObjectURL(file), download: "mappings.sssom.tsv" }).click();
}
