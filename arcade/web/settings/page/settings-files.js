// Uploads: a game's table or questions, and the owner's own sounds. Each is saved at once.

import { API, cabinet } from "/settings-draft.js";
import { choice } from "/settings-fields.js";
import { readSheet } from "/sheet.js";
import { ask, button, el, onFile } from "/ui.js";
import { say, sayN } from "/words.js";

// `save(method, path, body)` sends a change, and shows what came of it.
export const fileUpload = (field, save) =>
  picker(say("Upload a file"), async (file) => {
    const put = (name, body) => save("PUT", `${API}/files/${field.key}/${encodeURIComponent(name)}`, body);
    if (field.key !== "games.quiz.questions") return put(file.name, file);
    // What is kept is what the owner saw, under headings that leave no doubt.
    const read = await readSheet(`${API}/quiz`, file, (n) => sayN("{n} question was read.", "{n} questions were read.", n));
    if (read) await put(`${file.name.replace(/(\.csv)?\.\w+$/i, "")}.csv`, new Blob([read.text]));
  });

export function ownSounds(save) {
  const path = (name) => `${API}/sounds/${encodeURIComponent(name)}`;

  async function add(file) {
    const [, stem, ending] = file.name.match(/^(.*?)(\.[^.]*)?$/);
    let name = cabinet.tunes.includes(stem.toLowerCase()) ? stem.toLowerCase() : stem;
    const own = cabinet.tunes.includes(name) ? [] : [[stem, say("None: a table or game names it")]];
    const roles = choice([...own, ...cabinet.tunes.map((tune) => [tune, tune])], name, (role) => (name = role));
    roles.ariaLabel = say("Which sound does it replace?");
    if (await ask(roles.ariaLabel, say("Upload"), roles)) await save("PUT", path(name + (ending ?? "")), file);
  }

  const sound = (name) =>
    el("li.row", el("span.grow", name), button(say("Remove"), () => save("DELETE", path(name)), "small.danger"));
  return el(
    "section.card",
    el("h2", say("Your own sounds")),
    el("small", say("A WAV, FLAC, Ogg or MP3 file can replace any of the cabinet's sounds.")),
    cabinet.sounds.length > 0 && el("ul.list", cabinet.sounds.map(sound)),
    picker(say("Upload a sound"), add),
  );
}

// It names no types of file, since a phone greys out those that it does not know, such as .toml and .ogg.
function picker(words, take) {
  const input = el("input", { type: "file", hidden: true });
  onFile(input, take);
  return [button(words, () => input.click()), input];
}
