// What every screen does.

const moment = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/**
 * Shows the times below an element in the reader's zone.
 * @param {ParentNode} root
 */
export function localise(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = (time.hasAttribute("data-day") ? day : moment).format(new Date(time.getAttribute("datetime") ?? ""));
  }
}

localise(document);

// On a narrow window the menu and the tabs are rows that scroll.
for (const current of document.querySelectorAll(":is(.side, .tabs) [aria-current]")) {
  if (current instanceof HTMLElement && current.parentElement) current.parentElement.scrollLeft = current.offsetLeft - 48;
}

// A click elsewhere, or Escape, closes a menu.
document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (event.target instanceof Node && !menu.contains(event.target)) menu.removeAttribute("open");
  }
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key !== "Escape" || !menu) return;
  menu.removeAttribute("open");
  menu.querySelector("summary")?.focus();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Escape puts a tooltip away until the pointer or the focus comes to it again.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const tip of document.querySelectorAll(".tip:hover, .tip:focus-within")) {
    tip.classList.add("dismissed");
    for (const end of ["pointerleave", "focusout"]) {
      tip.addEventListener(end, () => tip.classList.remove("dismissed"), { once: true });
    }
  }
});
