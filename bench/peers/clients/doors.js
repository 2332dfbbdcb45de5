// cardhall's three doors. Each connects, passes on every message, and returns send(message).
const { once } = require("node:events");
const net = require("node:net");
const tls = require("node:tls");
const { Packr } = require("msgpackr");
const WebSocket = require("ws");

const codec = new Packr({ useRecords: false, variableMapSize: true });

async function frames(dial, port, onMessage) {
  let rest = null;
  const callback = (size, buffer) => {
    let data = buffer.subarray(0, size);
    if (rest) data = Buffer.concat([rest, data]);
    while (data.length >= 4 && data.length >= 4 + data.readUInt32BE()) {
      const end = 4 + data.readUInt32BE();
      onMessage(codec.unpack(data.subarray(4, end)));
      data = data.subarray(end);
    }
    rest = data.length ? Buffer.from(data) : null;
  };
  const onread = { buffer: Buffer.alloc(8192), callback };
  const socket = dial({ host: "127.0.0.1", port, onread }).setNoDelay();
  await once(socket, socket.encrypted ? "secureConnect" : "connect");
  return (message) => {
    const body = codec.pack(message);
    const frame = Buffer.allocUnsafe(4 + body.length);
    frame.writeUInt32BE(body.length);
    frame.set(body, 4);
    socket.write(frame);
  };
}

exports.plain = (port, onMessage) => frames(net.connect, port, onMessage);

// The hall signs its own certificate, and this one has just been started by load.py.
const secureContext = tls.createSecureContext({ ca: [] });
const dialEncrypted = (how) => tls.connect({ ...how, secureContext, rejectUnauthorized: false });
exports.tls = (port, onMessage) => frames(dialEncrypted, port, onMessage);

exports.websocket = async (port, onMessage) => {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
  socket.on("message", (text) => onMessage(JSON.parse(text)));
  await once(socket, "open");
  return (message) => socket.send(JSON.stringify(message));
};
