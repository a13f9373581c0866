// The pages' say, sayN and phrase. pages.py puts `language` in front of this file.

const words = new Map(Object.entries(language.words));

const fillIn = (text, values) =>
  text.replace(/\{(\w+)\}/g, (field, name) => (Object.keys(values).includes(name) ? values[name] : field));

export const phrase = (text) => text;

export const say = (text, values = {}) => fillIn((words.get(text) || [])[0] || text, values);

export function sayN(one, many, n, values = {}) {
  const form = language.forms[n < 100 ? n : 100 + (n % 100)];
  return fillIn((words.get(one) || [])[form] || (n === 1 ? one : many), { n, ...values });
}

// `data-say` alone marks an element's text. Otherwise it names the attributes to translate.
function translate(root) {
  const tidy = (text) => text.trim().replace(/\s+/g, " ");
  for (const element of root.querySelectorAll("[data-say]")) {
    const attributes = element.dataset.say.split(" ").filter(Boolean);
    if (!attributes.length) element.textContent = say(tidy(element.textContent));
    for (const name of attributes) element.setAttribute(name, say(tidy(element.getAttribute(name))));
  }
  for (const template of root.querySelectorAll("template")) translate(template.content);
}

document.documentElement.lang = language.code.replace("_", "-");
translate(document);
