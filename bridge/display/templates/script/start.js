// What the reader's actions do.

const downloadButton = document.getElementById("download");
const notice = document.getElementById("notice");
const pending = (card) => (typedText(card) ? typedPick(card, typedText(card)) : null);
let isDownloaded = false;

function decide(card, decision) {
  keep(card, decision);
  isDownloaded = false;
  notice.textContent = "";
  showCard(card);
  showCounts();
}

// Takes what is typed as the card's term, in its own group or in another. False if it names none.
function useTyped(card, group) {
  const pick = pending(card);
  if (pick) {
    within(card, "[type=text]").value = "";
    pick.group = group || pick.group;
    const isKept = (each) => each.group !== pick.group && (each.id !== pick.id || each.via);
    decide(card, chosen(card, [...picksOn(card).filter(isKept), pick]));
  } else if (typedText(card)) {
    within(card, "details").open = true;
    showUnknownTerm(card);
    within(card, "[type=text]").focus();
  }
  return !typedText(card);
}

function press(card, button) {
  const input = within(card, "[type=text]");
  if (button === "accepted" && typedText(card)) {
    if (!useTyped(card)) return;
    decide(card, { verdict: button, picks: picksOn(card) });
  } else {
    if (button === "rejected" && pending(card)) useTyped(card);
    if (input) input.value = "";
    decide(card, afterPressing(card, button));
  }
  if (button === "undo") within(card, "[value=accepted]").focus();
  else leaveQueue(card, button);
}

function downloadAll() {
  const [unknown] = cards.filter((card) => !useTyped(card));
  if (unknown) {
    reveal(unknown);
    within(unknown, "[type=text]").focus();
    const message = "Nothing was downloaded: correct or clear “{0}” first.";
    notice.textContent = say(message, typedText(unknown));
  } else if (downloadButton.ariaDisabled !== "true") {
    download();
    isDownloaded = true;
  }
}

function wire(card) {
  const on = (type, listener) => card.element.addEventListener(type, listener);
  on("click", ({ target, detail }) => {
    // A double click's second half would take the first back, or fall on the next card.
    if (target.matches(".actions button") && detail < 2) press(card, target.value);
    if (target.matches(".problem button")) {
      within(card, "[type=text]").value = target.value;
      useTyped(card);
    }
  });
  on("change", ({ target }) => {
    if (target.type === "text") return;
    // The relation was said of the term before, not of the one that is picked now.
    if (target.type === "radio") showRelation(target.closest("fieldset"), target.dataset.relation);
    decide(card, chosen(card, picksInForm(card)));
  });
  on("input", ({ target }) => target.type === "text" && showCounts());
  on("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    // This Enter ends a conversion in a Japanese input method. Safari says so only by the code.
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229))
      event.preventDefault();
  });
  on("submit", (event) => {
    event.preventDefault();
    useTyped(card, event.submitter?.value);
  });
  within(card, "details").addEventListener("toggle", () => {
    unpack(card.element, "panel");
    if (!typedText(card)) showCard(card);
  });
}

function unpack(inside, sort) {
  for (const place of all(`[data-${sort}]`, inside)) {
    const { content } = element("template", { innerHTML: pieces[place.dataset[sort]] });
    translate(content);
    place.replaceWith(content);
  }
}

function showAll() {
  cards.forEach(showCard);
  showCounts();
}

if (messages.size) document.documentElement.lang = language;
translate(document);
unpack(document, "grid");
cards.forEach(addButtons);
cards.forEach(wire);
for (const echo of all("[data-echoes]")) model.cards[echo.dataset.echoes].echoes.push(echo);
for (const line of all("[data-marks]")) model.cards[line.dataset.marks].marked.push(line);
for (const [role, terms] of Object.entries(catalogue)) {
  const list = document.body.appendChild(element("datalist", { id: `terms-${role}` }));
  for (const { name } of terms.values()) list.append(new Option("", name));
}
document.addEventListener("click", (event) => {
  const { hash } = event.target.closest("a[href^='#card-'], .skip") ?? {};
  if (!hash) return;
  event.preventDefault();
  if (hash === "#download") downloadButton.focus();
  else reveal(model.cards[hash.slice(1)]);
});
filters.forEach((radio) => radio.addEventListener("change", () => openFilter(radio.value)));
downloadButton.addEventListener("click", downloadAll);
addEventListener("storage", showAll);
addEventListener("beforeunload", (event) => {
  if ((unsaved.size && !isDownloaded) || cards.some(typedText)) event.preventDefault();
});
showAll();
applyFilter(history.state?.filter ?? "");
document.body.classList.add("ready");
