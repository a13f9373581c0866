// An owner's page begins with `await signedIn()`. Its <main> stays hidden until then.

import { giveTimeAndOfferZone } from "/time.js";
import { $, COLOURS, action, api, button, el, fill, toast } from "/ui.js";
import { say } from "/words.js";

export async function signedIn() {
  const logo = el("a", { href: "/" }, el("img.logo", { src: "/logo.svg", alt: "Arcade" }));
  const header = el("header", logo);
  document.body.prepend(header);
  let session = await api("GET", "/api/session");
  if (!session.signed_in) {
    session = await step(header, (finish) => [codeForm(session, finish), session.buttons && buttonProof(finish)]);
  }
  if (session.needs_code) session = await step(header, (finish) => ownCodeForm(session, finish));
  if (!session.kept) toast(say("The cabinet cannot use its card, so a restart will sign you out."), "red");
  header.append(...navigation(session.pages));
  $("main").hidden = false;
  if ("/day" in session.pages) giveTimeAndOfferZone();
}

const reload = () => location.reload();

function reloadIfSignedOut(error) {
  if (error.status !== 401) throw error;
  reload();
}

function navigation(pages) {
  const link = ([href, title]) =>
    el("a", { href, "aria-current": href === location.pathname && "page" }, title);
  const signOut = action(() => api("DELETE", "/api/session").then(reload, reloadIfSignedOut));
  return [
    el("nav.pages", Object.entries(pages).map(link)),
    el("nav", el("a", { href: "/", onclick: signOut }, say("Sign out"))),
  ];
}

// Shows some cards until they call `finish`, and resolves to the session as it is then.
function step(header, cards) {
  return new Promise((resolve) => {
    const finish = () => {
      page.remove();
      document.body.classList.remove("narrow");
      resolve(api("GET", "/api/session"));
    };
    const page = el("main.stack", cards(finish));
    document.body.classList.add("narrow");
    header.after(page);
  });
}

function codeForm(session, finish) {
  const code = el("input", { inputmode: "numeric", autocomplete: "one-time-code", required: true });
  const onsubmit = action(() => api("POST", "/api/session", { code: code.value }).then(finish));
  return el(
    "form.card",
    { onsubmit },
    el("h1", say("The owner signs in")),
    session.cabinet_gives_code
      ? el("p.faint", say("On the cabinet, choose Service and then Owner's code. Or run this command on it:"))
      : el("p.faint", say("Type your own code. If you have forgotten it, run this command on the cabinet:")),
    el("code", "arcade code"),
    session.cabinet_gives_code &&
      session.has_own_code &&
      el("p.faint", say("If you have set a code of your own in the config, that works too.")),
    el("label", say("The code"), code),
    el("button.primary", say("Sign in")),
  );
}

// Until there is a code, anybody who stands at the cabinet can sign in.
function ownCodeForm(session, finish) {
  const code = el("input", { name: "owner_code", inputmode: "numeric", autocomplete: "off", required: true });
  async function save() {
    try {
      await api("PUT", "/api/session/code", { code: code.value });
    } catch (error) {
      // Whoever came with `arcade code` may go on, since a disk that fails is when a backup is needed.
      if (error.status !== 503 || !session.owner) return reloadIfSignedOut(error);
      toast(error.message, "red");
    }
    finish();
  }
  return el(
    "form.card",
    { onsubmit: action(save) },
    el("h1", say("Choose your own code")),
    el("p.faint", say("So far, anybody at the cabinet can sign in. From now on, you sign in with this code.")),
    el("label", say("8 to 20 digits. Write them down."), code),
    el("button.primary", say("Save")),
  );
}

// For a cabinet that has no screen to show a code on.
function buttonProof(finish) {
  const steps = el("div.stack");
  const chip = (name) => (name in COLOURS ? el(`li.chip.${name}`, say(COLOURS[name])) : el("li.chip", name));

  async function prove() {
    const { buttons, seconds, code_first } = await api("POST", "/api/session/buttons");
    const words = code_first
      ? say("On the cabinet, press your button code and then these:")
      : say("On the cabinet, press these in order:");
    fill(steps, el("p", words), el("ol.row", buttons.map(chip)));
    for (let second = 0; second <= seconds; second++) {
      await new Promise((wake) => setTimeout(wake, 1000));
      if ((await api("GET", "/api/session")).signed_in) return finish();
    }
    fill(steps);
    toast(say("Those were not pressed in time. Try again."), "red");
  }

  return el("section.card", button(say("Sign in with the cabinet's buttons"), prove, ""), steps);
}
