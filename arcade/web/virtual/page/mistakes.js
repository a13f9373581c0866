// Shows the mistakes of a game that is being written: each with its file, its line and its cure.

const panel = document.createElement("aside");
panel.id = "mistakes";
panel.role = "alert";
panel.lang = "en";
panel.hidden = true;
document.body.prepend(panel);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "mistakes.css" }));

function part(tag, className, text) {
  return text ? [Object.assign(document.createElement(tag), { className, textContent: text })] : [];
}

function card({ kind, file, line, code, problem, cure }) {
  const article = Object.assign(document.createElement("article"), { className: kind });
  const place = [file, line && `line ${line}`].filter(Boolean).join(", ");
  article.append(
    ...part("h2", "place", [kind === "error" ? "Error" : "Warning", place].filter(Boolean).join(" in ")),
    ...part("pre", "code", code),
    ...part("p", "problem", problem),
    ...part("p", "cure", cure),
  );
  return article;
}

export function showMistakes({ mistakes }) {
  if (!mistakes) return;
  panel.replaceChildren(...mistakes.map(card));
  panel.hidden = mistakes.length === 0;
}
