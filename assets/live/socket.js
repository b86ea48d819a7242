// One connection for the document. It outlives each lesson's view, which keeps uploads in memory.
const RETRY_MS = 500;
const POLICY_VIOLATION = 1008;

export const createToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0"))
    .join("");

/** Never stored, since a duplicated tab would inherit it. */
export const sessionToken = createToken();

/** Fires "open" and "close". */
export const connection = new EventTarget();

export const resolveLiveUrl = (path) => new URL(path, import.meta.url).href;

let socket;
const resolvers = [];

function connect() {
  socket = new WebSocket(resolveLiveUrl("frames").replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  socket.onopen = () => connection.dispatchEvent(new Event("open"));
  socket.onmessage = ({ data }) => resolvers.shift()({ frame: decodeFrame(data) });
  socket.onclose = ({ code }) => {
    const rejected = code === POLICY_VIOLATION;
    for (const resolve of resolvers.splice(0)) resolve({ rejected });
    if (!rejected) connection.dispatchEvent(new Event("close"));
    setTimeout(connect, RETRY_MS);
  };
}
connect();

export const isConnected = () => socket.readyState === WebSocket.OPEN;

/** Resolves to `{frame}` or, if the connection closes, to whether the request was `rejected`. */
export function requestFrame(request) {
  socket.send(JSON.stringify(request));
  return new Promise((resolve) => resolvers.push(resolve));
}

function decodeFrame(buffer) {
  let offset = 4 + new DataView(buffer).getUint32(0);
  const frame = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, offset - 4)));
  for (const command of frame.paintCommands) {
    command.blob = new Uint8Array(buffer, offset, command.blob);
    offset += command.blob.length;
  }
  return frame;
}
