// The form that adds a filter to a table.

const column = document.querySelector("#column");
const op = document.querySelector("#op");
const value = document.querySelector("#value");
const help = document.querySelector("#column-help");

if (column instanceof HTMLSelectElement && op instanceof HTMLSelectElement && value instanceof HTMLInputElement && help) {
  /**
   * Offers only the conditions that the chosen column takes.
   * @param {boolean} anew whether to choose the first of them
   */
  const fit = (anew) => {
    const chosen = column.selectedOptions[0].dataset;
    const ops = (chosen.ops ?? "").trim().split(" ");
    for (const option of op.options) option.hidden = option.disabled = !ops.includes(option.value);
    if (anew || !ops.includes(op.value)) op.value = ops[0];
    value.disabled = op.value === "empty" || op.value === "set";
    help.textContent = chosen.help ?? "";
  };
  column.addEventListener("change", () => fit(true));
  op.addEventListener("change", () => fit(false));
  fit(false);
}
