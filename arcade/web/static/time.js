// A cabinet with no internet takes its time, and its time zone, from the owner's phone.

import { api, ask, toast } from "/ui.js";
import { say } from "/words.js";

export const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone || "";
const OFFERED = "offered-zone";

export const useZone = () => api("PUT", "/api/day/zone", { zone: ZONE });

// It never fails, since no page needs it.
export const giveTime = () =>
  api("PUT", "/api/day/time", { seconds: Math.round(Date.now() / 1000), zone: ZONE }).catch((error) => {
    if (error.status === 400) toast(error.message, "red");
    return {};
  });

// Each phone asks once.
export async function giveTimeAndOfferZone() {
  const { offers_zone } = await giveTime();
  if (!offers_zone || localStorage.getItem(OFFERED) === ZONE) return;
  const question = say("This phone's time zone is {zone}. Should the cabinet use it too?", { zone: ZONE });
  const isWanted = await ask(question, say("Use it"));
  localStorage.setItem(OFFERED, ZONE);
  if (isWanted) await useZone().catch((error) => toast(error.message, "red"));
}
