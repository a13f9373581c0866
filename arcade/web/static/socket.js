// A page's connection to the cabinet, through restarts and power cuts.

const RETRY_MS = 500;

/**
 * Returns a function that sends a message, or drops it while there is no connection.
 * @param {string} path
 * @param {(message: string) => void} hear
 * @param {() => void} lose Called whenever the connection ends.
 * @param {number} [silenceMs] A power cut closes nothing, so this long a silence is taken for one.
 * @returns {(message: string) => void}
 */
export function stayConnected(path, hear, lose, silenceMs) {
  /** @type {WebSocket} */
  let socket;
  let silence = 0;

  function connect() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onclose = giveUp;
    socket.onmessage = ({ data }) => {
      listen();
      hear(data);
    };
    listen();
  }

  function listen() {
    clearTimeout(silence);
    if (silenceMs) silence = window.setTimeout(giveUp, silenceMs);
  }

  function giveUp() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    lose();
    knock();
  }

  // Browsers delay a WebSocket that keeps failing by up to a minute, but not a plain request.
  function knock() {
    setTimeout(() => fetch("/").then(connect, knock), RETRY_MS);
  }

  connect();
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
  };
}

/** @param {string} language The cabinet's. A page gets its words as it loads. */
export function reloadUnlessIn(language) {
  if (language.replace("_", "-") !== document.documentElement.lang) location.reload();
}
