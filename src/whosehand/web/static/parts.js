// Showing what the server sends, without losing what the user is in the middle of.

export const byId = (id) => document.getElementById(id);
const shown = {};

let postponed = null;
let isPressed = false;

// Leaving a name for a button sends the name. Replacing the button meanwhile would lose the click.
document.addEventListener("pointerdown", ({ target }) => {
  isPressed = Boolean(target.closest("[id$=-part] :is(button, a, summary)"));
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () =>
    setTimeout(() => {
      isPressed = false;
      if (postponed) showParts(postponed);
    }),
  );
}

export function showParts(parts) {
  postponed = isPressed ? parts : null;
  if (isPressed) return;
  for (const [id, html] of Object.entries(parts)) {
    if (shown[id] !== html) replace(byId(id), (shown[id] = html));
  }
}

// An edit may change nothing on the server, and must still not stay on the page.
export function distrust(control) {
  delete shown[control.closest("[id$=-part]:not(input)")?.id];
}

function replace(part, html) {
  const focused = part.querySelector(":focus");
  const isUnsent = (input) => input.value !== input.defaultValue;
  const unsent = [...part.querySelectorAll("input[type=text]")].filter(isUnsent);
  const folds = [...part.querySelectorAll("details")];
  // Removing an input that is being typed in would send its half-typed value.
  for (const input of unsent) delete input.dataset.edit;

  part.innerHTML = html;

  // The server opens a fold when there is a new reason to. Otherwise it stays as the user left it.
  for (const { id, open, dataset } of folds) {
    if (byId(id) && (open || "opened" in dataset)) byId(id).open = open;
  }
  for (const { id, value } of unsent) if (byId(id)) byId(id).value = value;
  if (focused) {
    const heir = byId(focused.id) ?? byId(`${part.id.replace("-part", "")}-title`);
    heir?.focus({ preventScroll: true });
    if (heir?.type === "text") heir.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  part.querySelector("iframe")?.addEventListener("load", ({ target }) => fit(target));
}

// The report is as tall as its contents, so that the page has one scroll bar.
function fit(frame) {
  const report = frame.contentDocument.documentElement;
  const resize = () => (frame.style.height = `${Math.ceil(report.offsetHeight) + 2}px`);
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(report);
  resize();
  frame.dispatchEvent(new Event("fitted", { bubbles: true }));
}

export function showProgress({ label, done, total }) {
  const bar = document.querySelector("#working progress");
  if (byId("doing").textContent !== `${label}…`) byId("doing").textContent = `${label}…`;
  const isCounted = total > 1 && done < total;
  byId("steps").textContent = isCounted ? `${done} of ${total}` : "";
  if (isCounted) bar.value = done / total;
  else bar.removeAttribute("value");
  byId("working").hidden = false;
}

export function clearProblems() {
  for (const place of document.querySelectorAll("[id^=problem-]")) place.textContent = "";
  for (const input of document.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
}

export function showProblem({ place, message, note }) {
  let line = byId(`problem-${place}`);
  if (!line || line.closest("[hidden]")) line = byId("problem-ask");
  line.textContent = message;
  line.classList.toggle("note", Boolean(note));
  line.closest("details")?.setAttribute("open", "");
  const input = byId(`set-${place}`);
  if (input) input.ariaInvalid = "true";
  (input ?? byId(`${place}-title`))?.focus({ preventScroll: true });
  line.scrollIntoView({ block: "center" });
}
