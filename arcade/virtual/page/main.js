// Joins the controls, the displays and the sound to the daemon, and joins them again after a restart.

import { releaseAll, watchControls } from "./controls.js";
import { darken, show } from "./displays.js";
import { showMistakes } from "./mistakes.js";
import { play, silence } from "./sound.js";

const RETRY_MS = 500;
const notice = document.querySelector("#link");
let socket;

function setLink(state, text) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  notice.textContent = text;
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    show(news);
    play(news);
    showMistakes(news);
    setLink("up", "");
  };
  socket.onclose = () => {
    setLink("down", "Disconnected. Waiting for the arcade to start again…");
    releaseAll();
    darken();
    silence();
    knock();
  };
}

// Browsers delay a WebSocket that keeps failing by up to a minute, but not a plain request.
function knock() {
  setTimeout(() => fetch("/").then(connect, knock), RETRY_MS);
}

watchControls((input, down) => {
  if (socket.readyState === WebSocket.OPEN) socket.send(`${down ? "down" : "up"} ${input}`);
  if (down) document.querySelector("#ball").dataset.after = input;
});
connect();
