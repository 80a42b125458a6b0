// @ts-check
// Recipes as forms, and keeping a run as one.
"use strict";

/**
 * @typedef {{name: string, type?: string, format?: string, description?: string, choices?: string[], default: string, required: boolean}} Field
 * @typedef {{name: string, request: string, description?: string, writes: boolean, fields: Field[]}} Recipe
 */

/** @type {(field: Field) => HTMLInputElement | HTMLSelectElement} */
function controlFor(field) {
  const control = field.choices ? el("select", "", (field.default ? field.choices : ["", ...field.choices]).map((choice) => new Option(choice, choice))) : el("input", "");
  if (control instanceof HTMLInputElement) {
    control.type = field.format === "date" ? "date" : "text"; // a field for numbers would round long ones
    control.placeholder = { integer: "a whole number", number: "a number", array: "items, between commas", object: "JSON" }[field.type ?? ""] ?? "";
  }
  control.value = field.default;
  control.required = field.required;
  return control;
}

/** @type {(recipe: Recipe) => HTMLElement} */
function recipeForm({ name, request, description, writes, fields }) {
  const words = (request || name).split(/\{(\w+)\}/).map((part, at) => (at % 2 ? el("var", "", part) : part));
  const details = el("details", "recipe", el("summary", "", words, " ", writes && el("span", "badge warn", "makes changes")));
  return whenOpened(details, () => {
    const trouble = new Trouble();
    const controls = fields.map(controlFor);
    const labels = fields.map((field, at) => el("label", "", el("span", "", field.name, " ", el("small", "faint", field.description)), controls[at]));
    const form = el("form", "", description && el("p", "faint", description), labels, el("button", "primary", "Run"), trouble.element);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const changed = fields.map((field, at) => [field.name, controls[at].value]).filter(([, value], at) => fields[at].required || value !== fields[at].default);
      trouble.attempt(() => page.start({ recipe: name, inputs: Object.fromEntries(changed) }));
    });
    details.append(form);
  });
}

async function showRecipes() {
  /** @type {Recipe[]} */
  const recipes = await fetchJSON("/api/recipes");
  for (const list of document.querySelectorAll(".recipes")) list.replaceChildren(fewThenMore(el("div", ""), recipes, 12, recipeForm));
  byId("open-recipes").hidden = byId("welcome-recipes").hidden = recipes.length === 0;
}

/** @type {(place: HTMLElement, runId: string) => void} */
function askToKeep(place, runId) {
  const trouble = new Trouble();
  const field = textField("A name, such as weekly-report");
  const submit = el("button", "primary", "Keep");
  const form = el("form", "", field, submit);
  field.required = true;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await trouble.attempt(async () => {
      const name = field.value.trim().replace(/\s+/g, "-");
      /** @type {{yaml: string, path?: string, notes?: string[]}} */
      const { yaml, path, notes = [] } = await fetchJSON(`/api/runs/${runId}/recipe`, { name });
      const where = path ? `Kept in ${path}, and under Recipes.` : "Kept under Recipes until the server stops. To keep it for good, download it, or start restgpt serve with --recipes.";
      form.replaceWith(el("div", "kept", el("p", "", `${where} `, button("Download", "link", () => offerFile(`${name}.yaml`, new Blob([yaml])))),
        notes.map((note) => el("p", "faint", note)), el("pre", "", yaml)));
      await showRecipes();
    });
    submit.disabled = false;
  });
  place.append(form, trouble.element);
  field.focus();
}
