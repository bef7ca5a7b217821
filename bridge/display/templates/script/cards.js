// Showing a card, and reading its form.

const BUTTONS = {
  accepted: ["Accept", "Accept the reading of {0}"],
  rejected: ["Reject", "Reject the reading of {0}"],
  undo: ["Undo", "Undo the decision on {0}"],
};
const VERDICTS = {
  accepted: ["accepted", "accepted before"],
  rejected: ["rejected", "rejected before"],
  changed: ["changed"],
  withdrawn: ["taken back"],
};

const within = (card, selector) => card.element.querySelector(selector);
const typedText = (card) => within(card, "[type=text]")?.value.trim() ?? "";

// A fieldset's control of the relation is a list, or a box if there is only one to choose.
const controlIn = (fieldset) => fieldset.elements.relation;

function relationOf(radio) {
  const control = controlIn(radio.closest("fieldset"));
  if (!control) return radio.dataset.relation;
  return control.type === "checkbox" && !control.checked ? "" : control.value;
}

function showRelation(fieldset, relation) {
  const control = controlIn(fieldset);
  if (control?.type === "checkbox") control.checked = relation === control.value;
  else if (control) control.value = relation;
}

function addButtons(card) {
  const label = within(card, "h4").textContent;
  const actions = element("div", { className: "actions" });
  for (const [value, [text, name]] of Object.entries(BUTTONS)) {
    const properties = { type: "button", value, textContent: say(text) };
    actions.append(element("button", { ...properties, ariaLabel: say(name, label) }));
  }
  // Undo comes and goes, and must not move the others from under the pointer.
  actions.prepend(actions.lastChild);
  within(card, ".line").append(actions);
  within(card, "summary").ariaLabel = say("Details of {0}", label);
}

function picksInForm(card) {
  const checked = all("[type=radio]:checked", card.element).filter((radio) => radio.value);
  return checked.map((radio) => ({
    group: radio.name,
    id: radio.value,
    name: radio.parentNode.querySelector(".name").textContent,
    relation: relationOf(radio),
    via: radio.dataset.via,
  }));
}

function showCard(card) {
  const decision = decisionOn(card);
  const picks = picksOn(card);
  const terms = picks.filter(isTerm);
  const verdict = decision?.verdict ?? card.before;
  for (const each of [card.element, ...card.marked]) {
    each.dataset.verdict = verdict;
    each.querySelector(".verdict").textContent =
      verdict && say(VERDICTS[verdict][decision ? 0 : 1]);
  }
  for (const button of all(".actions button", card.element)) {
    if (button.value === "undo") button.hidden = !verdict;
    else button.ariaPressed = button.value === decision?.verdict;
  }
  const hasTerms = card.subjects.some((subject) => subject.proposed.some(isTerm));
  within(card, "[value=rejected]").hidden = !hasTerms;
  within(card, ".sense").textContent = picks.find(isSense)?.name ?? "";
  within(card, ".decided").replaceChildren(...chips(card, decision, terms));
  for (const echo of card.echoes) {
    echo.textContent = terms.find((pick) => !isLoose(pick))?.name ?? "";
  }
  for (const fieldset of all("fieldset", card.element)) {
    showPick(
      fieldset,
      picks.find((pick) => pick.group === fieldset.name),
    );
  }
  within(card, ".problem")?.replaceChildren(caution(card, decision));
}

// What stands in the place of the proposed terms, if anything does.
function chips(card, decision, terms) {
  const chip = (textContent, isFirm) =>
    element("span", { className: isFirm ? "term" : "term loose", textContent });
  if (decision?.verdict === "withdrawn") return [chip(say("to be read afresh"))];
  if (!decision?.picks || areAlike(terms, proposed(card).filter(isTerm))) return [];
  if (!terms.length) return [chip(say(card.role === "concept" ? "no concept" : "no term"))];
  return terms.map((pick) =>
    chip(say(model.relations[pick.relation] ?? "{0}", pick.name), !isLoose(pick)),
  );
}

function showPick(fieldset, pick) {
  const isIt = ({ value, dataset }) => value === (pick?.id ?? "") && dataset.via === pick?.via;
  const radios = all("[type=radio]", fieldset).filter(isIt);
  const exact = radios.find(({ dataset }) => dataset.relation === pick?.relation);
  (exact ?? radios[0] ?? addOption(fieldset, pick)).checked = true;
  showRelation(fieldset, pick?.relation ?? "");
  if (controlIn(fieldset)) controlIn(fieldset).disabled = !pick;
}

function addOption(fieldset, pick) {
  const option = document.getElementById("option").content.firstElementChild.cloneNode(true);
  const radio = option.querySelector("input");
  option.querySelector(".name").textContent = pick.name;
  fieldset.querySelector(".last").before(option);
  fieldset.hidden = false;
  if (pick.via) radio.dataset.via = pick.via;
  return Object.assign(radio, { name: fieldset.name, value: pick.id });
}

function caution(card, decision) {
  const refused = decision?.picks ? ruling(card, card.subjects[0], decision).refused : [];
  const sentences = refused.flatMap(({ id, name }) => {
    const cause = implying(card, decision.picks, id);
    return cause ? say("{0} will still hold, because {1} implies it.", name, cause.name) : [];
  });
  return sentences.join(" ");
}

function showUnknownTerm(card) {
  const text = typedText(card);
  const isAmbiguous = termsNamed(card, text).length > 1;
  const fault = isAmbiguous ? "“{0}” names more than one." : `“{0}” is not a known ${card.role}.`;
  const near = !isAmbiguous && nearMiss(card, text);
  const pick = `Pick one from the list${isOpen(card) ? ", or type an IRI" : ""}.`;
  const advice = near
    ? element("button", { type: "button", value: near, textContent: say("Use {0}", near) })
    : ` ${say(pick)}`;
  within(card, ".problem").replaceChildren(say(fault, text), advice);
}
