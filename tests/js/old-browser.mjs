// Prints what Chromium 68 lacks, by MDN's data. Standard input is JSON:
// {"scripts": {name: text}, "sheets": {name: text}, "elements": [[tag, attribute, ...]]}

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import * as css from "css-tree";
import { Linter } from "eslint";

const CHROMIUM = 68;
const SYNTAX = 2019; // the last edition of JavaScript whose whole syntax it has
const DOM = /^(Document|Node|Window|DOMTokenList|.*Element|(UI|Mouse|Keyboard|Pointer|Submit)?Event)$/;

/** @typedef {Record<string, any>} Feature */
/** @type {Feature} */
const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
/** @type {Set<string>} */
const found = new Set();

/** @param {Feature | undefined} feature One that MDN does not list is not judged. */
function isLacking(feature) {
  /** @param {Feature} way */
  const works = (way) =>
    !(way.prefix || way.alternative_name || way.flags) &&
    parseFloat(String(way.version_added).replace("≤", "")) <= CHROMIUM &&
    !(parseFloat(way.version_removed) <= CHROMIUM);
  return Boolean(feature?.__compat) && ![feature?.__compat.support.chrome].flat().some(works);
}

/** @type {(features: (Feature | undefined)[]) => boolean} A name may be that of several. */
function areAllLacking(features) {
  const listed = features.filter((feature) => feature?.__compat);
  return listed.length > 0 && listed.every(isLacking);
}

/** @type {(tree: Feature, name: string) => Feature[]} */
const anywhereIn = (tree, name) =>
  Object.entries(tree).flatMap(([key, branch]) =>
    key === "__compat" ? [] : [...(key === name ? [branch] : []), ...anywhereIn(branch, name)],
  );

/** @type {Feature} */
const owners = { ...mdn.api, ...mdn.javascript.builtins };

/** @param {Feature} member With no types to go by, it is judged by every interface that has its name. */
function isLackingMember({ object, property: { name }, parent }) {
  const owner = Object.hasOwn(owners, object.name) && owners[object.name];
  if (owner) return isLacking(owner[`${name}_static`] ?? owner[name]);
  const isCalled = parent.callee?.property?.name === name;
  const among = (/** @type {string[]} */ names) => areAllLacking(names.map((each) => owners[each][name]));
  const all = Object.keys(owners);
  return among(all) && (isCalled || among(all.filter((each) => DOM.test(each))));
}

/** @type {(file: string, text: string) => void} */
function checkScript(file, text) {
  /** @type {import("eslint").Rule.RuleModule} */
  const rule = {
    create: ({ sourceCode }) => ({
      MemberExpression(/** @type {Feature} */ node) {
        if (!node.computed && isLackingMember(node)) found.add(`${file}: .${node.property.name}`);
      },
      Program(node) {
        const { through, variables } = sourceCode.getScope(node);
        const builtIn = variables.filter((variable) => variable.references.length);
        for (const { name } of [...through.map((use) => use.identifier), ...builtIn]) {
          if (isLacking(owners[name] ?? mdn.api.Window[name])) found.add(`${file}: ${name}`);
        }
      },
    }),
  };
  const messages = new Linter().verify(text, {
    languageOptions: { ecmaVersion: SYNTAX },
    plugins: { old: { rules: { rule } } },
    rules: { "old/rule": "error" },
  });
  for (const { line, message } of messages) found.add(`${file}: line ${line}: ${message}`);
}

/** @type {(file: string, text: string) => void} */
function checkSheet(file, text) {
  const { properties, selectors, types, "at-rules": atRules } = mdn.css;
  /** @type {(what: string, ...features: (Feature | undefined)[]) => unknown} */
  const judge = (what, ...features) => areAllLacking(features) && found.add(`${file}: ${what}`);
  const tree = css.parse(text, { parseCustomProperty: true, onParseError: (error) => found.add(`${file}: ${error}`) });
  css.walk(tree, function (node) {
    const property = this.declaration?.property ?? "";
    if (node.type === "Declaration") {
      judge(node.property, properties[node.property]);
      const isInGrid = this.block && /display:(inline-)?grid/.test(css.generate(this.block));
      if (!isInGrid) judge(`${node.property} outside a grid`, properties[node.property]?.flex_context);
    }
    if (node.type === "Identifier") judge(`${property}: ${node.name}`, properties[property]?.[node.name]);
    if (node.type === "Function") judge(`${node.name}()`, ...anywhereIn(types, node.name));
    if (node.type === "Dimension") judge(node.unit, types.length[node.unit] ?? unitFamily(node.unit));
    if (node.type.startsWith("Pseudo") && "name" in node) judge(`:${node.name}`, selectors[String(node.name)]);
    if (node.type === "NestingSelector" || (node.type === "Rule" && this.rule)) judge("nesting", selectors.nesting);
    if (node.type === "Atrule") judge(`@${node.name}`, atRules[node.name]);
    if (node.type === "Feature") judge(`@media (${node.name})`, atRules.media[node.name]);
    if (node.type === "FeatureRange") judge("a range in @media", atRules.media.range_syntax);
  });
}

/** @param {string} unit MDN lists some under one name, whose description has them all. */
const unitFamily = (unit) =>
  Object.values(mdn.css.types.length).find((family) => family.__compat?.description?.includes(`>${unit}<`));

/** @param {string[]} element */
function checkElement([tag, ...attributes]) {
  const element = mdn.html.elements[tag];
  if (isLacking(element)) found.add(`<${tag}>`);
  for (const name of attributes) {
    if (isLacking(element?.[name] ?? mdn.html.global_attributes[name])) found.add(`<${tag} ${name}>`);
  }
}

const { scripts, sheets, elements } = JSON.parse(readFileSync(0, "utf8"));
for (const [file, text] of Object.entries(scripts)) checkScript(file, text);
for (const [file, text] of Object.entries(sheets)) checkSheet(file, text);
elements.forEach(checkElement);
console.log(JSON.stringify([...found]));
