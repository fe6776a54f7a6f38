// Sends what the user does to the server, and follows the work that it starts.

import { chosen, dropped } from "./files.js";
import { byId, clearProblems, distrust, showParts, showProblem } from "./parts.js";

const form = byId("settings");
const limits = document.body.dataset;
const DRAFT_DELAY = 300;
const STOPPED = "whosehand does not answer. If it has stopped, copy any text that you typed.";

const values = (source) => Object.fromEntries(new FormData(source));
let queue = Promise.resolve(); // Requests go one at a time, so that they arrive in order.
let unsent = 0;
let sent = 0;
let isFollowing = false;
let awaitedAnswer = null;
let isAsking = false;
let upload = null;
let draftTimer;

async function request(path, options) {
  const response = await fetch(path, options);
  const reply = await response.json();
  if (!response.ok) throw reply.problem;
  return reply;
}

function post(path, fields = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(fields) });
}

function fail(error) {
  if (error?.name === "AbortError") byId("notice").textContent = "Cancelled.";
  else showProblem(error?.place ? error : { place: "page", message: STOPPED });
}

// Runs `send` after all earlier requests, and shows the case when the server has finished.
function act(send) {
  clearProblems();
  byId("notice").textContent = "";
  document.body.ariaBusy = "true";
  unsent += 1;
  queue = queue.then(async () => {
    let isRefused = false;
    await send().catch((error) => ((isRefused = true), fail(error)));
    unsent -= 1;
    sent += 1;
    follow(isRefused);
  });
}

async function follow(isQuiet) {
  if (isFollowing) return;
  isFollowing = true;
  try {
    for (;;) {
      const before = sent;
      const state = await request("/state");
      if (state.busy) showProgress(state);
      else if (before === sent) {
        if (!unsent) finish(state, isQuiet);
        break;
      }
    }
  } catch (error) {
    fail(error);
  }
  isFollowing = false;
  if (unsent) return;
  if (byId("working").contains(document.activeElement)) byId("ask").focus();
  byId("working").hidden = true;
  document.body.ariaBusy = "false";
  isAsking = false;
}

function finish(state, isQuiet) {
  showParts(state.parts);
  if (isQuiet) return;
  if (state.problem) showProblem(state.problem);
  if (state.cancelled) byId("notice").textContent = "Cancelled. Your texts are still here.";
}

function showProgress({ label, done, total }) {
  const bar = document.querySelector("#working progress");
  if (byId("doing").textContent !== `${label}…`) byId("doing").textContent = `${label}…`;
  const isCounted = total > 1 && done < total;
  byId("steps").textContent = isCounted ? `${done} of ${total}` : "";
  if (isCounted) bar.value = done / total;
  else bar.removeAttribute("value");
  const isNew = byId("working").hidden;
  byId("working").hidden = false;
  if (isNew && document.activeElement === byId("ask")) byId("cancel").focus();
}

function edit(control, fields = {}) {
  const { edit, given = "{}" } = control.dataset;
  distrust(control);
  act(() => post(`/edit/${edit}`, { ...JSON.parse(given), ...fields }));
}

function recheck() {
  describeSettings();
  act(() => post("/form", values(form)).then(() => post("/edit/check")));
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
  const method = form.elements[`method:${question.dataset.task}`]?.value || "auto";
  for (const element of document.querySelectorAll("[data-when]")) {
    element.hidden = !element.dataset.when.split(" ").includes(`${question.value}:${method}`);
  }
  byId("ask").textContent = question.dataset.button;
  for (const summary of document.querySelectorAll(".chosen")) {
    const controls = [...summary.closest("details").querySelectorAll("[name]")];
    const set = controls.filter((c) => valueOf(c) && !c.closest("[hidden]"));
    const name = (c) => c.labels[0].textContent + (c.type === "checkbox" ? "" : `: ${c.value}`);
    summary.textContent = set.map(name).join("; ") || "defaults";
  }
}

const valueOf = (input) => (input.type !== "checkbox" || input.checked ? input.value : "");

function keepDraft() {
  clearTimeout(draftTimer);
  draftTimer = null;
  queue = queue.then(() => post("/form", values(form))).catch(() => {});
}

function sendTyped(input) {
  if (input.type === "text" && input.value === input.defaultValue) return;
  if (input.type === "text") input.defaultValue = input.value;
  edit(input, { value: valueOf(input) });
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target !== form) edit(event.target, values(event.target));
  else if (!isAsking) {
    isAsking = true;
    act(async () => (awaitedAnswer = (await post("/ask", values(form))).answer));
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button) return;
  if (button.dataset.choose) byId(button.dataset.choose).click();
  if (button.dataset.edit) edit(button);
  if (button.dataset.clean) {
    for (const name of button.dataset.clean.split(" ")) byId(`set-${name}`).checked = true;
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
  if (target.matches("input[type=text][data-edit]")) sendTyped(target);
  else if (target.matches("[data-recheck] input")) event.preventDefault(), recheck();
  else if (target === byId("pasted") && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

document.addEventListener("input", ({ target }) => {
  if (target.form !== form) return;
  describeSettings();
  if (byId("report")) byId("notice").textContent = "The answer below is from before this change.";
  clearTimeout(draftTimer);
  draftTimer = setTimeout(keepDraft, DRAFT_DELAY);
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
  if (draftTimer || document.activeElement.matches("input[data-edit]")) return;
  byId("answer-title").focus({ preventScroll: true });
  byId("answer-part").scrollIntoView();
});

byId("cancel").addEventListener("click", () => {
  upload?.abort();
  post("/cancel").catch(fail);
});

byId("clear").addEventListener("click", () => {
  if (!confirm("Remove all the texts and answers from this page? Your own files stay.")) return;
  clearTimeout(draftTimer);
  draftTimer = null;
  act(async () => {
    await post("/cancel");
    await post("/form");
    await post("/edit/clear");
    location.reload();
  });
});

describeSettings();
request("/state?first").then(({ parts, busy }) => (showParts(parts), follow(!busy)), fail);
