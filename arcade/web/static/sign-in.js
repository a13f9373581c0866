// An owner's page begins with `await signedIn()`. Its <main> stays hidden until then.

import { $, COLOURS, action, api, button, el, fill, toast } from "/ui.js";
import { say } from "/words.js";

export async function signedIn() {
  const logo = el("a", { href: "/" }, el("img.logo", { src: "/logo.svg", alt: "Arcade" }));
  const header = el("header", logo);
  document.body.prepend(header);
  let session = await api("GET", "/api/session");
  if (!session.owner) {
    await signIn(header, session);
    session = await api("GET", "/api/session");
  }
  header.append(...navigation(session.pages));
  $("main").hidden = false;
}

function navigation(pages) {
  const link = ([href, title]) =>
    el("a", { href, "aria-current": href === location.pathname && "page" }, title);
  const signOut = action(() => api("DELETE", "/api/session").finally(() => location.reload()));
  return [
    el("nav.pages", Object.entries(pages).map(link)),
    el("nav", el("a", { href: "/", onclick: signOut }, say("Sign out"))),
  ];
}

function signIn(header, session) {
  return new Promise((resolve) => {
    const finish = () => {
      page.remove();
      document.body.classList.remove("narrow");
      resolve();
    };
    const page = el("main.stack", codeForm(finish), session.buttons && buttonProof(finish));
    document.body.classList.add("narrow");
    header.after(page);
  });
}

function codeForm(finish) {
  const code = el("input", { inputmode: "numeric", autocomplete: "one-time-code", required: true });
  const onsubmit = action(() => api("POST", "/api/session", { code: code.value }).then(finish));
  return el(
    "form.card",
    { onsubmit },
    el("h1", say("The owner signs in")),
    el("p.faint", say("On the cabinet, choose Service and then Owner's code. Or run this command on it:")),
    el("code", "arcade code"),
    el("p.faint", say("If you have set a code of your own in the config, that works too.")),
    el("label", say("The code"), code),
    el("button.primary", say("Sign in")),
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
      if ((await api("GET", "/api/session")).owner) return finish();
    }
    fill(steps);
    toast(say("Those were not pressed in time. Try again."), "red");
  }

  return el("section.card", button(say("Sign in with the cabinet's buttons"), prove, ""), steps);
}
