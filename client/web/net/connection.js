// One WebSocket to the hall: requests with their replies, pushes, and noticing that it is dead.
import { t } from "../ui/language.js";

const PING_MS = 5000;
const ANSWER_MS = 8000;
const QUICK_ANSWER_MS = 2500;

/** A refusal by the hall or, with the code `disconnected`, no answer at all. */
export class HallError extends Error {
  /** @param {{code: string, message: string}} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export const disconnected = () =>
  new HallError({ code: "disconnected", message: t("The hall cannot be reached.") });

export class Connection {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
  #opened = new Promise((resolve) => this.#socket.addEventListener("open", resolve));
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (why: HallError) => void}>} */
  #asked = new Map();
  #lastId = 0;
  #deadline = 0;
  #closed = false;
  #lost;

  /**
   * @typedef {Required<Wire.Ok>} Reply
   * @param {(push: Wire.FromHall) => void} heard
   * @param {(bye?: Wire.Bye) => void} lost called once, unless it is we who close
   */
  constructor(heard, lost) {
    this.#lost = lost;
    this.#socket.onclose = () => this.#fail();
    this.#socket.onmessage = ({ data }) => {
      /** @type {Wire.FromHall} */
      const message = JSON.parse(data);
      this.#stopWaiting();
      if (message.type === "bye") this.#fail(message);
      else if (message.type === "ok" || message.type === "error") this.#settle(message);
      else heard(message);
    };
  }

  /** @param {Wire.ToHall} request @returns {Promise<Reply>} */
  ask(request) {
    if (this.#closed) return Promise.reject(disconnected());
    const id = ++this.#lastId;
    this.#opened.then(() => this.#socket.send(JSON.stringify({ ...request, id })));
    this.#deadline ||= setTimeout(() => this.#fail(), ANSWER_MS);
    return new Promise((resolve, reject) => this.#asked.set(id, { resolve, reject }));
  }

  /** Each ping is timed from the last reply: a hidden tab runs a repeating timer once a minute. */
  async keepAlive() {
    while (!this.#closed) {
      await new Promise((resolve) => setTimeout(resolve, PING_MS));
      await this.ask({ type: "ping" }).catch(() => {});
    }
  }

  /** The socket of a phone that has slept looks open, and may be dead. */
  probe() {
    this.#stopWaiting();
    this.#deadline = setTimeout(() => this.#fail(), QUICK_ANSWER_MS);
    this.ask({ type: "ping" }).catch(() => {});
  }

  close(why = disconnected()) {
    this.#closed = true;
    this.#stopWaiting();
    this.#socket.onmessage = null;
    this.#socket.close();
    for (const { reject } of this.#asked.values()) reject(why);
  }

  /** @param {Wire.Ok | Wire.Error} reply */
  #settle(reply) {
    const asked = this.#asked.get(reply.id ?? 0);
    this.#asked.delete(reply.id ?? 0);
    if (reply.type === "error") asked?.reject(new HallError(reply));
    else asked?.resolve(/** @type {Reply} */ (reply));
  }

  #stopWaiting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Wire.Bye} [bye] */
  #fail(bye) {
    if (this.#closed) return;
    this.close(bye && new HallError({ code: "disconnected", message: bye.message }));
    this.#lost(bye);
  }
}
