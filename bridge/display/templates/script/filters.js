// Which cards are shown. A filter takes them out of their tables, into one queue.

const queue = document.getElementById("queue");
const filters = all("[name=filter]");
const homes = new Map();

const passes = (card, filter) =>
  filter === "undecided" ? !isDecided(card) : !filter || card.standings.includes(filter);

const byRank = (a, b) => b.rank.map((number, n) => number - a.rank[n]).find(Boolean) ?? 0;

function applyFilter(filter) {
  filters.find((radio) => radio.value === filter).checked = true;
  for (const [card, home] of homes) home.replaceWith(card.element);
  homes.clear();
  for (const card of filter ? cards.filter((each) => passes(each, filter)).sort(byRank) : []) {
    homes.set(card, new Comment());
    card.element.replaceWith(homes.get(card));
    queue.append(card.element);
  }
  queue.hidden = !filter;
  document.getElementById("everything").hidden = !!filter;
  history.replaceState({ filter }, "");
}

// A list that the reader has chosen begins under the toolbar, wherever the last one was left.
function openFilter(filter) {
  applyFilter(filter);
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

// An undecided card leaves the queue when a button settles it, and the next one takes the focus.
function leaveQueue(card, button) {
  const filter = filters.find((radio) => radio.checked).value;
  if (filter !== "undecided" || !isDecided(card)) return;
  const next = card.element.nextElementSibling;
  homes.get(card).replaceWith(card.element);
  homes.delete(card);
  const same = next?.querySelector(`[value=${button}]:not([hidden])`);
  (same ?? next?.querySelector("[value=accepted]") ?? downloadButton).focus();
}

function reveal(card) {
  if (!queue.hidden && !homes.has(card)) applyFilter("");
  within(card, "details").open = true;
  within(card, "summary").focus({ preventScroll: true });
  card.element.scrollIntoView();
}

function showCounts() {
  for (const radio of filters) {
    const count = cards.filter((card) => passes(card, radio.value)).length;
    radio.parentNode.querySelector("b").textContent = count;
  }
  const decided = cards.filter(isDecided).length;
  document.getElementById("progress").textContent = say(
    "{0} of {1} decided",
    decided,
    cards.length,
  );
  const hasRows = model.earlier.length || cards.some((card) => decisionOn(card) || pending(card));
  downloadButton.ariaDisabled = !hasRows;
}
