// One player's bests and progress: this phone's player, or for the owner the one in /player?id=...

import { progressChart } from "/charts.js";
import { follow, oneAtATime } from "/live.js";
import { headingOf } from "/tables.js";
import { $, api, askName, button, el, number, redraw } from "/ui.js";
import { say, sayN } from "/words.js";

const wanted = new URLSearchParams(location.search).get("id");

async function page() {
  const me = await api("GET", "/api/me");
  if (!me && !wanted) throw new Error(say("Join with a name first."));
  const id = wanted ?? me.id;
  const { name, tables, whole } = await api("GET", `/api/players/${encodeURIComponent(id)}`);
  const rename = () => askName(name, (typed) => api("PUT", "/api/me/name", { name: typed }).then(refresh));
  return [
    el("div.row", el("h1.grow", name), id === me?.id && me.can_rename && button(say("Rename"), rename)),
    !whole && el("p.note", say("Any scores from before this phone joined appear once the owner confirms it.")),
    tables.length ? tables.map(career) : whole && el("p.card", say("No scores yet")),
  ];
}

function career(table) {
  const place = table.place && el("span.chip.yellow", say("Number {n} of all time", { n: table.place }));
  return el(
    "section.card",
    el("h2", headingOf(table)),
    el(
      "div.row",
      el("span.grow", el("small", say("Best")), " ", el("span.number.large", number(table.best))),
      place,
    ),
    table.latest.length > 1 && [
      progressChart(table),
      el("small", sayN("The last game", "The last {n} games", table.latest.length)),
    ],
  );
}

const refresh = oneAtATime(async () =>
  redraw($("main"), await page().catch((error) => el("p.note.red", error.message))),
);
follow(() => {}, refresh);
