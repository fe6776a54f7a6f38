// What each thing that the user does sends to the server.

import { chosen, dropped } from "./files.js";
import { byId, distrust, showProgress } from "./parts.js";
import { act, fail, follow, post, quietly, request, startAfresh } from "./server.js";

const form = byId("settings");
const limits = document.body.dataset;
const otherTabs = new BroadcastChannel("whosehand");
const TYPING_DELAY = 300;

const values = (source) => Object.fromEntries(new FormData(source));
const valueOf = (input) => (input.type !== "checkbox" || input.checked ? input.value : "");
let draft = {}; // The settings that have changed, and that the server has not been told of.
let draftTimer = null;
let searchTimer = null;
let awaitedAnswer = null;
let upload = null;

function edit(control, fields = {}) {
  const { edit, given = "{}" } = control.dataset;
  distrust(control);
  act(() => post(`/edit/${edit}`, { ...JSON.parse(given), ...fields }));
}

function takeDraft() {
  const fields = draft;
  clearTimeout(draftTimer);
  [draft, draftTimer] = [{}, null];
  return fields;
}

function keepDraft() {
  const fields = takeDraft();
  quietly(() => post("/form", fields));
}

function recheck() {
  describeSettings();
  keepDraft();
  act(() => post("/edit/check"));
}

function addFiles(place, listing) {
  act(async () => {
    const unread = { place, message: "The browser cannot read that. Copy it, and add the copy." };
    const files = await Promise.resolve(listing).catch(() => Promise.reject(unread));
    const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
    if (bytes > limits.mostBytes || files.length > limits.mostFiles) {
      throw { place, message: limits.tooMuch };
    }
    const body = new FormData();
    for (const [path, file] of files) body.append("files", file, encodeURIComponent(path));
    showProgress({ label: "Copying" });
    upload = new AbortController();
    await request(`/files/${place}`, { method: "POST", body, signal: upload.signal });
  });
}

// Shows only the settings that the question and its method obey, and names those that are set.
function describeSettings() {
  const question = document.querySelector("[name=question]:checked");
  const hasModel = document.body.classList.contains("with-model");
  const method = (!hasModel && form.elements[`method:${question.dataset.task}`]?.value) || "auto";
  for (const element of document.querySelectorAll("[data-when], [data-trained]")) {
    const isObeyed = element.dataset.when?.split(" ").includes(`${question.value}:${method}`);
    element.hidden = isObeyed === false || (hasModel && "trained" in element.dataset);
  }
  byId("ask").textContent = question.dataset.button;
  for (const summary of document.querySelectorAll(".chosen")) {
    const controls = [...summary.closest("details").querySelectorAll("[name]")];
    const set = controls.filter((c) => valueOf(c) && !c.closest("[hidden]"));
    const isShort = (c) => c.type !== "checkbox" && c.type !== "textarea";
    const name = (c) => c.labels[0].textContent + (isShort(c) ? `: ${c.value}` : "");
    summary.textContent = set.map(name).join("; ") || "defaults";
  }
}

function sendTyped(input) {
  if (input.type === "text" && input.value === input.defaultValue) return;
  if (input.type === "text") input.defaultValue = input.value;
  edit(input, { value: input.value });
}

function submitEdit(sender) {
  clearTimeout(searchTimer);
  const fields = values(sender);
  // What was sent is no longer the user's unfinished typing, unless it may need mending.
  for (const input of sender.querySelectorAll("input[type=text]:not([data-kept])")) {
    input.defaultValue = input.value;
  }
  edit(sender, fields);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target !== form) return submitEdit(event.target);
  takeDraft();
  const fields = values(form);
  act(async () => (awaitedAnswer = (await post("/ask", fields)).answer));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button || button.ariaDisabled) return;
  const { choose, clean, reveals, confirm: question } = button.dataset;
  if (question && !confirm(question)) return;
  if (choose) byId(choose).click();
  if (button.dataset.edit) edit(button);
  if (reveals) (byId(reveals).open = true), byId(reveals).scrollIntoView();
  if (clean) {
    for (const name of clean.split(" ")) (byId(`set-${name}`).checked = true), (draft[name] = "on");
    recheck();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    addFiles(target.closest("[data-shelf]").dataset.shelf, chosen(target));
    target.value = "";
  } else if (target.dataset.edit) sendTyped(target);
  else if (target.closest("[data-recheck]")) recheck();
});

// A value that was carried into a replaced part fires no change event.
document.addEventListener("focusout", ({ target }) => {
  if (target.matches("input[type=text][data-edit]")) sendTyped(target);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key !== "Enter" || event.isComposing) return;
  if (target.matches("td input")) {
    sendTyped(target);
    const below = target.closest("tr").nextElementSibling?.querySelector("input");
    below?.focus();
    below?.select();
  } else if (target.matches("[data-recheck] input")) event.preventDefault(), recheck();
  else if (target === byId("pasted") && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  const isTyped = target.matches("textarea, input[type=text]");
  if (target.form?.matches("[data-live]")) {
    clearTimeout(searchTimer);
    // By then the box may have been replaced.
    const search = () => byId(target.id) && submitEdit(byId(target.id).form);
    if (isTyped) searchTimer = setTimeout(search, TYPING_DELAY);
    else search();
  } else if (target.form === form && target.type !== "file") {
    describeSettings();
    draft[target.name] = valueOf(target);
    clearTimeout(draftTimer);
    if (isTyped) draftTimer = setTimeout(keepDraft, TYPING_DELAY);
    else keepDraft();
  }
});

window.addEventListener("beforeunload", (event) => {
  if (!draftTimer) return;
  keepDraft();
  event.preventDefault();
});

// A file that missed its mark would otherwise be opened in place of the page.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    const zone = event.target.closest("[data-shelf]");
    document.querySelector(".dropping")?.classList.remove("dropping");
    if (type === "dragover") event.dataTransfer.dropEffect = zone ? "copy" : "none";
    if (type === "dragover") zone?.classList.add("dropping");
    if (type === "drop" && zone) addFiles(zone.dataset.shelf, dropped(event.dataTransfer));
  });
}

document.addEventListener("fitted", () => {
  if (document.querySelector(".answer").dataset.number !== `${awaitedAnswer}`) return;
  awaitedAnswer = null;
  // Someone who has gone on typing is left in peace.
  if (draftTimer || document.activeElement.matches("[id$=-part] input")) return;
  byId("answer-title").focus({ preventScroll: true });
  byId("answer-part").scrollIntoView();
});

byId("cancel").addEventListener("click", () => {
  upload?.abort();
  post("/cancel").catch(fail);
});

byId("clear").addEventListener("click", () => {
  if (!confirm("Remove all the texts and answers from this page? Your own files stay.")) return;
  upload?.abort();
  takeDraft();
  post("/restart").then(() => (otherTabs.postMessage("restarted"), startAfresh()), fail);
});

// Tabs share a case, so each catches up when the user comes back to it.
otherTabs.addEventListener("message", follow);
window.addEventListener("focus", follow);
document.addEventListener("leaving", takeDraft);
document.addEventListener("shown", describeSettings);

describeSettings();
follow();
