// A WebSocket that notices when it has dropped, even without closing, and connects again.
const TICK = 1000; // Time is counted in ticks, which stand still while a phone sleeps.
const PING_AFTER = 2, GIVE_UP_AFTER = 6;

// `onLost` gets the close code. From 4000 on, that is the server's last word.
export function openLine(url, onMessage, onLost) {
  let socket = null, silence = 0;

  function connect() {
    socket = new WebSocket(url);
    silence = 0;
    socket.onmessage = ({ data }) => {
      silence = 0;
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => drop(code);
  }

  function drop(code) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    if (code >= 4000) clearInterval(clock);
    onLost(code);
  }

  function send(message) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  const clock = setInterval(() => {
    if (!socket) connect();
    else if (++silence >= GIVE_UP_AFTER) drop();
    else if (silence === PING_AFTER) send({ ping: 0 });
  }, TICK);
  connect();
  return send;
}
