// Sends what the user does to the server, and follows the work that it starts.

import { byId, clearProblems, showParts, showProblem, showProgress } from "./parts.js";

const STOPPED = "whosehand does not answer. If it has stopped, copy any text that you typed.";
const GONE = 410;

let queue = Promise.resolve(); // Requests go one at a time, so that they arrive in order.
let unsent = 0;
let sent = 0;
let isFollowing = false;
let seen = "";
let awaitsOutcome = false; // Another tab's errors, and those from before a reload, are not shown.

export function startAfresh() {
  document.dispatchEvent(new Event("leaving"));
  // Reloading would let Firefox put back what was typed.
  location.replace("/");
}

export async function request(path, options = {}) {
  const headers = { ...options.headers, "Whosehand-Case": document.body.dataset.case };
  const response = await fetch(path, { ...options, headers });
  if (response.status === GONE) startAfresh();
  const reply = await response.json();
  if (!response.ok) throw reply.problem;
  return reply;
}

export function post(path, fields = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(fields) });
}

export function fail(error) {
  if (error?.name === "AbortError") byId("notice").textContent = "Cancelled.";
  else showProblem(error?.place ? error : { place: "page", message: STOPPED });
}

// Runs `send` after all earlier requests, and shows the case when the server has dealt with it.
export function quietly(send) {
  document.body.ariaBusy = "true";
  unsent += 1;
  queue = queue.then(async () => {
    await send().catch(fail);
    unsent -= 1;
    sent += 1;
    follow();
  });
}

export function act(send) {
  clearProblems();
  byId("notice").textContent = "";
  quietly(() => send().then(() => (awaitsOutcome = true)));
}

export async function follow() {
  if (isFollowing) return;
  isFollowing = true;
  try {
    for (;;) {
      const before = sent;
      const state = await request(`/state?seen=${seen}`);
      if (unsent) break; // That request will follow when it has gone.
      if (before !== sent) continue;
      if (state.parts) show(state);
      if (!state.busy) break;
      if (!state.parts) showProgress(state);
    }
  } catch (error) {
    fail(error);
  }
  isFollowing = false;
  if (unsent) return;
  if (byId("working").contains(document.activeElement)) byId("ask").focus();
  byId("working").hidden = true;
  document.body.ariaBusy = "false";
}

function show({ revision, parts, model, problem, cancelled, busy }) {
  seen = revision;
  document.body.classList.toggle("with-model", model);
  showParts(parts);
  document.dispatchEvent(new Event("shown"));
  if (!awaitsOutcome) return;
  if (problem) showProblem(problem);
  if (cancelled) byId("notice").textContent = "Cancelled. Your texts are still here.";
  awaitsOutcome = busy && !problem;
}
