// The decisions as a mapping file. A row is an object with a cell for each column.

// What a decision says of one of a card's subjects, such as a heading or its column's class name.
function ruling(card, subject, { verdict, picks = [] }) {
  const terms = picks.filter(isTerm);
  if (verdict !== "rejected" && subject !== card.subjects[0]) {
    const isAsProposed = areAlike(terms, proposed(card).filter(isTerm));
    picks = isAsProposed ? subject.proposed : [...terms, ...subject.proposed.filter(isSense)];
  }
  const dropped = subject.proposed.filter((pick) => verdict !== "rejected" || isTerm(pick));
  if (verdict !== "rejected" && dropped.some(isSense) && !picks.some(isSense)) {
    // With no sense chosen, the runner-up must not take the place of the first.
    dropped.push(...subject.senses.map((id) => ({ id, name: id, relation: "related" })));
  }
  const refused = dropped.filter(({ id }, n) => !has(picks, id) && !has(dropped.slice(0, n), id));
  return { picks, refused };
}

// As in sssom.py: a spreadsheet must not take someone's text for a formula.
const guarded = (text) => text.trim().replace(/\s+/g, " ").replace(/^(?='*[-=+@＝＋－＠])/, "'");

// The names of a column's tables, as scopes. A scope that is a kind of row will no longer reach
// those whose class is changed.
const rowCards = (card) => card.rowCards.map((id) => model.cards[id]);
const tableName = (rows) => rows.subjects[0].cells.subject_label.replace(/\||:(?=\S)/g, "/");
const isChanged = (rows) =>
  decisionOn(rows)?.verdict === "withdrawn" ||
  !areAlike(picksOn(rows).filter(isTerm), proposed(rows).filter(isTerm));
const changedTables = (card) => rowCards(card).filter(isChanged).map(tableName);

function rowsOf(card, subject, { picks, refused }) {
  const seals = areAlike(picks, subject.proposed) ? subject.seals : {};
  const scopes = subject.cells.subject_category?.split("|").filter(Boolean) ?? [];
  const scope = scopes.length ? [...new Set([...scopes, ...changedTables(card)])].join("|") : "";
  function row(pick, modifier = "") {
    const name = pick?.via ? pick.name.split(" › ").at(-1) : pick?.name;
    const object = pick ? { object_id: pick.id, object_label: guarded(name) } : model.noTerm;
    // An earlier row for the same object lends its comment and its extra columns.
    const earlier = subject.own
      .map(([n]) => model.earlier[n])
      .find(({ id }) => id === object.object_id);
    const notes = (earlier?.cells.other ?? "").split("|").filter((note) => !/^guess=/.test(note));
    return {
      ...earlier?.cells,
      ...object,
      ...subject.cells,
      ...model.decided,
      subject_category: scope,
      predicate_id: model.predicates[pick?.relation || card.role],
      predicate_modifier: modifier,
      via: pick?.via ?? "",
      other: [...notes, seals[object.object_id]].filter(Boolean).join("|"),
    };
  }
  return [
    ...picks.map((pick) => row(pick)),
    // Or the next best term, which the reader did not choose, would be asserted.
    ...(picks.some(isTerm) || !model.noTerm ? [] : [row(null)]),
    ...refused.filter(({ id }) => !implying(card, picks, id)).map((pick) => row(pick, "Not")),
  ];
}

// The places of the earlier rows that a ruling replaces. An earlier "Not" stays unless it is named.
function overruledBy(subject, { picks, refused }, verdict) {
  return subject.own.filter(([n]) => {
    const { id, cells } = model.earlier[n];
    const isUntouchedSense = verdict === "rejected" && id.startsWith("pwn30:");
    return has([...picks, ...refused], id) || !(cells.predicate_modifier || isUntouchedSense);
  });
}

// Keeps an earlier decision in force on a card that the reader has left alone, though its table's
// class is changed, or a row that it shares is undone on another card.
function holdOn(card, subject, scopes) {
  for (const [n, scope] of subject.held) {
    const own = subject.cells.subject_category;
    const narrower = own && own !== scope ? own.split("|") : rowCards(card).map(tableName);
    const added = !scopes[n].has(scope) ? narrower : scope ? changedTables(card) : [];
    added.forEach((each) => scopes[n].add(each));
  }
}

function mappingRows() {
  const [scopes, added] = [model.earlier.map((row) => new Set(row.scopes)), []];
  for (const card of cards.filter(decisionOn)) {
    const decision = decisionOn(card);
    for (const subject of card.subjects) {
      const said = decision.verdict !== "withdrawn" && ruling(card, subject, decision);
      const undone = [...subject.own, ...subject.wider];
      const gone = said ? overruledBy(subject, said, decision.verdict) : undone;
      for (const [n, scope] of gone) scopes[n].delete(scope);
      if (said) added.push(...rowsOf(card, subject, said));
    }
  }
  for (const card of cards.filter((each) => !decisionOn(each))) {
    for (const subject of card.subjects) holdOn(card, subject, scopes);
  }
  const kept = model.earlier.flatMap(({ cells, scopes: before }, n) => {
    const scope = [...scopes[n]].join("|");
    if (!scopes[n].size) return [];
    return scope === before.join("|") ? cells : { ...cells, subject_category: scope };
  });
  return [...kept, ...added];
}

function download() {
  const rows = [Object.fromEntries(model.columns), ...mappingRows()];
  const quoted = (cell) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const line = (row) => `${model.columns.map(([key]) => quoted(row[key] ?? "")).join("\t")}\n`;
  // Each Japanese term that could have been typed has a prefix of its own.
  const used = new Set(rows.flatMap(Object.values).map((cell) => cell.split(":")[0]));
  const header = model.header
    .replace(/^# +([^\s.]+\.\S+): .*\n/gm, (text, prefix) => (used.has(prefix) ? text : ""))
    .replace("{name}", crypto.getRandomValues(new BigUint64Array(1))[0].toString(16));
  const type = "text/tab-separated-values;charset=utf-8";
  const file = new Blob([header, ...rows.map(line)], { type });
  element("a", { href: URL.createObjectURL(file), download: model.file }).click();
}
