// The reader's decisions, kept over a reload and shared by all the tabs that show this report.
//
// A card is what review_form.py says of it, with its `element`, the `echoes` of its term, and the
// lines elsewhere that are `marked` with its verdict.
// A pick is {group, id, name, relation, via}: the option that is chosen in one fieldset.
// A decision is {verdict, picks}. Its verdict is "accepted", "changed", "rejected", or "withdrawn"
// for an earlier decision that is taken back. A rejection has no picks, but keeps what it `was`.

const cards = Object.entries(model.cards).map(([id, card]) =>
  Object.assign(card, { id, element: document.getElementById(id), echoes: [], marked: [] }),
);

const isSense = (pick) => pick.group === "WordNet sense";
const isTerm = (pick) => !isSense(pick);
const isLoose = (pick) => ["related", "close"].includes(pick.relation);
const has = (picks, id) => picks.some((pick) => pick.id === id);
const outline = (picks) =>
  picks
    .map((p) => `${p.id} ${p.relation} ${p.via ?? ""}`)
    .sort()
    .join();
const areAlike = (some, others) => outline(some) === outline(others);
const proposed = (card) => card.subjects[0].proposed;

// Each decision has an entry of its own, so that no tab ever writes over what it has not seen.
const STORE = `kakehashi-report-3 ${document.body.dataset.identity}`;
const unsaved = new Map();

function decisionOn(card) {
  if (unsaved.has(card)) return unsaved.get(card);
  try {
    return JSON.parse(localStorage.getItem(`${STORE} ${card.key}`));
  } catch {
    return null;
  }
}

function keep(card, decision) {
  try {
    if (decision) localStorage.setItem(`${STORE} ${card.key}`, JSON.stringify(decision));
    else localStorage.removeItem(`${STORE} ${card.key}`);
    unsaved.delete(card);
  } catch {
    unsaved.set(card, decision);
  }
}

// What the card shows as chosen. A rejection says nothing of the sense.
function picksOn(card) {
  const decision = decisionOn(card);
  if (decision?.verdict === "rejected") return proposed(card).filter(isSense);
  return decision?.picks ?? proposed(card);
}

function isDecided(card) {
  const decision = decisionOn(card);
  return decision ? decision.verdict !== "withdrawn" : card.before !== "";
}

const chosen = (card, picks) => ({
  verdict: areAlike(picks, proposed(card)) ? "accepted" : "changed",
  picks,
});

// The decision after a button is pressed. Pressing a pressed button takes back only that press.
function afterPressing(card, button) {
  const decision = decisionOn(card);
  if (button === "undo") return decision ? null : { verdict: "withdrawn" };
  if (button === "rejected") {
    return decision?.verdict === button ? decision.was : { verdict: button, was: decision };
  }
  const picks = decision?.picks ?? decision?.was?.picks ?? proposed(card);
  if (decision?.verdict !== "accepted") return { verdict: "accepted", picks };
  return areAlike(picks, proposed(card)) ? null : { verdict: "changed", picks };
}
