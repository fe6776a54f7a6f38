// Showing what the server sends, without losing what the user is in the middle of.

export const byId = (id) => document.getElementById(id);
const shown = {};

export function showParts(parts) {
  for (const [id, html] of Object.entries(parts)) {
    if (shown[id] !== html) replace(byId(id), (shown[id] = html));
  }
}

// An edit may change nothing on the server, and must still not stay on the page.
export function distrust(control) {
  delete shown[control.closest("[id$=-part]:not(input)")?.id];
}

function replace(part, html) {
  if (part.matches("select")) {
    const value = part.value;
    part.innerHTML = html;
    part.value = value;
    if (part.selectedIndex < 0) part.selectedIndex = 0;
    return;
  }
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const isUnsent = (input) => input.value !== input.defaultValue;
  const unsent = [...part.querySelectorAll("input[type=text]")].filter(isUnsent);
  const opened = [...part.querySelectorAll("details[open]")];
  const scrolled = [...part.querySelectorAll(".scrolls")].map((box) => [box.id, box.scrollTop]);
  // Removing an input that is being typed in would send its half-typed value.
  for (const input of unsent) delete input.dataset.edit;

  part.innerHTML = html;

  for (const { id } of opened) byId(id)?.setAttribute("open", "");
  for (const [id, top] of scrolled) byId(id)?.scrollTo(0, top);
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

export function clearProblems() {
  for (const place of document.querySelectorAll("[id^=problem-]")) place.textContent = "";
  for (const input of document.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
}

export function showProblem({ place, message }) {
  let line = byId(`problem-${place}`);
  if (!line || line.closest("[hidden]")) line = byId("problem-ask");
  line.textContent = message;
  line.closest("details")?.setAttribute("open", "");
  const input = byId(`set-${place}`);
  if (input) input.ariaInvalid = "true";
  (input ?? byId(`${place}-title`))?.focus({ preventScroll: true });
  line.scrollIntoView({ block: "center" });
}
